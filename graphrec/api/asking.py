"""Lists for one person or game, and why a game is or is not in one."""

from collections.abc import Sequence
from typing import Any

from neo4j import Record

from graphrec.api.connection import Connection
from graphrec.errors import InputError
from graphrec.graph.database import Database
from graphrec.graph.finding import find_games
from graphrec.graph.ranking import ask_for, contributions, rank, recommendation
from graphrec.graph.state import read_state
from graphrec.results import PARTS, Explanation, Listing, Ranking, Recommendation
from graphrec.shape import Shape, alternatives, keyword_key, need_few

# Likeness matters more on a product page than what sells. Some of the prior keeps obscure games from leading.
SIMILAR_POPULARITY = 0.3


def recommend(
    connection: Connection,
    user: str | None,
    liked: Sequence[str],
    disliked: Sequence[str],
    keywords: Sequence[str],
    shape: Shape,
    popularity: float = 1.0,
) -> Ranking:
    need_few(liked=liked, disliked=disliked, keywords=keywords)
    database = connection.database
    ask = ask_for(shape, user, list(dict.fromkeys(map(keyword_key, keywords))))
    if liked or disliked:
        ask["liked"], ask["disliked"] = pick_sides(connection, liked, disliked)
    if popularity != 1:
        ask["popularity"] = popularity
    rows = _rows(database, ask, shape)
    model = rows[0]["model"] if rows else read_state(database).need_model()
    return Ranking(user, model, [recommendation(row, place) for place, row in enumerate(rows, 1)])


def pick_games(connection: Connection, names: Sequence[str]) -> list[Listing]:
    """One listing for each id or title, with a note where there was a choice."""
    found = [match.listings for match in find_games(connection.database, names, connection.progress)]
    for name, (first, *others) in zip(names, found, strict=True):
        if others:
            connection.progress.note(f'"{name}": took {first.name}, the most reviewed of {len(others) + 1} listings.')
    return [listings[0] for listings in found]


def pick_sides(connection: Connection, liked: Sequence[str], disliked: Sequence[str]) -> tuple[list[str], list[str]]:
    """The distinct ids of the liked games and of the disliked ones, each sorted. No game may be both."""
    named = [listing.game for listing in pick_games(connection, [*liked, *disliked])]
    good, bad = set(named[: len(liked)]), set(named[len(liked) :])
    if both := good & bad:
        raise InputError(f"{min(both)} is both liked and disliked.")
    return sorted(good), sorted(bad)


def _rows(database: Database, ask: dict[str, Any], shape: Shape) -> list[Record]:
    rows = rank(database, ask)
    if not (rows and shape.diversity):
        return rows

    import numpy as np

    from graphrec.diversity import diversify, number_series

    dimensions, targets = database.read("read_targets", games=[row["game"] for row in rows], model=rows[0]["model"])[0]
    vectors = np.array([[target[:dimensions] if target else [0] * dimensions for target in targets]], np.float32)
    scores = np.array([[row["score"] for row in rows]], np.float32)
    series = number_series([row["title"] for row in rows])[None]
    return [rows[pick] for pick in diversify(scores, vectors, series, shape.top, shape.diversity)[0] if pick >= 0]


def explain(connection: Connection, user: str, game: str, shape: Shape) -> Explanation:
    database = connection.database
    ask = ask_for(shape, user)
    rows = _rows(database, ask, shape)
    listed = [recommendation(row, place) for place, row in enumerate(rows, 1)]
    # A title means whichever listing of its work is in the list.
    meant = find_games(database, [game], connection.progress)[0].listings
    entry = next((entry for entry in listed if any(entry.game == listing.game for listing in meant)), None)
    if entry:
        row, why_not = rows[entry.rank - 1], None
    else:
        row, barred = _nearest_miss(database, user, meant, listed, shape)
        entry = recommendation(row, 0)
        why_not = barred or _outscored(entry, listed)
    return Explanation(
        user=user,
        game=entry.game,
        title=entry.title,
        model=row["model"],
        rank=entry.rank or None,
        score=entry.score,
        parts=entry.parts,
        contributions=contributions(row, entry.parts),
        because=entry.because,
        why_not=why_not,
    )


def _nearest_miss(
    database: Database, user: str, meant: list[Listing], listed: list[Recommendation], shape: Shape
) -> tuple[Record, str | None]:
    """The row of the listing that came closest to the list, and the rule that bars it, if any does."""
    listings = {listing.game: listing for listing in meant}
    ask = {"user": user, "top": len(meant), "among": list(listings), "editions": True, "unruled": True}
    rows = {row["game"]: row for row in rank(database, ask)}
    facts = {game: database.read("show_game", game=game, user=user)[0] for game in rows}
    # A filter is to blame only if no listing gets past it.
    passing = [game for game in rows if not _filtered_out(game, facts[game], shape)] or list(rows)
    barred = {game: _barred(user, listings[game], facts[game], listed, shape) for game in passing}
    nearest = next((game for game in passing if not barred[game]), passing[0])
    return rows[nearest], barred[nearest]


def _filtered_out(game: str, facts: Record, shape: Shape) -> str | None:
    keys = {keyword_key(name) for name, _ in facts["keywords"]}
    if lacking := [asked for asked, group in zip(shape.with_, shape.required, strict=True) if keys.isdisjoint(group)]:
        return f"it is filtered out: it lacks {'|'.join(alternatives(lacking[0]))}"
    if unwanted := [name for name, _ in facts["keywords"] if keyword_key(name) in shape.unwanted]:
        return f"it is filtered out: it has {unwanted[0]}"
    if shape.among is not None and game not in shape.among:
        return "it is filtered out: it is not among the games allowed"
    return None


def _barred(user: str, game: Listing, facts: Record, listed: list[Recommendation], shape: Shape) -> str | None:
    editions = {} if shape.editions else {listing[0]: Listing(*listing) for listing in facts["editions"]}
    if game.game in facts["reviewed"]:
        return f"{user} has reviewed it"
    if game.hidden:
        return "it is hidden"
    if owned := [editions[other] for other in facts["reviewed"] if other in editions]:
        return f"{user} has reviewed another edition, {owned[0].name}"
    if filtered := _filtered_out(game.game, facts, shape):
        return filtered
    if not {game.game, *editions}.isdisjoint(shape.excluded(user)):
        return "it is filtered out: it is excluded"
    if twins := [entry for entry in listed if entry.game in editions]:
        return f"another edition is number {twins[0].rank}: {editions[twins[0].game].name}"
    return None


def _outscored(entry: Recommendation, listed: list[Recommendation]) -> str:
    last = min(reversed(listed), key=lambda other: other.score)
    if entry.score > last.score:
        return "it scores high enough, but diversity or the search for candidates passed it over"
    if entry.score == last.score:
        return f"it ties with number {last.rank}, {last.title or last.game}, and ties break by id"
    part = max(PARTS, key=lambda name: last.parts[name] - entry.parts[name])
    return (
        f"it is {last.score - entry.score:.2f} below number {last.rank}, {last.title or last.game}, "
        f"and loses most on {part}: {entry.parts[part]:.2f} to {last.parts[part]:.2f}"
    )
