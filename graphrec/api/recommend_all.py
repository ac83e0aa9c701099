"""A list for every user, or for every game."""

from collections.abc import Iterator

import polars as pl

from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import REVIEWS, Dataset
from graphrec.core.model import Model
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.graph.database import Database
from graphrec.graph.embeddings import read_model
from graphrec.graph.lookup import find_keywords
from graphrec.graph.models import stored_models
from graphrec.graph.state import read_state
from graphrec.graph.tables import read_dataset, read_games, read_listings
from graphrec.progress import Progress
from graphrec.rank.all_users import rank_everyone
from graphrec.results import Ranking, Recommendation


def rank_all(
    database: Database, shape: Shape, of_games: bool, progress: Progress
) -> Iterator[Ranking]:
    """Read the store now, and make the lists as they are taken. With `of_games`, each game stands in for a user."""
    active = read_state(database).need_model()
    find_keywords(database, shape.keywords)
    with progress.step("Reading the store"):
        model = read_model(database, stored_models(database)[active])
        dataset = (
            Dataset(games=read_games(database)) if of_games else read_dataset(database)
        )
        catalogue = Catalogue(dataset.games, read_listings(database))
    lists = (
        _similar_to_each(model, catalogue, shape)
        if of_games
        else rank_everyone(model, catalogue, dataset.reviews, shape)
    )
    return (Ranking(user, active, games) for user, games in lists)


def _similar_to_each(
    model: Model, catalogue: Catalogue, shape: Shape
) -> Iterator[tuple[str, list[Recommendation]]]:
    """Each game is the one review of a user of its own. Each kind is asked about in its own way."""
    add_on = catalogue.ids.is_in(
        pl.Series(model.games).filter(model.add_on).implode()
    ).to_numpy()
    fans = pl.DataFrame(
        {"user": catalogue.ids, "game": catalogue.ids, "kind": catalogue.kinds(add_on)}
    )
    for kind in Kind:
        reviews = pl.concat(
            [REVIEWS.to_frame(), fans.filter(kind=kind.value).drop("kind")],
            how="diagonal",
        )
        if len(reviews):
            yield from rank_everyone(
                model, catalogue, reviews, shape.for_similar(kind.value)
            )
