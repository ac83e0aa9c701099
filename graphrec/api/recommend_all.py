"""A list for every user, or for every game."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl

from graphrec.api.fresh import fresh_places
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import REVIEWS, Dataset
from graphrec.core.model import Model
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.graph.candidates import need_usable_filters
from graphrec.graph.database import Database
from graphrec.graph.model_reader import read_model
from graphrec.graph.review_reader import read_dataset
from graphrec.graph.state import read_state
from graphrec.graph.table_reader import read_games, read_listings
from graphrec.progress import Progress
from graphrec.rank.all_users import rank_everyone
from graphrec.results import Ranking, Rankings, Recommendation


def rank_all(
    database: Database, shape: Shape, of_games: bool, progress: Progress
) -> Rankings:
    """Read the store now, and make the lists as they are taken.

    With `of_games`, there is a list of similar games for each game.
    """
    state = read_state(database)
    active = state.need_model()
    need_usable_filters(database, shape)
    # Reading reviews is mostly the server's work, and reading a model mostly ours.
    with ThreadPoolExecutor(1) as ahead:
        reading_model = ahead.submit(read_model, database, active)
        if of_games:
            dataset = Dataset(games=read_games(database))
        else:
            dataset = read_dataset(database, progress)
        catalogue = Catalogue(dataset.games, read_listings(database))
        model = reading_model.result()
    if of_games:
        make = partial(_similar_to_each, model, catalogue)
    else:
        make = partial(rank_everyone, model, catalogue, dataset.reviews)
    lists = fresh_places(database, shape, progress).lists(make, catalogue.listings)
    rankings = (Ranking(user, active, games) for user, games in lists)
    return Rankings(rankings, state.games if of_games else state.users)


def _similar_to_each(
    model: Model, catalogue: Catalogue, shape: Shape
) -> Iterator[tuple[str, list[Recommendation]]]:
    """For each game, the list of a made-up user who has only that game, and its id."""
    learned_add_ons = pl.Series(model.games).filter(model.add_on)
    is_add_on = catalogue.ids.is_in(learned_add_ons.implode()).to_numpy()
    fans = pl.DataFrame({"user": catalogue.ids, "game": catalogue.ids})
    kinds = catalogue.kinds(is_add_on)
    # The shape of a list depends on the kind of product that it is for.
    for kind in Kind:
        fans_of_kind = fans.filter(kinds == kind.value)
        if fans_of_kind.is_empty():
            continue
        reviews = pl.concat([REVIEWS.to_frame(), fans_of_kind], how="diagonal")
        yield from rank_everyone(
            model, catalogue, reviews, shape.for_similar(kind.value)
        )
