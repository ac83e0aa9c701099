"""A list for every user, or for every game."""

from collections.abc import Iterator

import polars as pl

from graphrec.api.asking import SIMILAR_POPULARITY
from graphrec.dataset import REVIEWS, Dataset
from graphrec.graph.data import read_dataset, read_games, read_listings
from graphrec.graph.database import Database
from graphrec.graph.embeddings import read_model
from graphrec.graph.finding import find_keywords
from graphrec.graph.models import stored_models
from graphrec.graph.state import read_state
from graphrec.learn.everyone import rank_everyone
from graphrec.progress import Progress
from graphrec.results import Ranking
from graphrec.shape import Shape


def rank_all(database: Database, shape: Shape, of_games: bool, progress: Progress) -> Iterator[Ranking]:
    """Read the store now, and make the lists as they are taken. With `of_games`, each game stands in for a user."""
    active = read_state(database).need_model()
    find_keywords(database, shape.keywords)
    with progress.step("Reading the store"):
        model = read_model(database, stored_models(database)[active])
        dataset = _one_fan_each(read_games(database)) if of_games else read_dataset(database)
        listings = read_listings(database)
    lists = rank_everyone(model, dataset, listings, shape, SIMILAR_POPULARITY if of_games else 1.0)
    return (Ranking(user, active, games) for user, games in lists)


def _one_fan_each(games: pl.DataFrame) -> Dataset:
    return Dataset(pl.concat([REVIEWS.to_frame(), games.select(user="id", game="id")], how="diagonal"), games)
