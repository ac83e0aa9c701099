import json
import os
import re
import subprocess
from urllib.request import urlopen

from support import COMMAND, ROOT


def test_the_images_command_is_healthy_against_a_separate_server(sample, server):
    command = json.loads(
        re.search(r"^CMD (.*)", (ROOT / "docker/Dockerfile").read_text(), re.MULTILINE)[
            1
        ]
    )
    command = [
        {"0.0.0.0": "127.0.0.1", "8000": "0"}.get(word, word) for word in command
    ]
    env = (
        os.environ
        | server.settings()
        | {"GRAPHREC_TOKEN": "a" * 48, "GRAPHREC_WRITE_TOKEN": ""}
    )
    with subprocess.Popen(
        [*COMMAND, *command], env=env, stderr=subprocess.PIPE, text=True
    ) as app:
        try:
            url = next(
                found[0]
                for line in app.stderr
                if (found := re.search(r"http://\S+", line))
            )
            with urlopen(f"{url}/health") as answer:
                assert answer.status == 200
        finally:
            app.terminate()


def test_the_compose_file_gives_neo4j_the_private_servers_settings(server):
    given = re.findall(
        r'NEO4J_([a-z_]+): "(false)"', (ROOT / "docker/compose.yaml").read_text()
    )
    # The image reads one underscore as a dot, and two as one.
    settings = sorted(
        (name.replace("_", ".").replace("..", "_"), value) for name, value in given
    )
    assert len(settings) == 3
    assert (
        server.cypher(
            "SHOW SETTINGS $names YIELD name, value", names=list(dict(settings))
        )
        == settings
    )
