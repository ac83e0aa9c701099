"""Have Neo4j serve graphrec's style and guide beside Browser, and Browser load them."""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

JAR = "browser.jar"


class Guide(NamedTuple):
    """Files to serve, and what Browser should run on connecting, given the address that they are served under."""

    files: dict[str, str]
    commands: Callable[[str], list[str]]


def with_guide(guide: Guide, jars: list[Path], folder: Path) -> list[Path]:
    """The class path, with a copy of Browser's jar that holds our files. Neo4j serves from that one jar alone."""
    original = next(jar for jar in jars if jar.name.startswith("neo4j-browser-"))
    copy = shutil.copyfile(original, folder / JAR)
    with zipfile.ZipFile(copy, "a") as archive:
        for name, text in guide.files.items():
            archive.writestr(f"browser/{name}", text)
    return [copy if jar == original else jar for jar in jars]


def is_current(guide: Guide, folder: Path) -> bool:
    try:
        with zipfile.ZipFile(folder / JAR) as archive:
            return all(
                archive.read(f"browser/{name}").decode() == text
                for name, text in guide.files.items()
            )
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def connect_commands(guide: Guide, http: int) -> str:
    # Browser fetches from localhost, but not from 127.0.0.1.
    return "; ".join(guide.commands(f"http://localhost:{http}/browser"))
