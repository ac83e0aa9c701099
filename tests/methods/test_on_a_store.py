import json

import pytest
from support import write

from graphrec import InputError, NotFoundError
from graphrec.methods.registry import METHODS


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    reviews = (
        "user,game,rating / ann,a,5 / bob,a,5 / bob,b,5 / cy,a,4 / cy,b,4 / cy,c,1 / "
        "di,c,5 / di,d,5"
    )
    games = (
        "game,title,keywords / a,Alpha,RPG / b,Beta,RPG|Magic / c,Gamma,Golf / "
        "d,Delta,Golf / e,Epsilon,RPG|Golf"
    )
    return write(tmp_path_factory.mktemp("shop"), reviews=reviews, games=games)


@pytest.fixture
def shop(server, files):
    return server.holding("methods", files)


def ids(ranking):
    return [entry.game for entry in ranking.games]


@pytest.mark.parametrize("method", METHODS)
def test_a_user_gets_the_same_list_alone_and_with_everyone(shop, method):
    everyone = {ranking.user: ranking for ranking in shop.recommend_all(method=method)}
    assert sorted(everyone) == ["ann", "bob", "cy", "di"]
    assert sorted(ids(everyone["bob"])) == ["c", "d", "e"]
    assert ids(shop.recommend("bob", method=method)) == ids(everyone["bob"])


@pytest.mark.parametrize("method", METHODS)
def test_named_games_are_neither_listed_nor_cited_if_disliked(shop, method):
    ranking = shop.recommend(liked=["alpha"], disliked=["Gamma"], method=method)
    assert sorted(ids(ranking)) == ["b", "d", "e"]
    assert not any(
        "Gamma" in entry.because or "Golf" in entry.because for entry in ranking.games
    )


def test_a_disliked_game_steers_away(shop):
    assert ids(shop.recommend(liked=["a", "c"], method="genre"))[0] == "e"
    assert ids(shop.recommend("ann", disliked=["c"], method="genre")) == ["b", "e", "d"]


def test_with_nobody_named_the_list_is_the_most_popular(shop):
    assert ids(shop.recommend(method="item-knn", exclude=["b"], top=2)) == ["a", "c"]


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        ({"user": "zed"}, NotFoundError, "No user has the id"),
        ({"user": "ann", "with_": ["Gol"]}, NotFoundError, "Nearest: Golf"),
        ({"keywords": ["RPG"]}, InputError, "Only the hybrid can favour a keyword"),
        (
            {"liked": ["a"], "disliked": ["Alpha"]},
            InputError,
            "both liked and disliked",
        ),
    ],
)
def test_a_wrong_question_is_refused(shop, ask, error, message):
    with pytest.raises(error, match=message):
        shop.recommend(method="popular", **ask)


def test_the_command_line_takes_a_method_with_options(shop, server):
    done = server.run(
        "recommend",
        "ann",
        "--method",
        "user-knn:similarity=jaccard,k=1",
        "--format",
        "json",
    )
    first = json.loads(done.stdout)["games"][0]
    assert (first["game"], first["parts"]["neighbours"], first["because"]) == (
        "b",
        2.5,
        "reviewed by 1 similar player",
    )


def test_a_store_evaluates_as_its_files_do(shop, files, server):
    before = server.data()
    ask = {"against": "popular", "methods": ["item-knn", "genre"], "top": 1}
    stored, read = shop.evaluate(**ask), shop.evaluate(files, **ask)
    assert (stored.groups, stored.results, stored.ratings) == (
        read.groups,
        read.results,
        read.ratings,
    )
    assert (stored.protocol.source, stored.protocol.answers) == (
        "the store",
        2,
    )  # cy did not enjoy c.
    assert server.data() == before
