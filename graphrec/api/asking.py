"""Lists for one person or game."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from neo4j import Record

from graphrec.api.connection import Connection
from graphrec.core.constants import CONSTANTS
from graphrec.errors import InputError
from graphrec.graph.database import Database
from graphrec.graph.finding import Match, find_games
from graphrec.graph.ranking import ask_for, cited, kind_of, rank, recommendation
from graphrec.graph.state import read_state
from graphrec.results import Listing, Ranking
from graphrec.shape import Shape, keyword_key, need_few

# In the list that is made for one named game, the other named games together count this much.
BACKGROUND = 0.3
# That list has so many more entries than its fair share, as some will be in the others too.
SPARE_ENTRIES = 5


def recommend(
    connection: Connection,
    user: str | None,
    liked: Sequence[str],
    disliked: Sequence[str],
    keywords: Sequence[str],
    shape: Shape,
) -> Ranking:
    need_few(liked=liked, disliked=disliked, keywords=keywords)
    ask = ask_for(shape, user, list(dict.fromkeys(map(keyword_key, keywords))))
    return _ranking(connection.database, ask, *named_sides(connection, liked, disliked), shape)


def similar(connection: Connection, name: str, shape: Shape) -> Ranking:
    (match,) = find_games(connection.database, [name], connection.progress)
    return similar_to(connection.database, match, shape)


def similar_to(database: Database, named: Match, shape: Shape) -> Ranking:
    game = named.editions[0].game
    shape = replace(shape, exclude=shape.excluded(game)).like(kind_of(database, game))
    return replace(_ranking(database, ask_for(shape, None), [named], [], shape), user=game)


def pick_games(connection: Connection, names: Sequence[str]) -> list[Listing]:
    """One listing for each id or title, with a note where there was a choice."""
    found = [match.listings for match in find_games(connection.database, names, connection.progress)]
    for name, (first, *others) in zip(names, found, strict=True):
        if others:
            connection.progress.note(f'"{name}": took {first.name}, the most reviewed of {len(others) + 1} listings.')
    return [listings[0] for listings in found]


def named_sides(
    connection: Connection, liked: Sequence[str], disliked: Sequence[str]
) -> tuple[list[Match], list[Match]]:
    """What the liked names stand for and what the disliked ones do, each distinct and sorted. No game may be both."""
    found = find_games(connection.database, [*liked, *disliked], connection.progress)
    good, bad = (
        {named.editions[0].game: named for named in side} for side in (found[: len(liked)], found[len(liked) :])
    )
    if both := _shares(list(good.values())).keys() & _shares(list(bad.values())):
        raise InputError(f"{min(both)} is both liked and disliked.")
    return [good[game] for game in sorted(good)], [bad[game] for game in sorted(bad)]


def _shares(names: list[Match], total: float = 1.0) -> dict[str, float]:
    """Each name counts `total`, shared among its listings. The well-known ones count more, but no platform rules."""
    shares: dict[str, float] = {}
    for named in names:
        sizes = {listing.game: math.sqrt(1 + listing.reviews) for listing in named.editions}
        shares |= {game: total * size / sum(sizes.values()) for game, size in sizes.items()}
    return shares


def _ranking(
    database: Database, ask: dict[str, Any], liked: list[Match], disliked: list[Match], shape: Shape
) -> Ranking:
    if liked or disliked:
        good, bad = _shares(liked), _shares(disliked)
        ask = ask | {"liked": list(good), "disliked": list(bad), "weights": good | bad}
        ask["any_platform"] = ask["user"] is None and all(named.means_any_platform for named in liked)
    tastes = len(liked) + (ask["user"] is not None)
    rows = _representing(database, ask, liked, shape) if 1 < tastes <= shape.top else ranked_rows(database, ask, shape)
    model = rows[0]["model"] if rows else read_state(database).need_model()
    return Ranking(ask["user"], model, [recommendation(row, place) for place, row in enumerate(rows, 1)])


def _representing(database: Database, ask: dict[str, Any], liked: list[Match], shape: Shape) -> list[Record]:
    """A list to which each named game, and the user's reviews, give entries in turn.

    In one blend of them all, the game with the strongest evidence would supply nearly every entry.
    """
    shorter = replace(shape, top=min(shape.top, shape.top // len(liked) + SPARE_ENTRIES))
    background = _shares(liked, BACKGROUND / max(len(liked) - 1, 1))
    lists = [] if ask["user"] is None else [ranked_rows(database, ask | {"top": shorter.depth}, shorter)]
    for named in liked:
        own = _shares([named])
        focused = {"weights": ask["weights"] | background | own, "reviews": False, "top": shorter.depth}
        rows = ranked_rows(database, ask | focused | {"any_platform": named.means_any_platform}, shorter)
        lists.append(sorted(rows, key=lambda row, own=own: (cited(row) or {}).get("game") not in own))  # type: ignore[misc]
    chosen = _in_turns(lists, shape)
    if len(chosen) < shape.top:
        chosen = _in_turns([chosen + ranked_rows(database, ask, shape)], replace(shape, limits=False))
    return sorted(chosen, key=lambda row: (-row["score"], row["game"]))


def _in_turns(lists: list[list[Record]], shape: Shape) -> list[Record]:
    """Each list in turn gives its first row that the rules still allow."""
    chosen: dict[str, Record] = {}
    taken = Counter[str]()

    def allowed(rows: list[Record]) -> Iterator[Record]:
        for row in rows:
            notes = row["notes"]
            entry = row["game"] if shape.editions or not notes["work"] else f"work {notes['work']}"
            places = max(CONSTANTS.places_per_series(notes["dial"], shape.top), CONSTANTS.series_entries)
            is_full = shape.has_limits and notes["series"] and taken[notes["series"]] >= places
            if entry not in chosen and not is_full:
                chosen[entry] = row
                taken[notes["series"]] += 1
                yield row

    turns = chain.from_iterable(zip_longest(*map(allowed, lists)))
    return [row for row in turns if row is not None][: shape.top]


def ranked_rows(database: Database, ask: dict[str, Any], shape: Shape) -> list[Record]:
    """The statement's rows for one question, made more diverse if the shape asks for that."""
    rows = rank(database, ask)
    if not (rows and shape.diversity):
        return rows

    import numpy as np

    from graphrec.diversity import diversify, number_series

    dimensions, targets = database.read("read_targets", games=[row["game"] for row in rows], model=rows[0]["model"])[0]
    vectors = np.array([[target[:dimensions] if target else [0] * dimensions for target in targets]], np.float32)
    scores = np.array([[row["score"] for row in rows]], np.float32)
    series = number_series([row["notes"]["series"] for row in rows])[None]
    return [rows[pick] for pick in diversify(scores, vectors, series, shape.top, shape.diversity)[0] if pick >= 0]
