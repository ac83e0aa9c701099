"""The hybrid's list for one user, or for one game."""

from collections.abc import Sequence
from dataclasses import replace

from graphrec.api.connection import Connection
from graphrec.api.interleaving import interleaved_entries
from graphrec.api.names import listing_weights, match_liked_and_disliked
from graphrec.api.one_list import ranked_entries
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape, need_few
from graphrec.graph.database import Database
from graphrec.graph.entries import recommendation
from graphrec.graph.games import kind_of
from graphrec.graph.matching import Match, find_games
from graphrec.graph.ranking import Query, query_for
from graphrec.graph.state import read_state
from graphrec.results import Ranking


def recommend(
    connection: Connection,
    shape: Shape,
    user: str | None = None,
    liked: Sequence[str] = (),
    disliked: Sequence[str] = (),
    keywords: Sequence[str] = (),
) -> Ranking:
    need_few(liked, disliked, keywords)
    wished = list(dict.fromkeys(map(keyword_key, keywords)))
    good, bad = match_liked_and_disliked(connection, liked, disliked)
    query = query_for(shape, user, wished)
    return _ranking(connection.database, query, good, bad, shape)


def similar(connection: Connection, name: str, shape: Shape) -> Ranking:
    (match,) = find_games(connection.database, [name], connection.progress)
    return similar_to(connection.database, match, shape)


def similar_to(database: Database, match: Match, shape: Shape) -> Ranking:
    # The game stands in for the user, both in exclusions and in the result.
    game = match.editions[0].game
    shape = replace(shape, exclude=shape.excluded(game))
    shape = shape.for_similar(kind_of(database, game))
    ranking = _ranking(database, query_for(shape, None), [match], [], shape)
    return replace(ranking, user=game)


def _ranking(
    database: Database,
    query: Query,
    liked: list[Match],
    disliked: list[Match],
    shape: Shape,
) -> Ranking:
    user = query["user"]
    if liked or disliked:
        good, bad = listing_weights(liked), listing_weights(disliked)
        names_no_platform = all(match.means_any_platform for match in liked)
        query = query | {
            "liked": list(good),
            "disliked": list(bad),
            "weights": good | bad,
            "any_platform": user is None and names_no_platform,
        }
    tastes = len(liked) + (user is not None)
    if 1 < tastes <= shape.top:
        entries = interleaved_entries(database, query, liked, shape)
    else:
        entries = ranked_entries(database, query, shape)
    model = entries[0].model if entries else read_state(database).need_model()
    games = [recommendation(entry, rank) for rank, entry in enumerate(entries, 1)]
    return Ranking(user, model, games)
