"""A store's new releases, and the places that `fresh` keeps for them in one list."""

from collections.abc import Callable

from graphrec.core.fresh import Fresh, Kin
from graphrec.core.shape import Shape
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry
from graphrec.graph.ranking import Query, query_for
from graphrec.graph.trends import Clock, find_new, read_clock
from graphrec.progress import Progress

NOTHING_NEW = (
    "No game counts as new. That takes a recent year of release or first review."
)


def new_releases(
    database: Database, clock: Clock | None, progress: Progress
) -> dict[str, str]:
    new = find_new(database, clock)
    if not new:
        progress.note(NOTHING_NEW)
    return new


def fresh_places(database: Database, shape: Shape, progress: Progress) -> Fresh:
    """Unless the shape keeps any places, no game is new and the store is not read."""
    if not shape.fresh:
        return Fresh(shape, {})
    return Fresh(shape, new_releases(database, read_clock(database), progress))


def with_new_entries(
    make: Callable[[Query, Shape], list[Entry]], query: Query, fresh: Fresh
) -> list[Entry]:
    """What `make` gives for the query, with new releases in their places."""
    usual = make(query, fresh.shape)
    if not fresh.new:
        return usual
    shape = fresh.shape_of_new
    among = query_for(shape, None)["among"]
    best_new = make(query | {"among": among, "top": shape.depth}, shape)
    kin = {
        entry.game: Kin(entry.notes["work"], entry.notes["series"])
        for entry in usual + best_new
    }
    return fresh.mixed(usual, best_new, kin)
