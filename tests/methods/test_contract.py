"""What every method promises, on two camps of players whose right lists are obvious."""

import math
import re

import numpy as np
import polars as pl
import pytest

from graphrec.errors import InputError
from graphrec.methods.contract import RatingMethod
from graphrec.methods.registry import METHODS, parse

VARIANTS = [
    *METHODS,
    *(
        f"{name}:similarity={each}"
        for name in ("user-knn", "item-knn")
        for each in ("jaccard", "pearson", "euclidean")
    ),
    *(
        f"{name}:ratings={each}"
        for name in ("user-knn", "item-knn")
        for each in ("centred", "liked")
    ),
    *(
        f"{name}:measure={each}"
        for name in ("content-knn", "bayes", "rules")
        for each in ("gini", "entropy", "chi2")
    ),
    *(
        "tfidf:profile=weighted",
        "tfidf:over=text",
        "content-knn:groups=1",
        "bayes:smoothing=laplace",
        "rules:keep=2",
    ),
]
# On so few reviews, the defaults learn too little or leave each user a cluster.
FOR_LITTLE_DATA = {
    "item2vec": "item2vec:epochs=200,dimensions=8",
    "thesis": "thesis:epochs=200,dimensions=8",
    "clusters": "clusters:users=2,games=2",
    "uv": "uv:penalty=1,factors=2",
    "als": "als:factors=2,penalty=1,confidence=1",
}
KEYWORDS = {
    **{f"race{n}": "Racing|Cars" + "|PC" * (n % 2) for n in range(6)},
    **{f"maze{n}": "Puzzle|Logic" + "|PC" * (n % 2) for n in range(6)},
    "race0-gold": "Racing|Cars",
    "secret": "Racing|Cars",
    "new": "Farming",
    "dud": "Golf",
}
TITLES = {
    **{f"race{n}": f"Rally {n}0" for n in range(6)},
    **{f"maze{n}": f"Riddles {n}5" for n in range(6)},
    "race0-gold": "Rally 00 Gold Edition",
    "secret": "Rally Secret",
    "new": "Harvest",
    "dud": "Putt",
}


def fan(own, other, n):
    """Likes five of their camp's six games, and dislikes the dud.

    A few also dislike a game of the other camp.
    """
    liked = [f"{own}{(n + step) % 6}:{5 - n // 6 % 2}" for step in range(1, 6)]
    return " ".join([*liked, "dud:1", f"{other}{n % 6}:1" if n >= 18 else ""])


REVIEWS = {
    f"{own}r{n}": fan(own, other, n)
    for own, other in (("race", "maze"), ("maze", "race"))
    for n in range(24)
}


@pytest.fixture(scope="module")
def camps(world):
    return world(REVIEWS, KEYWORDS, TITLES, hidden=["secret"])


@pytest.fixture(scope="module", params=VARIANTS)
def name(request):
    return FOR_LITTLE_DATA.get(request.param, request.param)


@pytest.fixture(scope="module")
def method(name, camps):
    return camps.fit(name)


@pytest.fixture(scope="module")
def lists(method, camps):
    return camps.lists(method, top=100)


def test_the_missing_game_of_a_fans_own_camp_comes_first(name, lists):
    firsts = [
        lists[f"{camp}r{n}"][0].game for camp in ("race", "maze") for n in range(1, 6)
    ]
    if name == "popular":
        assert firsts == ["maze0"] * 5 + [f"maze{n}" for n in range(1, 6)]
    else:
        assert firsts == [
            f"{camp}{n}" for camp in ("race", "maze") for n in range(1, 6)
        ]


def test_a_list_holds_every_game_but_the_reviewed_their_editions_and_the_hidden(lists):
    assert sorted(entry.game for entry in lists["racer1"]) == [
        *(f"maze{n}" for n in range(6)),
        "new",
        "race1",
    ]


def test_lists_are_in_order_and_parts_add_up(lists):
    for games in lists.values():
        assert [entry.rank for entry in games] == list(range(1, len(games) + 1))
        assert [entry.score for entry in games] == sorted(
            (entry.score for entry in games), reverse=True
        )
        for entry in games:
            assert math.isfinite(entry.score)
            assert sum(entry.parts.values()) == pytest.approx(entry.score, abs=1e-6)


def test_reasons_cite_only_the_users_games_and_keywords_that_both_sides_have(lists):
    for user, games in lists.items():
        own = [entry.split(":")[0] for entry in REVIEWS[user].split()]
        for entry in games:
            assert set(re.findall(r"(?:Rally|Riddles) \d+", entry.because)) <= {
                TITLES[game] for game in own
            }
            for keyword in re.findall(
                "Racing|Cars|Puzzle|Logic|PC|Farming", entry.because
            ):
                assert keyword in KEYWORDS[entry.game]
                assert any(keyword in KEYWORDS[game] for game in own)
            assert entry.game != "new" or "popular" not in entry.because


