"""Where a game's score comes from, and why it is or is not in a list."""

from dataclasses import replace
from functools import partial

from graphrec.api.connection import Connection
from graphrec.api.fresh import fresh_places, with_new_entries
from graphrec.api.one_list import ranked_entries
from graphrec.core.constants import CONSTANTS
from graphrec.core.filters import Among, first_objection
from graphrec.core.fresh import Fresh, saying_new
from graphrec.core.score_parts import PARTS
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry, contributions, recommendation
from graphrec.graph.games import StoredGame, read_game
from graphrec.graph.matching import find_games
from graphrec.graph.ranking import Query, query_for, rank
from graphrec.results import Explanation, Listing, Recommendation

# What recommend.cypher's `barred_by` means.
BROKEN_RULES: dict[str | None, str] = {
    Kind.game: "it is a game, which --kind game or all would list",
    Kind.add_on: "it is an add-on, which --kind add-on or all would list",
    Kind.hardware: "it is hardware, which --kind hardware or all would list",
    Kind.other: "it is no game, and --kind other or all would list it",
    "stock": "it is out of stock",
    "platform": "it is filtered out: it is for none of {user}'s platforms",
    "base": "it is an add-on to a game that {user} does not have",
    "repeat": "{user} has a newer year of it, or already has such a device",
}
UNRANKED = 0


def explain(connection: Connection, user: str, name: str, shape: Shape) -> Explanation:
    database = connection.database
    query = query_for(shape, user) | {"explain": True}
    fresh = fresh_places(database, shape, connection.progress)
    entries = with_new_entries(partial(ranked_entries, database), query, fresh)
    listed = saying_new([recommendation(each, UNRANKED) for each in entries], fresh.new)

    # A title means whichever listing of its work is in the list.
    (match,) = find_games(database, [name], connection.progress)
    meant = {listing.game: listing for listing in match.listings}
    game = next((each for each in listed if each.game in meant), None)
    if game:
        entry, why_not = entries[game.rank - 1], None
    else:
        entry, barred = _nearest_miss(database, user, meant, listed, shape)
        game = recommendation(entry, UNRANKED)
        why_not = (
            barred
            or _gave_way(database, entry, query, fresh)
            or _crowded_out(entry, entries)
            or _outscored(game, _rivals(game, listed, fresh))
        )
    return Explanation(
        user=user,
        game=game.game,
        title=game.title,
        model=entry.model,
        rank=game.rank or None,
        score=game.score,
        parts=game.parts,
        contributions=contributions(entry, game.parts),
        because=game.because,
        why_not=why_not,
    )


def _nearest_miss(
    database: Database,
    user: str,
    meant: dict[str, Listing],
    listed: list[Recommendation],
    shape: Shape,
) -> tuple[Entry, str | None]:
    """The listing that came closest to the list, and what bars it, if anything does."""
    only_those = replace(
        shape, top=len(meant), filters=(Among(meant),), editions=True, diversity=0
    )
    query = query_for(only_those, user) | {"unruled": True, "explain": True}
    entries = rank(database, query)
    stored = {entry.game: read_game(database, entry.game, user) for entry in entries}

    # A filter is to blame only if no listing gets past it.
    passing = [
        entry
        for entry in entries
        if not first_objection(shape.filters, stored[entry.game].facts)
    ]
    misses = []
    for entry in passing or entries:
        barred = _barred(user, meant[entry.game], stored[entry.game], listed, shape)
        misses.append((entry, barred or _broken_rule(user, entry)))
    unbarred = [(entry, barred) for entry, barred in misses if not barred]
    return (unbarred or misses)[0]


def _barred(
    user: str,
    listing: Listing,
    stored: StoredGame,
    listed: list[Recommendation],
    shape: Shape,
) -> str | None:
    editions = {} if shape.editions else {each.game: each for each in stored.editions}
    if listing.game in stored.reviewed:
        return f"{user} has reviewed it"
    if listing.hidden:
        return "it is hidden"
    if owned := [editions[game] for game in stored.reviewed if game in editions]:
        return f"{user} has reviewed another edition, {owned[0].name}"
    if objection := first_objection(shape.filters, stored.facts):
        return f"it is filtered out: {objection}"
    if not {listing.game, *editions}.isdisjoint(shape.excluded(user)):
        return "it is filtered out: it is excluded"
    if twin := next((each for each in listed if each.game in editions), None):
        return f"another edition is number {twin.rank}: {editions[twin.game].name}"
    return None


def _broken_rule(user: str, entry: Entry) -> str | None:
    message = BROKEN_RULES.get(entry.notes["barred_by"])
    return message.format(user=user) if message else None


def _gave_way(
    database: Database, entry: Entry, query: Query, fresh: Fresh
) -> str | None:
    usual = ranked_entries(database, query, fresh.shape) if fresh.new else []
    if any(each.game == entry.game for each in usual):
        return "its place went to a new release, as --fresh asks"
    return None


def _rivals(
    game: Recommendation, listed: list[Recommendation], fresh: Fresh
) -> list[Recommendation]:
    """A game that is not new does not compete for the places of those that are."""
    old = [each for each in listed if each.game not in fresh.new]
    return old if old and game.game not in fresh.new else listed


def _crowded_out(entry: Entry, listed: list[Entry]) -> str | None:
    series = entry.notes["series"]
    ahead = [
        other
        for other in listed
        if series and other.notes["series"] == series and other.score >= entry.score
    ]
    is_full = len(ahead) >= CONSTANTS.series_entries
    if is_full and entry.score > min(other.score for other in listed):
        first = ahead[0].title or ahead[0].game
        return f"its series already has {len(ahead)} places, the first for {first}"
    return None


def _outscored(game: Recommendation, listed: list[Recommendation]) -> str:
    if not listed:
        return "the search for candidates passed it over"
    last = min(reversed(listed), key=lambda other: other.score)
    rival = f"number {last.rank}, {last.title or last.game}"
    if game.score > last.score:
        return (
            "it scores high enough, "
            "but diversity or the search for candidates passed it over"
        )
    if game.score == last.score:
        return f"it ties with {rival}, and ties break by id"
    part = max(PARTS, key=lambda name: last.parts[name] - game.parts[name])
    return (
        f"it is {last.score - game.score:.2f} below {rival}, "
        f"and loses most on {part}: {game.parts[part]:.2f} to {last.parts[part]:.2f}"
    )
