"""One player's library: games by id or title, and any hours, ratings and dates."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

import polars as pl

from graphrec.core.ids import as_ids
from graphrec.errors import file_errors
from graphrec.options import Id
from graphrec.read import files

LibrarySource: TypeAlias = str | PathLike[str] | IO[bytes] | pl.DataFrame | Iterable[Id]

LARGEST_FILE = 50_000_000
MOST_GAMES = 100_000


class Owned(NamedTuple):
    """A game of a library. A bare name may be an id or a title, and so is both."""

    id: str | None
    title: str | None
    # The rating on 0..1.
    liked: float | None = None
    hours: float | None = None


def read_library(source: LibrarySource, note: files.Note) -> list[Owned]:
    """Each game once, the oldest first, as a load orders one user's reviews."""
    if isinstance(source, str | PathLike):
        with file_errors(), files.opened(Path(source)) as file:
            file.seek(0)
            return read_library(file, note)
    if hasattr(source, "read"):
        source = source.read().decode().splitlines()
    return [
        Owned(name, name) for name in dict.fromkeys(as_ids("library", source)) if name
    ]
