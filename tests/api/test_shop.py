"""Prices, years, platforms and stock, in Cypher, the matrices and a classic method."""

import polars as pl
import pytest

import graphrec
from graphrec.graph.statements import statement

GAMES = pl.DataFrame(
    [
        ("a", "Alder", "PC", 5.0, 2010),
        ("b", "Birch", "Windows|Wii", 19.99, 2015),
        ("c", "Cedar", "Wii", 20.0, 2016),
        ("d", "Dogwood - PS4", None, 0.0, None),
        ("e", "Elm", None, None, 2020),
        ("f", "Fir", "PC", 60.0, 2020),
    ],
    ["game", "title", "platform", "price", "year"],
    orient="row",
)
HISTORIES = {"pc": "a", "none": "e", "wii": "c", "all": "abcdef", "some": "abf"}
REVIEWS = pl.DataFrame(
    [(user, game) for user, games in HISTORIES.items() for game in games],
    ["user", "game"],
    orient="row",
)


@pytest.fixture
def shop(server):
    return server.holding("small shop", REVIEWS, GAMES)


def ids(ranking):
    return "".join(sorted(game.game for game in ranking.games))


def listed(store, user, **shape):
    """The user's games, on which every way of asking must agree."""
    rankings = []
    for method in "hybrid", "popular":
        rankings.append(store.recommend(user, method=method, **shape))
        everyone = store.recommend_all(method=method, **shape)
        rankings += [each for each in everyone if each.user == user]
    (games,) = set(map(ids, rankings))
    return games


@pytest.mark.parametrize(
    ("user", "shape", "games"),
    [
        ("pc", {"max_price": 19.99}, "bd"),
        ("pc", {"max_price": 0, "top": 1}, "d"),
        ("pc", {"since": 2016}, "cef"),
        ("pc", {"since": 2015, "until": 2016}, "bc"),
        ("pc", {"own_platforms": True}, "bef"),
        ("wii", {"own_platforms": True, "until": 2019}, "b"),
        ("none", {"own_platforms": True}, "abcdf"),
    ],
)
def test_filters_keep_the_same_games_everywhere(shop, server, user, shape, games):
    assert listed(shop, user, **shape) == games
    rows = server.cypher(statement("recommend"), ask={"user": user, **shape})
    assert "".join(sorted(row[0] for row in rows)) == games


@pytest.mark.parametrize("method", ["hybrid", "popular"])
def test_named_games_give_platforms_only_to_someone_without_reviews(shop, method):
    options = {"liked": ["c"], "own_platforms": True, "method": method}
    assert ids(shop.recommend(**options, disliked=["a"])) == "be"
    assert ids(shop.recommend("pc", **options)) == "bef"


@pytest.mark.parametrize(
    ("game", "shape", "why"),
    [
        ("f", {"max_price": 20}, "its price is 60"),
        ("e", {"max_price": 20}, "it has no price"),
        ("b", {"since": 2016}, "its year is 2015"),
        ("d", {"own_platforms": True}, "it is for none of pc's platforms"),
    ],
)
def test_explain_names_the_filter(shop, game, shape, why):
    assert shop.explain("pc", game, **shape).why_not == f"it is filtered out: {why}"


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ({"max_price": -1}, "from 0 up"),
        ({"max_price": float("nan")}, "is a number, not nan"),
        ({"since": 15}, "a year such as"),
        ({"since": "2015", "until": 2016}, "is a whole number, not '2015'"),
        ({"since": 2020, "until": 2010}, "No year is both"),
    ],
)
def test_senseless_limits_are_refused(shop, shape, says):
    with pytest.raises(graphrec.InputError, match=says):
        shop.recommend("pc", **shape)


def test_stock_counts_at_once_and_a_later_load_brings_a_game_back(shop, server):
    def load(**stock):
        rows = pl.DataFrame({"sku": list(stock), "stock": stock.values()})
        return shop.load(rows)

    server.release()
    summary = load(b="0", c="https://schema.org/OutOfStock", d="3", e=None)
    assert (summary.changes.games_updated, summary.model) == (3, None)
    assert listed(shop, "pc") == "def"
    assert shop.explain("pc", "b").why_not == "it is out of stock"
    assert ids(shop.similar("b")) == "adef"

    # Neither a blank nor a catalogue without stock says anything.
    load(b="in stock", c=None)
    shop.load(pl.DataFrame({"game": ["c"], "price": [9.0]}), train=False)
    assert listed(shop, "pc") == "bdef"
    restocked = pl.DataFrame({"game": ["c"], "price": [8], "left": [2]})
    shop.load(restocked, columns=["stock=left"], train=False)
    assert ids(shop.recommend("pc")) == "bcdef"


def test_a_limit_on_what_no_game_has_is_refused(store):
    store.load(REVIEWS)
    with pytest.raises(graphrec.InputError, match="No game has a price"):
        store.recommend("pc", max_price=5)
    with pytest.raises(graphrec.InputError, match="No game has a year"):
        store.recommend_all(until=2000)
