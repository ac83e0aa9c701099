"""The files that --among and --exclude name."""

from pathlib import Path

from graphrec.read import read


def read_among(path: Path) -> list[str]:
    return read([path]).settle().dataset.games["id"].to_list()


def read_exclude(path: Path) -> list[tuple[str, str]]:
    return read([path]).settle().dataset.reviews.select("user", "game").rows()
