"""The text of the statements in cypher/."""

from functools import cache
from importlib import resources
from pathlib import Path

STATEMENTS = Path(str(resources.files("graphrec.cypher")))


def lines_of(name: str) -> list[str]:
    """A statement's lines, without comments. The first names the version of Cypher."""
    lines = (STATEMENTS / f"{name}.cypher").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.lstrip().startswith("//")]


@cache
def statement(name: str) -> str:
    """A statement without indentation, as the server hashes its text at every call."""
    return "\n".join(map(str.strip, lines_of(name)))
