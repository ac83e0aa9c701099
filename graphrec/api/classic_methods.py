"""Lists from a classic method, fitted on the store's reviews as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.api.connection import Connection
from graphrec.api.evaluate import read_evaluation_data
from graphrec.api.names import match_liked_and_disliked
from graphrec.core.histories import Histories
from graphrec.core.shape import Shape, need_few
from graphrec.errors import InputError
from graphrec.graph.lookup import find_keywords
from graphrec.graph.users import need_user
from graphrec.methods.contract import Method
from graphrec.methods.method_ranker import MethodRanker
from graphrec.methods.registry import need_runnable, parse
from graphrec.methods.training_data import TrainingData
from graphrec.rank.rules import Rules
from graphrec.results import Ranking

# Stored models are numbered from 1.
NO_MODEL = 0
# Finding reasons takes memory for each entry of a batch's lists.
BATCH_ENTRIES = 2560


def recommend_by(
    connection: Connection,
    name: str,
    shape: Shape,
    user: str | None,
    liked: Sequence[str],
    disliked: Sequence[str],
    keywords: Sequence[str],
) -> Ranking:
    method = parse(name)
    need_few(liked, disliked, keywords)
    if keywords:
        raise InputError(
            f"Only the hybrid can favour a keyword. With {name}, filter instead: --with KEYWORD"
        )
    named = _named_games(connection, liked, disliked)
    need_user(connection.database, user)
    data = _fit(connection, method, name, shape)

    asker = pl.Series([user or ""])
    stored = data.dataset.reviews.filter(pl.col("user").eq_missing(user)).join(
        named, on="game", how="anti"
    )
    reviews = pl.concat([stored, named], how="diagonal").with_columns(
        user=pl.lit(asker[0])
    )
    histories = Histories.of(reviews, asker, data.catalogue.ids)
    rules = Rules(
        data.catalogue, histories, asker, replace(shape, exclude=shape.excluded(user))
    )
    (games,) = MethodRanker(method, rules, shape).lists(
        data.people(reviews, asker), np.arange(1)
    )
    return Ranking(user, NO_MODEL, games)


def recommend_all_by(
    connection: Connection, name: str, shape: Shape
) -> Iterator[Ranking]:
    """Fit now, and make the lists as they are taken."""
    method = parse(name)
    data = _fit(connection, method, name, shape)
    lister = MethodRanker(
        method, Rules(data.catalogue, data.histories, data.users, shape), shape
    )
    return (
        Ranking(user, NO_MODEL, games)
        for people in data.batches(
            np.arange(len(data.users)), BATCH_ENTRIES // shape.top
        )
        for user, games in zip(
            data.users[people.rows], lister.lists(people, people.rows), strict=True
        )
    )


def _fit(
    connection: Connection, method: Method, name: str, shape: Shape
) -> TrainingData:
    find_keywords(connection.database, shape.keywords)
    material = read_evaluation_data(connection)
    data = TrainingData(material.dataset, material.scale, listings=material.listings)
    with connection.progress.step(f"Fitting {name}"):
        need_runnable(method, name, data).fit(data)
    return data


def _named_games(
    connection: Connection, liked: Sequence[str], disliked: Sequence[str]
) -> pl.DataFrame:
    """The games as reviews, with the best and the worst rating."""
    good, shunned = (
        [named.editions[0].game for named in side]
        for side in match_liked_and_disliked(connection, liked, disliked)
    )
    rows = [
        (game, float(game not in shunned), game in shunned)
        for game in sorted(good + shunned)
    ]
    return pl.DataFrame(
        rows,
        {"game": pl.String, "liked": pl.Float64, "shunned": pl.Boolean},
        orient="row",
    )
