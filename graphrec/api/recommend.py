"""The hybrid's list for one user, or for one game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from graphrec.api.connection import Connection
from graphrec.api.fresh import fresh_places, with_new_entries
from graphrec.api.interleaving import interleaved_entries
from graphrec.api.names import listing_weights, match_liked_and_disliked
from graphrec.api.one_list import ranked_entries
from graphrec.core.fresh import saying_new
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape, need_few
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry, recommendation
from graphrec.graph.games import kind_of
from graphrec.graph.keywords import keywords_meant
from graphrec.graph.matching import Match, find_games
from graphrec.graph.ranking import Query, has_reviews, query_for
from graphrec.graph.state import read_state
from graphrec.results import Ranking

if TYPE_CHECKING:
    from graphrec.api.library import Library
    from graphrec.read.libraries import LibrarySource


class Taste(NamedTuple):
    """What a list goes by."""

    user: str | None = None
    liked: Sequence[str] = ()
    disliked: Sequence[str] = ()
    keywords: Sequence[str] = ()
    about: str | None = None
    library: "Library | None" = None


NOBODY = Taste()


def with_library(
    connection: Connection, taste: Taste, source: "LibrarySource | None"
) -> Taste:
    if source is None:
        return taste
    from graphrec.api.library import match_library

    return taste._replace(library=match_library(connection, source))


def recommend(connection: Connection, shape: Shape, taste: Taste = NOBODY) -> Ranking:
    need_few(taste.liked, taste.disliked, taste.keywords)
    keywords = keywords_meant(connection.database, taste.keywords, connection.progress)
    wished = list(dict.fromkeys(map(keyword_key, keywords)))
    query = query_for(shape, taste.user, wished)
    if taste.library:
        query["library"] = taste.library.reviews
        query["exclude"] = [*query.get("exclude", []), *taste.library.namesakes]
    if taste.about is None:
        good, bad = match_liked_and_disliked(connection, taste.liked, taste.disliked)
        return _ranking(connection, taste.user, query, good, bad, shape)

    # This is slow to import, and most lists do without it.
    from graphrec.api import about

    wishes, examples = about.understand(connection, taste.about, shape)
    good, bad = match_liked_and_disliked(
        connection, taste.liked, taste.disliked, also_liked=examples
    )
    query = about.with_wishes(query, wishes, has_games=has_reviews(query) or bool(good))
    citing = partial(about.citing_wishes, wishes=wishes)
    ranking = _ranking(connection, taste.user, query, good, bad, shape, citing)
    return replace(ranking, understood=about.understood(wishes))


def similar(connection: Connection, name: str, shape: Shape) -> Ranking:
    (match,) = find_games(connection.database, [name], connection.progress)
    return similar_to(connection, match, shape)


def similar_to(connection: Connection, match: Match, shape: Shape) -> Ranking:
    # The game stands in for the user, both in exclusions and in the result.
    game = match.editions[0].game
    shape = replace(shape, exclude=shape.excluded(game))
    shape = shape.for_similar(kind_of(connection.database, game))
    return _ranking(connection, game, query_for(shape, None), [match], [], shape)


def _ranking(
    connection: Connection,
    user: str | None,
    query: Query,
    liked: list[Match],
    disliked: list[Match],
    shape: Shape,
    citing: Callable[[Entry], Entry] = lambda entry: entry,
) -> Ranking:
    """`citing` adds to what an entry's reason will say."""
    database = connection.database
    fresh = fresh_places(database, shape, connection.progress)
    entries = with_new_entries(
        lambda query, shape: _entries(database, query, liked, disliked, shape),
        query,
        fresh,
    )
    model = entries[0].model if entries else read_state(database).need_model()
    games = [recommendation(citing(entry), 0) for entry in entries]
    return Ranking(user, model, saying_new(games, fresh.new))


def _entries(
    database: Database,
    query: Query,
    liked: list[Match],
    disliked: list[Match],
    shape: Shape,
) -> list[Entry]:
    if liked or disliked:
        good, bad = listing_weights(liked), listing_weights(disliked)
        names_no_platform = all(match.means_any_platform for match in liked)
        query = query | {
            "liked": list(good),
            "disliked": list(bad),
            "weights": good | bad,
            "any_platform": names_no_platform and not has_reviews(query),
        }
    tastes = len(liked) + has_reviews(query)
    if 1 < tastes <= shape.top:
        return interleaved_entries(database, query, liked, shape)
    return ranked_entries(database, query, shape)
