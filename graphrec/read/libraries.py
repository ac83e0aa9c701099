"""One player's library: games by id or title, and any hours, ratings and dates."""

from collections.abc import Sequence
from typing import NamedTuple

from graphrec.core.ids import as_ids

LibrarySource = Sequence[str]


class Owned(NamedTuple):
    """A game of a library. A bare name may be either, so it is both `id` and `title`."""

    id: str | None
    title: str | None
    # The rating on 0..1.
    liked: float | None = None
    hours: float | None = None


def read_library(source, note) -> list[Owned]:
    return [Owned(name, name) for name in as_ids("library", source)]
