"""One user, game or keyword as the store has it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from graphrec.api.asking import pick_games, recommend, similar_to
from graphrec.api.connection import Connection
from graphrec.communities import PlacedGame
from graphrec.core.product import ALL_KINDS, Kind
from graphrec.errors import NotReadyError
from graphrec.graph.communities import read_community_of
from graphrec.graph.finding import Match, find_keywords
from graphrec.graph.ranking import kind_of, need_user
from graphrec.results import KeywordCount, KeywordView, Listing, Ranking, Recommendation, Review, UserView
from graphrec.shape import Shape, keyword_key, need_length, only

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def show_user(connection: Connection, user: str, top: int) -> UserView:
    need_length(top)
    need_user(connection.database, user)
    reviews, history, keywords = connection.database.read("show_user", user=user, top=top)[0]
    newest = [Review(*rest, None if at is None else EPOCH + timedelta(milliseconds=at)) for *rest, at in history]  # type: ignore[call-arg]
    return UserView(user, reviews, newest, [KeywordCount(*keyword) for keyword in keywords])


def show_game(connection: Connection, name: str, top: int) -> PlacedGame:
    (game,) = pick_games(connection, [name])
    facts = connection.database.read("show_game", game=game.game, user=None)[0]
    kind = kind_of(connection.database, game.game)
    details = facts["details"] | {"kind": None if kind == Kind.game else kind}
    return PlacedGame(
        game=game.game,
        title=game.title,
        reviews=game.reviews,
        hidden=game.hidden,
        details={name: value for name, value in sorted(details.items()) if value is not None},
        keywords=[KeywordCount(*keyword) for keyword in facts["keywords"]],
        editions=[Listing(*listing) for listing in facts["editions"]],
        neighbours=_if_trained(lambda: similar_to(connection.database, Match(game.game, game, []), Shape(top))),
        community=read_community_of(connection.database, game.game),
    )


def show_keyword(connection: Connection, name: str, top: int) -> KeywordView:
    (keyword,) = find_keywords(connection.database, [keyword_key(name)]).values()
    shape = Shape(top, with_=[only(keyword.key)])
    # A keyword such as "Headsets" has no games.
    best = _if_trained(lambda: recommend(connection, None, (), (), (), shape)) or _if_trained(
        lambda: recommend(connection, None, (), (), (), replace(shape, kind=ALL_KINDS, popularity=1))
    )
    return KeywordView(keyword.name, keyword.kind, keyword.games, best)


def _if_trained(ask: Callable[[], Ranking]) -> list[Recommendation]:
    try:
        return ask().games
    except NotReadyError:
        return []
