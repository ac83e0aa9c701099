"""Configure one Neo4j process and set it running."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import psutil

from graphrec.errors import ServerError
from graphrec.progress import Progress
from graphrec.server.browser_jar import JAR, Guide, connect_commands, with_guide
from graphrec.server.install import find_java, install, pinned_jars
from graphrec.server.resources import available_megabytes, megabytes_in, memory_for
from graphrec.system.folders import cache_folder
from graphrec.system.mirrors import mirror_url

ARGUMENTS = "arguments"
JVM_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    "-XX:+UseParallelGC",
    "-XX:+UseTransparentHugePages",
    "-XX:+IgnoreUnrecognizedVMOptions",  # Only Linux has the option before this.
    "-XX:+ExitOnOutOfMemoryError",
)


def free_ports(*preferred: int) -> list[int]:
    """For each port, itself if nothing listens there, and otherwise another. 0 asks for any."""
    with ExitStack() as held:
        return [
            held.enter_context(_listen(port)).getsockname()[1] for port in preferred
        ]


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return socket.create_server(("127.0.0.1", 0))


class Launcher:
    """Runs Neo4j's programs on the files in `folder`."""

    def __init__(self, folder: Path, guide: Guide, progress: Progress) -> None:
        self._folder, self._guide = folder, guide
        self._jars = install(
            pinned_jars(), cache_folder(), progress, mirror_url("GRAPHREC_MAVEN_URL")
        )
        self._jars = with_guide(guide, self._jars, folder)
        self._java = find_java()
        self._memory = memory_for(
            available_megabytes(), megabytes_in(folder / "data" / "databases")
        )

    def configure(self, bolt: int, http: int) -> None:
        template = Path(__file__).with_name("neo4j.conf").read_text()
        (self._folder / "conf").mkdir(parents=True, exist_ok=True)
        settings = template.format(
            bolt=bolt,
            http=http,
            page_cache=self._memory.page_cache,
            on_connect=connect_commands(self._guide, http),
        )
        (self._folder / "conf" / "neo4j.conf").write_text(settings)

    def make_password(self, file: Path) -> None:
        """Give the server a new password. Only its record of logins is made anew: the graph is kept apart from that."""
        for place in ("databases", "transactions"):
            shutil.rmtree(self._folder / "data" / place / "system", ignore_errors=True)
        password = secrets.token_hex(16)
        command = self._command(
            "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password
        )
        places = {
            "NEO4J_HOME": str(self._folder),
            "NEO4J_CONF": str(self._folder / "conf"),
        }
        done = subprocess.run(
            command,
            cwd=self._folder,
            env=os.environ | places,
            capture_output=True,
            text=True,
        )
        (self._folder / ARGUMENTS).unlink()
        if done.returncode:
            raise ServerError(
                f"Neo4j's password could not be set: {done.stderr or done.stdout}"
            )
        _write_private(file.with_suffix(".new"), password).replace(file)

    def launch(self, marker: str, log: Path) -> psutil.Popen:
        """Start the server in a session of its own, so that it outlives this command and its Ctrl-C."""
        heap = f"-Xms{self._memory.first_heap}m", f"-Xmx{self._memory.heap}m"
        command = self._command(
            *heap, "org.neo4j.server.CommunityEntryPoint", "--console-mode"
        )
        with log.open("wb") as output:
            return psutil.Popen(
                [*command, marker, f"--config-dir={self._folder / 'conf'}"],
                cwd=self._folder,
                env={
                    "MALLOC_ARENA_MAX": "2",
                    **os.environ,
                },  # Or glibc holds on to memory for each of Java's threads.
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def _command(self, *words: str) -> list[str]:
        # In a file, a password stays out of the process list and the class path within a command's length.
        arguments = [*JVM_OPTIONS, "-cp", os.pathsep.join(map(str, self._jars)), *words]
        _write_private(
            self._folder / ARGUMENTS,
            "\n".join(f'"{_escaped(word)}"' for word in arguments),
        )
        return [self._java, f"@{ARGUMENTS}"]


def last_ran_elsewhere(folder: Path) -> bool:
    """Whether the folder is a copy, or was moved. The class path of its last launch says where it was then."""
    arguments = folder / ARGUMENTS
    own_jar = os.pathsep + _escaped(str(folder / JAR))
    return arguments.exists() and own_jar not in arguments.read_text(errors="replace")


def _escaped(word: str) -> str:
    return word.replace("\\", "\\\\").replace('"', '\\"')


def _write_private(path: Path, text: str) -> Path:
    path.touch(0o600)
    path.write_text(text)
    return path
