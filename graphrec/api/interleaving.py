"""A list for several tastes at once, in which each of them is represented.

In one blend of several games, the one with the strongest evidence would supply nearly
every entry. So each liked game gets a list of its own, as do the user's reviews, and
those lists give entries in turn.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from graphrec.api.names import listing_weights
from graphrec.api.one_list import ranked_entries
from graphrec.core.constants import CONSTANTS
from graphrec.core.shape import Shape
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry
from graphrec.graph.matching import Match
from graphrec.graph.ranking import Query, has_reviews

# In the list for one liked game, the other liked games together count this much.
BACKGROUND_WEIGHT = 0.3
# That list has so many entries beyond its share, as some will be in the others too.
SPARE_ENTRIES = 5


def interleaved_entries(
    database: Database, query: Query, liked: list[Match], shape: Shape
) -> list[Entry]:
    chosen = _in_turns(_list_for_each_taste(database, query, liked, shape), shape)
    if len(chosen) < shape.top:
        blended = ranked_entries(database, query, shape)
        chosen = _in_turns([chosen + blended], replace(shape, limits=False))
    return sorted(chosen, key=lambda entry: (-entry.score, entry.game))


def _list_for_each_taste(
    database: Database, query: Query, liked: list[Match], shape: Shape
) -> list[list[Entry]]:
    length = min(shape.top, shape.top // len(liked) + SPARE_ENTRIES)
    shape = replace(shape, top=length)
    query = query | {"top": shape.depth}
    background = listing_weights(liked, BACKGROUND_WEIGHT / max(len(liked) - 1, 1))

    lists = []
    if has_reviews(query):
        lists.append(ranked_entries(database, query, shape))
    for match in liked:
        own = listing_weights([match])
        focus = {
            "weights": query["weights"] | background | own,
            "reviews": False,
            "any_platform": match.means_any_platform,
        }
        entries = ranked_entries(database, query | focus, shape)
        lists.append(_citing_first(entries, set(own)))
    return lists


def _citing_first(entries: list[Entry], games: set[str]) -> list[Entry]:
    """The entries whose reason names one of these games, and then the others."""

    def cites_another(entry: Entry) -> bool:
        return entry.cited is None or entry.cited["game"] not in games

    return sorted(entries, key=cites_another)


def _in_turns(lists: list[list[Entry]], shape: Shape) -> list[Entry]:
    """Each list in turn gives its first entry that the rules still allow."""
    chosen_works: set[str] = set()
    taken_by_series = Counter[str | None]()

    def is_series_full(entry: Entry) -> bool:
        series = entry.notes["series"]
        places = CONSTANTS.places_per_series(entry.notes["dial"], shape.top)
        return bool(shape.has_limits and series and taken_by_series[series] >= places)

    def allowed(entries: list[Entry]) -> Iterator[Entry]:
        for entry in entries:
            work = None if shape.editions else entry.notes["work"]
            key = f"work {work}" if work else entry.game
            if key not in chosen_works and not is_series_full(entry):
                chosen_works.add(key)
                taken_by_series[entry.notes["series"]] += 1
                yield entry

    turns = chain.from_iterable(zip_longest(*map(allowed, lists)))
    return [entry for entry in turns if entry is not None][: shape.top]
