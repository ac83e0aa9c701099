"""Rows whose games always come in one order, as a join leaves them, say nothing about
time.
"""

import random

import polars as pl
import pytest

import graphrec
from graphrec.core.catalogue import Catalogue
from graphrec.core.shape import Shape
from graphrec.learn.training import train
from graphrec.rank.all_users import rank_everyone
from graphrec.read import read


def joined(games, users):
    """Users choose by popularity alone, so nothing can honestly beat it.

    The two most popular games come first.
    """
    chance = random.Random(1)
    ids = [f"g{number}" for number in chance.sample(range(1000, 9000), games)]
    place = {game: chance.random() for game in ids} | {ids[0]: -2, ids[1]: -1}
    popularity = [1 / (number + 3) for number in range(games)]
    rows = [
        (f"u{user}", game)
        for user in range(users)
        for game in sorted(set(chance.choices(ids, popularity, k=6)), key=place.get)
    ]
    return pl.DataFrame(rows, ["user", "game"], orient="row"), ids[:2]


@pytest.mark.parametrize(("games", "users"), [(400, 1500), (30, 100)])
def test_one_fixed_order_is_no_order_and_the_most_reviewed_games_are_listed(
    games, users
):
    rows, bestsellers = joined(games, users)
    data = read([rows]).settle().dataset
    model = train(data)
    assert not model.memory.ordered
    lists = dict(
        rank_everyone(model, Catalogue(data.games), data.reviews, Shape(popularity=1))
    )
    for game in bestsellers:
        lacking = lists.keys() - set(rows.filter(game=game)["user"])
        assert sum(
            game in [entry.game for entry in lists[user]] for user in lacking
        ) > 0.7 * len(lacking)


def test_evaluate_does_not_reward_learning_the_order_of_a_join():
    found = graphrec.connect().evaluate(
        joined(400, 1500)[0], methods=["popular"], popularity=1
    )
    recall = {
        result.method: result.figures["all"]["recall"].value for result in found.results
    }
    assert recall["popular"] > 0.2
    assert recall["hybrid"] == pytest.approx(recall["popular"], rel=0.15)
