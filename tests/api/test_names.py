"""How users, games and keywords are named."""

import unicodedata

import numpy as np
import polars as pl
import pytest

import graphrec

JOSE = "Jos\u00e9"
DECOMPOSED = unicodedata.normalize("NFD", JOSE)
GAMES = pl.DataFrame(
    [
        (220, "Half-Life 2", ["PC", "Shooter"]),
        (400, "Portal", ["PC", "Buy|Rent"]),
        (1942, "Braid", ["Buy"]),
        (7, "1942", ["Rent"]),
        (620, "Portal 2 - Xbox 360", ["Xbox"]),
        (621, "Portal 2 - PC", ["PC"]),
    ],
    ["game", "title", "tags"],
    orient="row",
)
HISTORIES = {"77": [7], JOSE: [7], **{f"fan{n}": [7, 620, 220, 400] for n in range(5)}}
REVIEWS = pl.DataFrame(
    [(user, game) for user, games in HISTORIES.items() for game in games],
    ["user", "game"],
    orient="row",
)


@pytest.fixture
def named(server):
    return server.holding("names", REVIEWS, GAMES)


def ids(ranking):
    return sorted(game.game for game in ranking.games)


def test_whole_numbers_are_ids(named):
    assert ids(named.recommend(77, among=[220])) == ["220"]
    assert ids(
        named.recommend(np.int64(77), among=np.array([220, 400]), exclude=[400.0])
    ) == ["220"]
    assert ids(
        named.recommend(77, among=pl.Series([220, 400]), exclude=[(77, 220)])
    ) == ["400"]
    assert ids(named.recommend(liked=[220], disliked=[7], among={7, 220, 400})) == [
        "400"
    ]
    assert ids(named.recommend(77, among=[220], method="popular")) == ["220"]
    assert ids(named.similar(220, among=[400])) == ["400"]
    everyone = {
        ranking.user: ranking
        for ranking in named.recommend_all(among=[220, 400], exclude=[(77, 400)])
    }
    assert (ids(everyone["77"]), ids(everyone[JOSE])) == (["220"], ["220", "400"])
    assert (
        named.user(77).user,
        named.game(220).title,
        named.explain(77, 220).game,
    ) == ("77", "Half-Life 2", "220")
    assert named.search(220)[0].game == "220"


@pytest.mark.parametrize(
    "bad",
    [
        {"user": 1.5},
        {"user": True},
        {"among": 220},
        {"liked": [None]},
        {"exclude": [()]},
    ],
)
def test_what_is_no_id_is_refused(named, bad):
    with pytest.raises(graphrec.InputError):
        named.recommend(**bad)


def test_a_keyword_with_a_bar_can_be_shown_and_filtered(named):
    assert [game.game for game in named.keyword("buy|rent").best] == ["400"]
    assert ids(named.recommend(with_=["Buy|Rent"])) == ["400"]
    assert ids(named.recommend(with_=["Rent|Buy"])) == ["1942", "7"]
    assert ids(named.recommend(with_=[r"Buy\|Rent|Shooter"])) == ["220", "400"]
    assert ids(named.recommend(without=["Buy|Rent"], among=[400, 7])) == ["7"]
    assert {
        game.game
        for each in named.recommend_all(with_=["Buy|Rent"])
        for game in each.games
    } == {"400"}
    assert (
        named.explain(77, 220, with_=["Buy|Rent"]).why_not
        == "it is filtered out: it lacks Buy|Rent"
    )


def test_a_title_is_explained_by_the_edition_that_passes_the_filter(named):
    assert named.explain(77, 620).score > named.explain(77, 621).score
    explained = named.explain(77, "Portal 2", with_=["PC"], top=1)
    assert explained.game == "621"
    assert "below number 1" in explained.why_not
    assert (
        named.explain(77, "Portal 2", with_=["Shooter"]).why_not
        == "it is filtered out: it lacks Shooter"
    )


def test_an_id_that_is_also_a_title_is_pointed_out(store, server):
    store.load(REVIEWS, GAMES, train=False)
    said = server.run("hide", "1942").stderr
    assert (
        "taken as the id of Braid (1942). For the game of that title, give its id: 7"
        in said
    )
    assert server.cypher("MATCH (game:Game {hidden: true}) RETURN game.id") == [
        ("1942",)
    ]


def test_changes_take_numbers_and_either_form_of_an_accent(store, server):
    store.load(REVIEWS, GAMES, train=False)
    store.review(DECOMPOSED, 220)
    store.review(77, 220)
    assert [review.game for review in store.user(DECOMPOSED).history] == ["220", "7"]
    assert [
        listing.game for listing in store.remove_review(77, 220) + store.hide(400)
    ] == ["220", "400"]
    assert (store.forget(DECOMPOSED), store.forget(77)) == (2, 1)
    assert store.load(REVIEWS, train=False).changes.forgotten == 2
