"""Have Neo4j serve graphrec's style and guide beside Browser, and Browser load them."""

import shutil
import zipfile
from pathlib import Path

from graphrec.report.browser import GUIDE, STYLE, pick_command, served_files, welcome_query

JAR = "browser.jar"
# Browser's usual 100 neighbours bury a game's similar games under its reviewers, and drawing every relationship
# between the nodes of a result makes a tangle.
CONFIG = ("config maxNeighbours: 20", "config autoComplete: false")


def with_guide(jars: list[Path], folder: Path) -> list[Path]:
    """The class path, with a copy of Browser's jar that holds our files. Neo4j serves from that one jar alone."""
    original = next(jar for jar in jars if jar.name.startswith("neo4j-browser-"))
    copy = shutil.copyfile(original, folder / JAR)
    with zipfile.ZipFile(copy, "a") as archive:
        for name, text in served_files().items():
            archive.writestr(f"browser/{name}", text)
    return [copy if jar == original else jar for jar in jars]


def is_current(folder: Path) -> bool:
    try:
        with zipfile.ZipFile(folder / JAR) as archive:
            return all(archive.read(f"browser/{name}").decode() == text for name, text in served_files().items())
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def connect_commands(http: int) -> str:
    # Browser fetches from localhost, but not from 127.0.0.1.
    place = f"http://localhost:{http}/browser"
    settings = *CONFIG, f"style {place}/{STYLE}", pick_command().removeprefix(":")
    return "; ".join([*settings, f"auto {welcome_query()}", f"play {place}/{GUIDE}"])
