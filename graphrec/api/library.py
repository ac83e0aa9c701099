"""A player's library, matched to the store's games for one query."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from graphrec.api.connection import Connection
from graphrec.core.titles.plain_titles import plain_title
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.matching import Match, match_names
from graphrec.graph.state import read_state
from graphrec.options import LONGEST_NAME
from graphrec.read.libraries import LibrarySource, Owned, read_library
from graphrec.results import LibraryMatch, Listing

UNKNOWN_SHOWN = 3
LONGEST_SHOWN = 80

# By name.
Matches = dict[str | None, Match]


class LibraryReview(TypedDict):
    """An element of `library` in recommend.cypher."""

    game: str
    liked: float | None
    hours: float | None
    order: int


class Library(NamedTuple):
    reviews: list[LibraryReview]
    # The other listings that its titles may mean, which are not to be listed either.
    namesakes: list[str]
    match: LibraryMatch


def match_library(connection: Connection, source: LibrarySource) -> Library:
    """Read a library and find its games. It is an error if the store knows none."""
    owned = read_library(source, connection.progress.note)
    found = _listings(connection.database, owned)
    reviews: dict[str, LibraryReview] = {}
    namesakes = set[str]()
    unknown = []
    for order, (game, listings) in enumerate(zip(owned, found, strict=True)):
        if not listings:
            unknown.append(game.title or game.id or "")
            continue
        first, *others = (listing.game for listing in listings)
        namesakes.update(others)
        reviews[first] = LibraryReview(
            game=first, liked=game.liked, hours=game.hours, order=order
        )
    if not reviews:
        read_state(connection.database).need_games()
        raise NotFoundError(
            f"The store knows none of the library's games: {_some_of(unknown)}. "
            "Each needs one of the store's ids, or its whole title."
        )
    if unknown:
        connection.progress.note(f"Not in the store: {_some_of(unknown)}.")
    match = LibraryMatch(games=len(owned), known=len(owned) - len(unknown))
    return Library(list(reviews.values()), sorted(namesakes), match)


def _listings(database: Database, owned: Sequence[Owned]) -> list[list[Listing]]:
    """What each game may be, the likeliest first: by its id, or else by its title."""
    matches = _matches(database, [game.id for game in owned])
    trusts_ids = _are_ids_the_stores(owned, matches)

    def by_id(game: Owned) -> list[Listing]:
        match = matches.get(game.id)
        if match is None:
            return []
        # The game that is titled 140 is not the one that has that id in another store.
        if game.title == game.id or not (game.title or match.name.isdigit()):
            return match.listings
        return [match.by_id] if match.by_id and (trusts_ids or not game.title) else []

    def by_title(game: Owned) -> list[Listing]:
        match = matches.get(game.title)
        return (match.with_title or match.work or match.listings) if match else []

    with_ids = [(game, by_id(game)) for game in owned]
    missing = [game.title for game, found in with_ids if not found]
    matches |= _matches(database, [title for title in missing if title not in matches])
    return [found or by_title(game) for game, found in with_ids]


def _matches(database: Database, names: Sequence[str | None]) -> Matches:
    distinct = {name for name in names if name and len(name) <= LONGEST_NAME}
    return {match.name: match for match in match_names(database, sorted(distinct))}


def _are_ids_the_stores(owned: Sequence[Owned], matches: Matches) -> bool:
    """Whether most titles bear the ids out. Another shop's 220 is another game."""
    agreement = []
    for game in owned:
        match = matches.get(game.id)
        stored = match.by_id.title if match and match.by_id else None
        if stored and game.title and game.title != game.id:
            agreement.append(
                stored == game.title or plain_title(stored) == plain_title(game.title)
            )
    return 2 * sum(agreement) >= len(agreement)


def _some_of(names: Sequence[str]) -> str:
    shown = "; ".join(name[:LONGEST_SHOWN] for name in names[:UNKNOWN_SHOWN])
    more = len(names) - UNKNOWN_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown
