"""Have Neo4j serve graphrec's guide and script beside Browser, and Browser load them.

Neo4j serves static files only from Browser's jar, so each home has a copy of that jar
with our files added.
"""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BROWSER_JAR = "browser.jar"
PAGE = "browser/index.html"


class Guide(NamedTuple):
    """What graphrec adds to Neo4j Browser."""

    # The text of each file to serve, by its name. Browser's page runs those in .js.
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
        _load_scripts(archive, [name for name in guide.files if name.endswith(".js")])
    return [copy if jar == original else jar for jar in jars]


def _load_scripts(archive: zipfile.ZipFile, names: list[str]) -> None:
    """Have Browser's page run these scripts before its own."""
    tags = "".join(f'<script src="{name}"></script>' for name in names)
    page = archive.read(PAGE).decode().replace("<body>", f"<body>{tags}", 1)
    # zipfile cannot replace a file, but can leave the old one out of its directory.
    archive.filelist.remove(archive.NameToInfo.pop(PAGE))
    archive.writestr(PAGE, page)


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
