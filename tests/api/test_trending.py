"""Trending, new releases, places kept for them, and falling back."""

import csv
import io
import json
import math

import polars as pl
import pytest

import graphrec
from graphrec.results import PassedOver

GAMES = pl.DataFrame(
    [
        ("classic", "Classic", 2005, 10.0),
        ("steady", "Steady", 2010, 20.0),
        ("riser", "Riser", 2012, 30.0),
        ("bombed", "Bombed", 2011, 5.0),
        ("debut", "Debut", None, 50.0),
        ("latest", "Latest", 2018, 60.0),
        ("rediscovered", "Rediscovered", 1999, 1.0),
    ],
    ["game", "title", "year", "price"],
    orient="row",
)
# A game, its number of players on one day, and their rating.
DAYS = [
    ("classic", 20, "2016-01-01", 5),
    ("steady", 6, "2016-01-02", 5),
    ("riser", 1, "2016-01-03", 5),
    ("bombed", 2, "2016-01-03", 5),
    ("steady", 6, "2018-05-15", 5),
    ("steady", 6, "2018-06-20", 5),
    ("riser", 5, "2018-06-30", 5),
    ("bombed", 9, "2018-06-25", 1),
    ("debut", 2, "2018-06-10", 4),
    ("rediscovered", 1, "2018-06-11", 4),
]
REVIEWS = pl.DataFrame(
    [
        (f"{day[:7]}-{number}", game, day, rating)
        for game, players, day, rating in DAYS
        for number in range(players)
    ],
    ["user", "game", "date", "rating"],
    orient="row",
)
# This user has only Classic.
USER = "2016-01-19"


@pytest.fixture
def shop(server):
    return server.holding("trends", REVIEWS, GAMES)


def ids(ranking):
    return [game.game for game in ranking.games]


def test_trending_goes_by_recent_good_reviews_and_their_rise(shop):
    ranking = shop.trending(top=5)
    (filler,) = shop.recommend(top=1, among=["classic", "bombed", "latest"]).games
    assert [(game.game, game.because) for game in ranking.games] == [
        ("riser", "5 players since 2018-05-31, up from 0"),
        ("steady", "6 players since 2018-05-31"),
        ("debut", "2 players since 2018-05-31, up from 0"),
        ("rediscovered", "1 player since 2018-05-31, up from 0"),
        (filler.game, filler.because),
    ]
    first = ranking.games[0]
    assert first.score == pytest.approx(math.log(11), abs=0.01)
    assert first.score == pytest.approx(sum(first.parts.values()))
    assert ranking.notes == ["The newest review is of 2018-06-30."]


def test_trending_is_filtered_before_the_cut(shop):
    assert ids(shop.trending(top=2, max_price=10)) == ["rediscovered", "classic"]
    assert ids(shop.trending(top=1, exclude=["riser"], diversity=0.3)) == ["steady"]


def test_a_game_is_new_by_its_year_or_else_by_its_first_review(shop):
    games = shop.trending(new=True).games
    assert [(game.game, game.because.split(";")[0]) for game in games] == [
        ("debut", "new since 2018-06-10"),
        ("latest", "new in 2018"),
    ]
    assert ids(shop.trending(new=True, among=["latest", "riser"])) == ["latest"]


@pytest.mark.parametrize("method", ["hybrid", "popular"])
def test_fresh_keeps_places_for_new_releases_that_pass_the_filters(shop, method):
    def lists(**shape):
        everyone = shop.recommend_all(method=method, top=2, **shape)
        own = next(each for each in everyone if each.user == USER)
        return shop.recommend(USER, method=method, top=2, **shape), own

    usual = ids(lists()[0])
    assert {"debut", "latest"}.isdisjoint(usual)
    for ranking in lists(fresh=2):
        assert set(ids(ranking)) == {"debut", "latest"}
        assert [game.rank for game in ranking.games] == [1, 2]
        assert all(game.because.startswith("new ") for game in ranking.games)
    for ranking in lists(fresh=2, max_price=55):
        assert ids(ranking) == [usual[0], "debut"]


def test_explain_knows_the_kept_places(shop):
    last = shop.recommend(USER, top=2).games[-1].game
    assert "a new release" in shop.explain(USER, last, top=2, fresh=2).why_not
    assert shop.explain(USER, "latest", top=2, fresh=2).because.startswith("new in")
    with pytest.raises(graphrec.InputError, match="more places"):
        shop.recommend(USER, top=2, fresh=3)


def test_with_nothing_known_the_fallback_is_trending(shop):
    ranking = shop.recommend(
        "stranger",
        liked=["qqq"],
        disliked=["riser"],
        keywords=["qqq"],
        about="qqq",
        library=["qqq"],
        max_price=40,
        fallback=True,
    )
    assert ranking.games == shop.trending(max_price=40, exclude=["riser"]).games
    assert (ranking.user, ranking.fallback) == ("stranger", True)
    passed_over = [each.parameter for each in ranking.passed_over]
    assert passed_over == ["user", "liked", "keyword", "library", "about"]
    assert shop.similar("qqq", fallback=True).games == shop.trending().games
    with pytest.raises(graphrec.NotFoundError):
        shop.recommend("stranger")
    with pytest.raises(graphrec.NotFoundError):
        shop.recommend("stranger", without=["qqq"], fallback=True)


@pytest.mark.parametrize("method", ["hybrid", "popular"])
def test_the_fallback_goes_by_whatever_is_known(shop, method):
    ranking = shop.recommend(liked=["qqq", "Riser"], method=method, fallback=True)
    assert ranking.games == shop.recommend(liked=["Riser"], method=method).games
    assert not ranking.fallback
    assert ranking.passed_over == [PassedOver("liked", "qqq")]
    assert shop.recommend(USER, fallback=True) == shop.recommend(USER)


def test_each_format_says_that_it_fell_back(shop, server):
    def printed(output):
        done = server.run("recommend", "stranger", "--fallback", "--format", output)
        assert done.returncode == 0
        assert "this is what is trending" in done.stderr
        return done.stdout

    assert "Riser" in printed("table")
    assert json.loads(printed("json"))["fallback"] is True
    row = next(csv.DictReader(io.StringIO(printed("csv"))))
    assert (row["fallback"], row["passed_over"]) == ("true", "user=stranger")


def test_a_stray_review_of_today_counts_and_leaves_old_trends_standing(store):
    crowd = pl.DataFrame({"user": [f"u{n}" for n in range(100)]}).with_columns(
        game=pl.lit("classic"), date=pl.lit("2016-01-01"), rating=5
    )
    store.load(REVIEWS, crowd, GAMES)
    store.review("today", "riser", 5)
    assert [game.because for game in store.trending(top=2).games] == [
        "6 players since 2018-05-31"
    ] * 2


def test_without_dates_or_years_only_an_unreviewed_arrival_is_new(store):
    store.load(REVIEWS.drop("date"), GAMES.drop("year").filter(game="classic"))
    ranking = store.trending()
    assert ranking.games == store.recommend().games
    assert "no dates" in ranking.notes[0]
    fresh = store.recommend(USER, fresh=1)
    assert fresh.games == store.recommend(USER).games
    assert "No game counts as new" in fresh.notes[0]
    store.load(GAMES.drop("year"), train=False)
    assert ids(store.trending(new=True)) == ["latest"]
