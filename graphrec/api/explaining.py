"""Where a game's score comes from, and why it is or is not in a list."""

from dataclasses import replace

from neo4j import Record

from graphrec.api.asking import ranked_rows
from graphrec.api.connection import Connection
from graphrec.core.constants import CONSTANTS
from graphrec.core.parts import PARTS
from graphrec.core.product import Kind
from graphrec.graph.database import Database
from graphrec.graph.finding import find_games
from graphrec.graph.ranking import ask_for, contributions, rank, recommendation
from graphrec.results import Explanation, Listing, Recommendation
from graphrec.shape import Shape, alternatives, keyword_key

# What recommend.cypher's `barred_by` means.
RULES = {
    Kind.game: "it is a game, which --kind game or all would list",
    Kind.add_on: "it is an add-on, which --kind add-on or all would list",
    Kind.hardware: "it is hardware, which --kind hardware or all would list",
    Kind.other: "it is no game, and --kind other or all would list it",
    "base": "it is an add-on to a game that {user} does not have",
    "repeat": "{user} has a newer year of it, or already has such a device",
}


def explain(connection: Connection, user: str, game: str, shape: Shape) -> Explanation:
    database = connection.database
    rows = ranked_rows(database, ask_for(shape, user) | {"explain": True}, shape)
    listed = [recommendation(row, place) for place, row in enumerate(rows, 1)]
    # A title means whichever listing of its work is in the list.
    meant = find_games(database, [game], connection.progress)[0].listings
    entry = next((entry for entry in listed if any(entry.game == listing.game for listing in meant)), None)
    if entry:
        row, why_not = rows[entry.rank - 1], None
    else:
        row, barred = _nearest_miss(database, user, meant, listed, shape)
        entry = recommendation(row, 0)
        why_not = barred or _crowded_out(row, rows) or _outscored(entry, listed)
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
    alone = replace(shape, top=len(meant), among=list(listings), editions=True, with_=(), without=(), diversity=0)
    ask = ask_for(alone, user) | {"unruled": True, "explain": True}
    rows = {row["game"]: row for row in rank(database, ask)}
    facts = {game: database.read("show_game", game=game, user=user)[0] for game in rows}
    # A filter is to blame only if no listing gets past it.
    passing = [game for game in rows if not _filtered_out(game, facts[game], shape)] or list(rows)
    barred = {
        game: _barred(user, listings[game], facts[game], listed, shape) or _broken_rule(user, rows[game])
        for game in passing
    }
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


def _broken_rule(user: str, row: Record) -> str | None:
    return RULES.get(row["notes"]["barred_by"], "").format(user=user) or None


def _crowded_out(row: Record, rows: list[Record]) -> str | None:
    series = row["notes"]["series"]
    ahead = [
        other for other in rows if series and other["notes"]["series"] == series and other["score"] >= row["score"]
    ]
    if len(ahead) >= CONSTANTS.series_entries and row["score"] > min(other["score"] for other in rows):
        return f"its series already has {len(ahead)} places, the first for {ahead[0]['title'] or ahead[0]['game']}"
    return None


def _outscored(entry: Recommendation, listed: list[Recommendation]) -> str:
    if not listed:
        return "the search for candidates passed it over"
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