def test_filters_apply_before_the_cut_also_in_a_diverse_list(method, camps):
    games = camps.lists(
        method, top=2, with_=["Puzzle"], without=["PC"], exclude=["maze0"], diversity=1
    )["racer1"]
    assert sorted(entry.game for entry in games) == ["maze2", "maze4"]


def test_one_person_is_scored_as_in_a_batch(method, camps):
    alone, together = (
        sum(method.parts(people).values())
        for people in (camps.person("racer3"), camps.data.everyone)
    )
    assert alone[0] == pytest.approx(together[3], abs=1e-3)


def test_a_stranger_gets_finite_scores_even_without_reviews(method, camps):
    reviews = camps.data.dataset.reviews.head(2).with_columns(user=pl.lit("stranger"))
    people = camps.data.batch_of(reviews, pl.Series(["stranger", "nobody"]))
    scores = sum(method.parts(people).values())
    assert scores.shape == (2, 16)
    assert np.isfinite(scores).all()
    assert len(method.reasons(people, np.array([[0, 1], [2, 3]]))) == 4
    assert (
        not isinstance(method, RatingMethod)
        or np.isfinite(method.predict(people)).all()
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("typed", VARIANTS)
def test_one_review_is_enough(world, typed):
    tiny = world({"ann": "a:4"}, {"a": "RPG", "b": "RPG"}, {"a": "Alpha", "b": "Beta"})
    assert [entry.game for entry in tiny.lists(typed, diversity=0.5)["ann"]] == ["b"]


@pytest.mark.parametrize("typed", METHODS)
def test_the_same_seed_gives_the_same_lists(world, typed):
    first, second = (world(REVIEWS, KEYWORDS, TITLES).lists(typed) for _ in range(2))
    assert first == second


def test_a_game_that_is_there_for_its_popularity_says_so(world):
    games = world({"ann": "a", "bob": "a b", "cy": "d", "di": "d", "ed": "c"}).lists(
        "item-knn"
    )["ann"]
    assert [(entry.game, entry.because) for entry in games] == [
        ("b", "players of a also have it"),
        ("d", "popular overall"),
        ("c", "popular overall"),
    ]


def test_diversity_puts_another_series_before_a_sequel(world):
    reviews = {
        f"u{n}": games for n, games in enumerate(["a b"] * 5 + ["c"] * 4 + ["d"])
    }
    shop = world(
        reviews, titles={"a": "Halo 2", "b": "Halo 3", "c": "Braid", "d": "Limbo"}
    )
    assert [entry.game for entry in shop.lists("popular", top=2)["u9"]] == ["a", "b"]
    assert [
        entry.game for entry in shop.lists("popular", top=2, diversity=1)["u9"]
    ] == ["a", "c"]


@pytest.mark.parametrize(
    ("typed", "missing"),
    [
        *(
            (name, "ratings")
            for name in (
                "uv",
                "clusters",
                "user-knn:similarity=pearson",
                "item-knn:ratings=centred",
            )
        ),
        *(
            (name, "keywords")
            for name in (
                "thesis",
                "genre",
                "content-knn",
                "bayes",
                "rules",
                "tfidf:over=keywords",
            )
        ),
        ("tfidf:over=text", "titles or descriptions"),
    ],
)
def test_a_method_that_lacks_its_data_names_those_that_can_run(world, typed, missing):
    with pytest.raises(InputError) as error:
        world({"ann": "a b"}).fit(typed)
    assert str(error.value) == (
        f"{typed} needs {missing}, and this data has none. "
        "These can run on it: hybrid, popular, item2vec, user-knn, item-knn, als, "
        "ease, game-rules."
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (
            "knn",
            'No method is named "knn". Choose from: hybrid, popular, item2vec, '
            "thesis, user-knn",
        ),
        ("hybrid:k=1", "it has no options"),
        ("popular:k=1", 'popular has no option "k". It has none.'),
        ("user-knn:sim=pearson", "Choose from: similarity, ratings, k."),
        (
            "user-knn:similarity=taxi",
            'similarity is one of cosine, jaccard, pearson, euclidean, not "taxi"',
        ),
        ("user-knn:k=0", "k is a whole number from 1 to 1000"),
        ("user-knn:k=2.5", "k is a whole number"),
        ("user-knn:k", "Example: user-knn:k=50"),
        ("user-knn:k=1,k=2", "k is given twice"),
        ("rules:support=nan", "support is a number from 0.0 to 1.0"),
    ],
)
def test_a_wrong_name_or_option_gets_the_choices(typed, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(typed)
