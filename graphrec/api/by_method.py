"""Lists from a classic method, fitted on the store's reviews as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.api.asking import named_sides
from graphrec.api.connection import Connection
from graphrec.errors import InputError
from graphrec.evaluate.material import Material
from graphrec.graph.data import read_dataset, read_listings
from graphrec.graph.finding import find_keywords
from graphrec.graph.ranking import need_user
from graphrec.graph.state import read_state
from graphrec.learn.histories import Histories
from graphrec.learn.rules import Rules
from graphrec.methods.contract import Method
from graphrec.methods.data import Data
from graphrec.methods.lists import Lister
from graphrec.methods.names import need_runnable, parse
from graphrec.results import Ranking
from graphrec.scale import Scale
from graphrec.shape import Shape, need_few

# Stored models are numbered from 1.
NO_MODEL = 0
# Finding reasons takes memory for each entry of a batch's lists.
BATCH_ENTRIES = 2560


def read_material(connection: Connection) -> Material:
    database = connection.database
    state = read_state(database)
    state.need_reviews()
    with connection.progress.step("Reading the store"):
        dataset, listings = read_dataset(database), read_listings(database)
    source = "the store" if state.sample is None else "the sample (simulated players)"
    return Material(source, dataset, listings, Scale(state.scale) if state.scale else None)


def recommend_by(
    connection: Connection,
    name: str,
    user: str | None,
    liked: Sequence[str],
    disliked: Sequence[str],
    keywords: Sequence[str],
    shape: Shape,
) -> Ranking:
    method = parse(name)
    need_few(liked=liked, disliked=disliked, keywords=keywords)
    if keywords:
        raise InputError(f"Only the hybrid can favour a keyword. With {name}, filter instead: --with KEYWORD")
    named = _named_games(connection, liked, disliked)
    need_user(connection.database, user)
    data = _fit(connection, method, name, shape)

    asker = pl.Series([user or ""])
    stored = data.dataset.reviews.filter(pl.col("user").eq_missing(user)).join(named, on="game", how="anti")
    reviews = pl.concat([stored, named], how="diagonal").with_columns(user=pl.lit(asker[0]))
    histories = Histories.of(reviews, asker, data.catalogue.ids)
    rules = Rules(data.catalogue, histories, asker, replace(shape, exclude=shape.excluded(user)))
    (games,) = Lister(method, rules, shape).lists(data.people(reviews, asker), np.arange(1))
    return Ranking(user, NO_MODEL, games)


def recommend_all_by(connection: Connection, name: str, shape: Shape) -> Iterator[Ranking]:
    """Fit now, and make the lists as they are taken."""
    method = parse(name)
    data = _fit(connection, method, name, shape)
    lister = Lister(method, Rules(data.catalogue, data.histories, data.users, shape), shape)
    return (
        Ranking(user, NO_MODEL, games)
        for people in data.batches(np.arange(len(data.users)), BATCH_ENTRIES // shape.top)
        for user, games in zip(data.users[people.rows], lister.lists(people, people.rows), strict=True)
    )


def _fit(connection: Connection, method: Method, name: str, shape: Shape) -> Data:
    find_keywords(connection.database, shape.keywords)
    material = read_material(connection)
    data = Data(material.dataset, material.scale, listings=material.listings)
    with connection.progress.step(f"Fitting {name}"):
        need_runnable(method, name, data).fit(data)
    return data


def _named_games(connection: Connection, liked: Sequence[str], disliked: Sequence[str]) -> pl.DataFrame:
    """The games as reviews, with the best and the worst rating."""
    good, shunned = ([named.editions[0].game for named in side] for side in named_sides(connection, liked, disliked))
    rows = [(game, float(game not in shunned), game in shunned) for game in sorted(good + shunned)]
    return pl.DataFrame(rows, {"game": pl.String, "liked": pl.Float64, "shunned": pl.Boolean}, orient="row")
