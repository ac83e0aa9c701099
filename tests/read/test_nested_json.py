"""The repeated record is found wherever an API or a program has put it."""

import json

import polars as pl
import pytest

from graphrec.read import read

REVIEWS = [("u1", "110"), ("u1", "120"), ("u2", "110")]
LIBRARIES = {"u1": [110, 120], "u2": [110]}
PLAYERS = {"110": ["u1", "u2"], "120": ["u1"]}
TITLES = {110: "Moss Keep", 120: "Tin Rally"}


def lines(records):
    return "\n".join(map(json.dumps, records))


def by_user(shape):
    return {user: shape(games) for user, games in LIBRARIES.items()}


def owned(games):
    return [{"appid": game, "playtime_forever": 90} for game in games]


SHAPES = {
    "ids under users": LIBRARIES,
    "an API's answer under each user": by_user(
        lambda games: {"response": {"game_count": 2, "games": owned(games)}}
    )
    | {"u3": {"response": {}}},
    "ratings by game under users": by_user(lambda games: dict.fromkeys(games, 4)),
    "records by game under users": by_user(
        lambda games: {game: {"hours": 3} for game in games}
    ),
    "reviews under games": {
        game: [{"user": user, "rating": 4, "text": "Fine"} for user in users]
        for game, users in PLAYERS.items()
    },
    "users with only an id and a name": {
        "users": [
            {"id": user, "name": "Ann Lee", "games": [{"id": g} for g in games]}
            for user, games in LIBRARIES.items()
        ]
    },
    "users whose games have only an id": lines(
        {"user": user, "items": [{"id": game} for game in games]}
        for user, games in (LIBRARIES | {"u3": []}).items()
    ),
    "games with their reviews": [
        {"id": game, "reviews": [{"id": 9, "user": user} for user in users]}
        for game, users in PLAYERS.items()
    ],
    "a page of an API on each line": lines(
        {"next": "x", "results": [{"user": user, "game": game}]}
        for user, game in REVIEWS
    ),
    "events with properties": lines(
        {"userId": user, "type": "track", "properties": {"product_id": game}}
        for user, game in REVIEWS
    ),
    "a table for each kind of thing": {
        "users": [{"id": "u1", "name": "Ann Lee"}, {"id": "u2", "name": "Bo Ek"}],
        "games": [{"id": game, "name": title} for game, title in TITLES.items()],
        "plays": [{"user_id": user, "game_id": game} for user, game in REVIEWS],
    },
    "columns from pandas": {
        "user": {"0": "u1", "1": "u1", "2": "u2"},
        "game": {"0": 110, "1": 120, "2": 110},
    },
    "rows from pandas": {
        "columns": ["user", "game"],
        "index": [0, 1, 2],
        "data": REVIEWS,
    },
    "a table from pandas": {
        "schema": {"fields": [{"name": n, "type": "string"} for n in ("user", "game")]},
        "data": [{"user": user, "game": game} for user, game in REVIEWS],
    },
    "a spreadsheet's rows": {"range": "A1:B4", "values": [["user", "game"], *REVIEWS]},
    "pairs under users": by_user(lambda games: [[game, 4] for game in games]),
    "users under their ids": {
        "users": by_user(
            lambda games: {"name": "Ann", "ratings": dict.fromkeys(games, 4)}
        )
    },
    "an API's answer within each user": lines(
        {"steamid": user, "owned_games": {"game_count": 2, "games": owned(games)}}
        for user, games in LIBRARIES.items()
    ),
    "an API's answer within each game": lines(
        {
            "appid": game,
            "reviews": {"success": 1, "reviews": [{"user": u} for u in users]},
        }
        for game, users in PLAYERS.items()
    ),
    "the game in a page's metadata": lines(
        {"metadata": {"appid": game}, "reviews": [{"user": user} for user in users]}
        for game, users in PLAYERS.items()
    ),
    "MongoDB's typed values": lines(
        {"user": {"$oid": user}, "game": {"$numberInt": game}} for user, game in REVIEWS
    ),
    "a search engine's hits": {
        "hits": {
            "hits": [{"_id": 1, "_source": {"user": u, "game": g}} for u, g in REVIEWS]
        }
    },
    "related records": [
        {
            "id": 1,
            "relationships": {"user": {"data": {"id": u}}, "game": {"data": {"id": g}}},
        }
        for u, g in REVIEWS
    ],
    "orders with ids of their own": {
        "orders": [
            {
                "id": 5,
                "app_id": 580111,
                "user_id": 77,
                "order_number": 1001,
                "customer": {"id": user, "first_name": "Ann Lee"},
                "shipping_lines": [{"id": 1, "title": "Standard"}],
                "line_items": [{"id": 8, "product_id": game} for game in games],
            }
            for user, games in LIBRARIES.items()
        ]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_reviews_are_found_in_any_shape(load_folder, shape):
    settled = load_folder({"data.json": SHAPES[shape]})
    assert sorted(settled.dataset.reviews.select("user", "game").rows()) == REVIEWS
    games = settled.dataset.games
    assert sorted(games["id"]) == ["110", "120"]
    assert set(games["title"]) <= {None, *TITLES.values()}
    assert settled.skipped.is_empty()


def test_lists_in_a_frame_are_unnested_too():
    frame = pl.DataFrame(
        {"user": user, "items": owned(games)} for user, games in LIBRARIES.items()
    )
    reviews = read(frame).settle().dataset.reviews
    assert reviews.select("user", "game", "hours").rows() == [
        (*pair, 1.5) for pair in REVIEWS
    ]


def test_an_order_within_a_customer_dates_its_items(load):
    order = {"date": "2020-03-14", "items": [{"sku": "a"}, {"sku": "b"}]}
    reviews = load(json.dumps({"customer": "u", "orders": [order]})).dataset.reviews
    assert reviews["at"].to_list() == [1584144000000] * 2


def test_the_name_of_a_users_list_can_be_its_event(load):
    user = {"user": "u", "likes": [1], "dislikes": [2], "wishlist": [3], "friends": [4]}
    reviews = load(json.dumps(user)).dataset.reviews
    assert reviews.select("game", "liked").rows() == [("1", 1), ("2", 0), ("3", 0.5)]


APP_DETAILS = {
    "name": "Moss Keep",
    "steam_appid": 110,
    "fullgame": {"appid": "9", "name": "Moss"},
    "price_overview": {"final": 999, "final_formatted": "$9.99"},
    "platforms": {"windows": True, "mac": False},
    "metacritic": {"score": 88, "url": "http://example.org"},
    "support_info": {"email": "help@example.org"},
    "demos": [{"appid": 7, "description": ""}],
    "ratings": {"esrb": {"rating": "m"}, "pegi": {"rating": "18"}},
}
RAWG = {
    "id": 110,
    "name": "Moss Keep",
    "released": "2013-09-17",
    "ratings": [{"id": 5, "title": "exceptional", "count": 3}],
    "platforms": [{"platform": {"id": 4, "name": "PC"}, "released_at": "2013"}],
}
IGDB = {
    "id": 110,
    "name": "Moss Keep",
    "first_release_date": 1431993600,
    "summary": "A keep of moss.",
    "similar_games": [{"id": 1, "name": "Other"}],
}
SHOP_PRODUCT = {
    "id": 110,
    "title": "Moss Keep",
    "variants": [{"id": 1, "product_id": 110, "title": "Default Title"}],
    "videos": [{"title": "Unboxing", "user_id": "/shop/ann"}],
}
STEAM_SPY = {"appid": 110, "name": "Moss Keep", "price": "999", "initialprice": "999"}


@pytest.mark.parametrize(
    ("document", "details"),
    [
        (
            {"110": {"success": True, "data": APP_DETAILS}, "5": {"success": False}},
            {"price": 9.99, "add_on_of": "9", "average_rating": 0.88}
            | {"category": ["windows"]},
        ),
        (
            {"110": STEAM_SPY | {"tags": {"Puzzle": 5, "2D": 3}}},
            {"price": 9.99, "tag": ["Puzzle", "2D"]},
        ),
        ({"110": {"name": "Moss Keep", "packages": [{"title": "Buy"}]}}, {}),
        ({"110": "Moss Keep"}, {}),
        ({"applist": {"apps": [{"appid": 110, "name": "Moss Keep"}]}}, {}),
        (
            {"results": [RAWG], "filters": {"years": [{"to": 1}, {"to": 2}]}},
            {"year": 2013, "category": ["PC"]},
        ),
        ([IGDB], {"year": 2015, "description": "A keep of moss."}),
        ({"products": [SHOP_PRODUCT]}, {}),
    ],
)
def test_what_lies_within_a_game_is_no_game(load, document, details):
    settled = load(json.dumps(document))
    (game,) = settled.dataset.games.to_dicts()
    filled = {name: value for name, value in game.items() if value is not None}
    assert filled == {"id": "110", "title": "Moss Keep", **details}
    assert (len(settled.dataset.reviews), len(settled.skipped)) == (0, 0)
