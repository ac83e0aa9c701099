import numpy as np
import polars as pl
import pytest

from graphrec.core.shape import Shape
from graphrec.evaluate.evaluation_data import as_stored
from graphrec.methods.method_ranker import MethodRanker
from graphrec.methods.registry import need_runnable, parse
from graphrec.methods.training_data import TrainingData
from graphrec.options import ReadOptions
from graphrec.rank.rules import Rules
from graphrec.read import read


class World:
    """Reviews are {user: "game:rating ..."}, and keywords {game: "one|other"}."""

    def __init__(self, reviews, keywords=None, titles=None, scale=None, hidden=()):
        rows = [
            (user, *entry.partition(":")[::2])
            for user, history in reviews.items()
            for entry in history.split()
        ]
        log = pl.DataFrame(rows, ["user", "game", "rating"], orient="row")
        sources = [log if any(log["rating"]) else log.drop("rating")]
        for column, values in (("keywords", keywords), ("title", titles)):
            sources += (
                [pl.DataFrame({"game": list(values), column: list(values.values())})]
                if values
                else []
            )
        settled = read(sources, ReadOptions(scale=scale)).settle()
        material = as_stored("a test", settled.dataset, settled.scale)
        listings = material.listings.with_columns(
            hidden=pl.col("id").is_in(list(hidden))
        )
        self.data = TrainingData(material.dataset, material.scale, listings=listings)

    def fit(self, name):
        method = need_runnable(parse(name), name, self.data)
        method.fit(self.data)
        return method

    def person(self, user):
        return self.data.everyone[np.array([self.data.users.index_of(user)])]

    def by_game(self, row):
        return dict(zip(self.data.catalogue.ids, row.tolist(), strict=True))

    def scores(self, name, user):
        return self.by_game(sum(self.fit(name).parts(self.person(user)).values())[0])

    def predicted(self, name, user):
        return self.by_game(self.fit(name).predict(self.person(user))[0])

    def lists(self, method, **options):
        data, shape = self.data, Shape.of(**options)
        rules = Rules(data.catalogue, data.histories, data.users, shape)
        lister = MethodRanker(
            self.fit(method) if isinstance(method, str) else method, rules, shape
        )
        return dict(
            zip(
                data.users, lister.lists(data.everyone, data.everyone.rows), strict=True
            )
        )


@pytest.fixture(scope="session")
def world():
    return World
