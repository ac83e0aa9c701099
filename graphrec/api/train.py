"""Learning a model from the store and switching it on."""

import math
from collections.abc import Callable

from graphrec.api.communities import follow_model
from graphrec.api.locks import job
from graphrec.errors import WorseModelError
from graphrec.graph.database import Database
from graphrec.graph.embeddings import write_model
from graphrec.graph.models import describe, model_ids, remove_models, stored_models
from graphrec.graph.ranking import warm_up
from graphrec.graph.state import read_state, update_state
from graphrec.graph.tables import read_dataset
from graphrec.learn.training import train
from graphrec.progress import Progress
from graphrec.results import HeldOut, ModelInfo
from graphrec.system import clock


def train_now(database: Database, force: bool, progress: Progress) -> ModelInfo:
    read_state(database).need_reviews()
    with job(database) as confirm:
        return train_store(database, confirm, force, progress)


def train_store(
    database: Database, confirm: Callable[[], None], force: bool, progress: Progress
) -> ModelInfo:
    """The caller holds the job, and `confirm` checks that. The old model answers until the new one is whole."""
    state = read_state(database)
    state.need_reviews()
    update_state(database, training=True)
    with progress.step("Reading the store"):
        dataset = read_dataset(database)
    model = train(dataset, progress)
    if (
        state.model is not None
        and not force
        and (scores := model.held_out)
        and is_clearly_worse(scores)
    ):
        update_state(database, training=None)
        raise WorseModelError(
            f"The new model's held-out Recall@10 is {scores.recall:.3f}, clearly below popularity's "
            f"{scores.popular_recall:.3f}, so model {state.model} stays on. Check the latest data, or run "
            "`graphrec train --force`."
        )
    number = max([state.models, *model_ids(database)]) + 1
    tallies = {
        "review_changes": state.review_changes,
        "game_changes": state.game_changes,
    }
    write_model(
        database, model, {"id": number, "trained": clock.now(), **tallies}, progress
    )
    confirm()
    update_state(database, model=number, previous=state.model)
    with progress.step("Tidying up"):
        remove_models(database, number, state.model)
        follow_model(database, progress, model, dataset.games)
        update_state(database, training=None)
        warm_up(
            database,
            dataset.reviews["user"].sample(20, with_replacement=True).to_list(),
        )
    return describe(stored_models(database)[number], number)


def is_clearly_worse(scores: HeldOut) -> bool:
    """By more than two standard errors of the difference."""
    variance = (
        sum(recall * (1 - recall) for recall in (scores.recall, scores.popular_recall))
        / scores.users
    )
    return scores.popular_recall - scores.recall > 2 * math.sqrt(variance)
