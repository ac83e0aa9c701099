"""Have Neo4j serve graphrec's style and guide beside Browser, and Browser load them.

Neo4j serves static files only from Browser's jar, so each home has a copy of that jar
with our files added.
"""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BROWSER_JAR = "browser.jar"


class Guide(NamedTuple):
    """What graphrec adds to Neo4j Browser."""

    # The text of each file to serve, by its name.
    files: dict[str, str]
    # Given the URL that the files are under, the commands to run after a login.
    commands: Callable[[str], list[str]]


def with_guide(guide: Guide, jars: list[Path], folder: Path) -> list[Path]:
    """Write the copy of Browser's jar into `folder`, and return a class path to it."""
    original = next(jar for jar in jars if jar.name.startswith("neo4j-browser-"))
    copy = shutil.copyfile(original, folder / BROWSER_JAR)
    with zipfile.ZipFile(copy, "a") as archive:
        for name, text in guide.files.items():
            archive.writestr(f"browser/{name}", text)
    return [copy if jar == original else jar for jar in jars]


def holds_guide(guide: Guide, folder: Path) -> bool:
    """Whether the copy of Browser's jar in `folder` has exactly this guide's files."""
    try:
        with zipfile.ZipFile(folder / BROWSER_JAR) as archive:
            return all(
                archive.read(f"browser/{name}").decode() == text
                for name, text in guide.files.items()
            )
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def connect_commands(guide: Guide, http_port: int) -> str:
    """The value of Neo4j's setting browser.post_connect_cmd."""
    # Browser's allow-list has localhost, but not 127.0.0.1.
    return "; ".join(guide.commands(f"http://localhost:{http_port}/browser"))
