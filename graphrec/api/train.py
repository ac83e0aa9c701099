"""Learning a model from the store and switching it on."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import polars as pl

from graphrec.api.communities import follow_model
from graphrec.api.locks import job
from graphrec.backup.snapshot import Stamp
from graphrec.core.model import Model
from graphrec.errors import WorseModelError
from graphrec.graph.database import Database
from graphrec.graph.model_writer import write_model
from graphrec.graph.models import describe, model_ids, remove_models, stored_models
from graphrec.graph.ranking import warm_up
from graphrec.graph.review_reader import read_dataset
from graphrec.graph.state import read_state, update_state
from graphrec.graph.table_reader import read_listings
from graphrec.graph.users import some_users
from graphrec.progress import Progress
from graphrec.results import HeldOut, ModelInfo
from graphrec.system import clock

# How many users' lists are made after a training, so that the first real one is fast.
WARM_UP_USERS = 20


def train_now(database: Database, force: bool, progress: Progress) -> ModelInfo:
    read_state(database).need_reviews()
    with job(database) as check_lock:
        return train_store(database, check_lock, force, progress)


def train_store(
    database: Database, check_lock: Callable[[], None], force: bool, progress: Progress
) -> ModelInfo:
    """Train a model and switch to it. The old one answers until the new one is whole.

    The caller holds the `job` lock, and `check_lock` raises if that has been lost.
    """
    state = read_state(database)
    state.need_reviews()
    update_state(database, training=True)
    model, games = _learn(database, progress)
    scores = model.held_out
    if state.model is not None and not force and scores and is_clearly_worse(scores):
        update_state(database, training=None)
        raise WorseModelError(
            f"The new model's held-out Recall@10 is {scores.recall:.3f}, clearly below "
            f"popularity's {scores.popular_recall:.3f}, so model {state.model} stays "
            "on. Check the latest data, or run `graphrec train --force`."
        )
    number = max([state.models, *model_ids(database)]) + 1
    stamp = Stamp(
        id=number,
        trained=clock.now(),
        review_changes=state.review_changes,
        game_changes=state.game_changes,
    )
    write_model(database, model, stamp, progress)
    check_lock()
    update_state(database, model=number, previous=state.model)
    with progress.step("Tidying up"):
        remove_models(database, number, state.model)
        follow_model(database, progress, model, games)
        update_state(database, training=None)
        warm_up(database, some_users(database, WARM_UP_USERS))
    return describe(stored_models(database)[number], number)


def _learn(database: Database, progress: Progress) -> tuple[Model, pl.DataFrame]:
    """A model of the store, and the games that it was trained on."""
    with ThreadPoolExecutor(1) as ahead:
        # Importing gensim and scikit-learn takes as long as reading a mid-sized store.
        ahead.submit(import_module, "graphrec.learn.training")
        dataset = read_dataset(database, progress)
        listings = _listings(database)

    from graphrec.learn.training import Training
    from graphrec.learn.validation import ValidationSplit

    with progress.step("Holding out reviews"):
        split = ValidationSplit(dataset, listings)
    del dataset  # The split has the reviews in a third of the memory.
    return Training(split, progress).model(), split.catalogue.games


def _listings(database: Database) -> pl.DataFrame | None:
    """The stored ones, unless an interrupted load has left them out of date."""
    if read_state(database).regrouping:
        return None
    # A game that is hidden today may be shown tomorrow, so hiding changes no model.
    return read_listings(database).with_columns(hidden=False)


def is_clearly_worse(scores: HeldOut) -> bool:
    """Whether popularity's recall is over two standard errors above the model's."""
    recalls = scores.recall, scores.popular_recall
    variance = sum(recall * (1 - recall) for recall in recalls) / scores.users
    return scores.popular_recall - scores.recall > 2 * math.sqrt(variance)
