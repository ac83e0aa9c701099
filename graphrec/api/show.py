"""One game or keyword as the store has it, with its best neighbours or games."""

from dataclasses import replace

from graphrec.api.connection import Connection
from graphrec.api.names import pick_game
from graphrec.api.recommend import recommend, similar_to
from graphrec.core.filters import escaped
from graphrec.core.game_fields import GAME_FIELDS
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape
from graphrec.core.titles.product import ALL_KINDS, Kind
from graphrec.errors import NotReadyError
from graphrec.graph.communities import read_community_of
from graphrec.graph.games import kind_of, read_game
from graphrec.graph.keywords import find_keywords, keywords_meant
from graphrec.graph.matching import Match
from graphrec.results import KeywordView, PlacedGame


def show_game(connection: Connection, name: str, top: int) -> PlacedGame:
    database = connection.database
    listing = pick_game(connection, name)
    stored = read_game(database, listing.game)
    details = {
        field.name: stored.details[field.name]
        for field in GAME_FIELDS
        if field.is_shown and stored.details[field.name] is not None
    }
    if (kind := kind_of(database, listing.game)) != Kind.game:
        details["kind"] = kind
    try:
        match = Match(listing.game, by_id=listing, work=[])
        neighbours = similar_to(connection, match, Shape(top)).games
    except NotReadyError:
        neighbours = []
    return PlacedGame(
        game=listing.game,
        title=listing.title,
        reviews=listing.reviews,
        hidden=listing.hidden,
        details=dict(sorted(details.items())),
        keywords=stored.keywords,
        editions=stored.editions,
        neighbours=neighbours,
        community=read_community_of(database, listing.game),
    )


def show_keyword(connection: Connection, name: str, top: int) -> KeywordView:
    (name,) = keywords_meant(connection.database, [name], connection.progress)
    (keyword,) = find_keywords(connection.database, [keyword_key(name)]).values()
    shape = Shape.of(top=top, with_=[escaped(keyword.key)])
    try:
        best = recommend(connection, shape).games
        if not best:  # A keyword such as "Headsets" has products, but no games.
            any_product = replace(shape, kind=ALL_KINDS, popularity=1)
            best = recommend(connection, any_product).games
    except NotReadyError:
        best = []
    return KeywordView(keyword.name, keyword.kind, keyword.games, best)
