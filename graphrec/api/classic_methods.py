"""Lists from a classic method, fitted on the store's reviews as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.api.connection import Connection
from graphrec.api.evaluate import read_evaluation_data
from graphrec.api.fresh import fresh_places
from graphrec.api.names import match_liked_and_disliked
from graphrec.api.recommend import Taste
from graphrec.core.fresh import Lists
from graphrec.core.histories import Histories
from graphrec.core.shape import Shape, need_few
from graphrec.errors import InputError
from graphrec.graph.candidates import need_usable_filters
from graphrec.graph.users import need_user
from graphrec.methods.contract import Method
from graphrec.methods.method_ranker import MethodRanker
from graphrec.methods.registry import need_runnable, parse
from graphrec.methods.training_data import TrainingData
from graphrec.rank.rules import Rules
from graphrec.results import Ranking

# Stored models are numbered from 1.
NO_MODEL = 0
# The entries of all lists in one batch. Finding their reasons takes memory for each.
BATCH_ENTRIES = 2560
LIBRARY_COLUMNS = {"game": pl.String, "liked": pl.Float64, "hours": pl.Float64}


def recommend_by(
    connection: Connection, name: str, shape: Shape, taste: Taste
) -> Ranking:
    method = parse(name)
    user = taste.user
    need_few(taste.liked, taste.disliked, taste.keywords)
    if taste.keywords or taste.about is not None:
        raise InputError(
            f"Only the hybrid can favour a keyword or go by words. "
            f"With {name}, filter instead: --with KEYWORD"
        )
    named = _as_reviews(connection, taste.liked, taste.disliked)
    need_user(connection.database, user)
    data = _fit(connection, method, name, shape)

    # The query is a batch of one user. A named game replaces their own review of it.
    users = pl.Series([user or ""])
    stored = data.dataset.reviews.filter(pl.col("user").eq_missing(user))
    excluded = shape.excluded(user)
    if taste.library:
        owned = pl.DataFrame(taste.library.reviews, LIBRARY_COLUMNS)
        owned = owned.join(stored, on="game", how="anti", maintain_order="left")
        stored = pl.concat([stored, owned], how="diagonal")
        excluded += taste.library.namesakes
    unnamed = stored.join(named, on="game", how="anti")
    reviews = pl.concat([unnamed, named], how="diagonal")
    reviews = reviews.with_columns(user=pl.lit(users.item()))

    histories = Histories.of(reviews, users, data.catalogue.ids)
    own_shape = replace(shape, exclude=excluded)
    # Named games give the platforms only to someone who has no games.
    had = stored if len(stored) else named.filter(~pl.col("disliked"))
    had = reviews.join(had, on="game", how="semi")
    platforms_from = Histories.of(had, users, data.catalogue.ids)

    def make(shape: Shape) -> Lists:
        rules = Rules(data.catalogue, histories, users, shape, None, platforms_from)
        ranker = MethodRanker(method, rules, shape)
        lists = ranker.lists(data.batch_of(reviews, users), np.arange(1))
        return zip(users, lists, strict=True)

    fresh = fresh_places(connection.database, own_shape, connection.progress)
    ((_, games),) = fresh.lists(make, data.catalogue.listings)
    return Ranking(user, NO_MODEL, games)


def recommend_all_by(
    connection: Connection, name: str, shape: Shape
) -> Iterator[Ranking]:
    """Fit now, and make the lists as they are taken."""
    method = parse(name)
    data = _fit(connection, method, name, shape)

    def make(shape: Shape) -> Lists:
        rules = Rules(data.catalogue, data.histories, data.users, shape)
        ranker = MethodRanker(method, rules, shape)
        everyone = np.arange(len(data.users))
        for batch in data.batches(everyone, BATCH_ENTRIES // shape.top):
            lists = ranker.lists(batch, batch.rows)
            yield from zip(data.users[batch.rows], lists, strict=True)

    fresh = fresh_places(connection.database, shape, connection.progress)
    lists = fresh.lists(make, data.catalogue.listings)
    return (Ranking(user, NO_MODEL, games) for user, games in lists)


def _fit(
    connection: Connection, method: Method, name: str, shape: Shape
) -> TrainingData:
    need_usable_filters(connection.database, shape)
    stored = read_evaluation_data(connection)
    data = TrainingData(stored.dataset, stored.scale, listings=stored.listings)
    if caveat := method.caveat(data):
        connection.progress.note(caveat)
    with connection.progress.step(f"Fitting {name}"):
        need_runnable(method, name, data).fit(data)
    return data


def _as_reviews(
    connection: Connection, liked: Sequence[str], disliked: Sequence[str]
) -> pl.DataFrame:
    """Liked games as reviews with the best rating, and disliked ones with the worst."""
    good, bad = match_liked_and_disliked(connection, liked, disliked)
    rows = [(match.editions[0].game, 1.0, False) for match in good]
    rows += [(match.editions[0].game, 0.0, True) for match in bad]
    schema = {"game": pl.String, "liked": pl.Float64, "disliked": pl.Boolean}
    return pl.DataFrame(sorted(rows), schema, orient="row")
