"""A load: reading sources, writing them to the store, and training."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from graphrec.api.bulk_import import importer_for
from graphrec.api.capacity import need_disk, need_memory_to_train
from graphrec.api.connection import Connection
from graphrec.api.inputs import Input
from graphrec.api.locks import changing_data, job
from graphrec.api.sample import SAMPLE, is_untouched_sample
from graphrec.api.skipped_rows import keep_skipped, purge_skipped
from graphrec.core.dataset import Dataset
from graphrec.core.difference import changes_to_empty_store
from graphrec.core.scale import Scale
from graphrec.core.stock import notes_on_stock
from graphrec.errors import InputError, StoreError
from graphrec.graph.database import Database
from graphrec.graph.forgetting import read_forgotten, without_forgotten
from graphrec.graph.models import stored_models
from graphrec.graph.state import PART_OF_SAMPLE, State, read_state, update_state
from graphrec.graph.table_reader import read_listings
from graphrec.graph.table_writer import write_dataset
from graphrec.read import Reading, SettledReading
from graphrec.results import Account, Changes


@dataclass(frozen=True)
class Request:
    """What to load, and the options of `Store.load`."""

    given: Input
    replace: bool = False
    train: bool = True
    force: bool = False
    dry_run: bool = False
    is_sample: bool = False

    @property
    def label(self) -> str:
        """What messages call this load, if it is interrupted."""
        what = "the sample" if self.is_sample else self.given.name
        return f"{'replacing load' if self.replace else 'load'} of {what}"


def load(
    connection: Connection, request: Request, before_training: Callable[[Account], None]
) -> Account:
    progress = connection.progress
    reading = request.given.read(progress)
    if request.dry_run:
        settled = reading.settle()
        dataset = request.given.chosen_part(settled)
        changes = changes_to_empty_store(dataset)
        summary = _summary(connection, settled, dataset, changes)
        before_training(summary)
        return summary

    database = connection.database
    place = connection.server.home if connection.server else database.uri
    progress.note(f"Writing to {place}")
    with job(database) as check_lock:
        with changing_data(database):
            summary = _write(connection, request, reading)
        del reading  # Training needs its memory.
        before_training(summary)
        if request.train:
            summary = _train(connection, request, summary, check_lock)
    return summary


def load_sample(connection: Connection) -> None:
    """Load the sample, unless it is already there and trained."""
    state = read_state(connection.database)
    if state.sample is None or state.unfinished or state.model is None:
        load(connection, Request(Input(SAMPLE), is_sample=True), lambda summary: None)


def _write(connection: Connection, request: Request, reading: Reading) -> Account:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    untouched_sample = not request.is_sample and is_untouched_sample(database, state)
    afresh = _starts_afresh(state, request, untouched_sample)
    if afresh:
        settled = reading.settle()
    else:
        scale = Scale(state.scale) if state.scale else None
        settled = reading.settle(scale, lambda: _titles(connection))
    dataset = request.given.chosen_part(settled)
    # Which of them the store already has is not known yet, so these are lower bounds.
    kept = 0 if afresh else state.reviews
    need_disk(connection, len(dataset.reviews) - kept)
    if request.train:
        need_memory_to_train(connection, max(len(dataset.reviews), kept))
    if afresh:
        _clear(connection, request, state, dataset, untouched_sample)
    elif state.unfinished and state.unfinished != request.label:
        progress.note(
            f"An earlier {state.unfinished} was interrupted. "
            "Run it again unless this load covers it."
        )
    changes = _merge(connection, request, dataset, settled.scale)
    return _summary(connection, settled, dataset, changes)


def _clear(
    connection: Connection,
    request: Request,
    state: State,
    replacement: Dataset,
    untouched_sample: bool,
) -> None:
    # Imported only here, as it brings in scipy, which most loads can do without.
    from graphrec.api.backup import clear_store

    if state.sample is not None:
        connection.progress.note("Replacing the sample with your data.")
    elif state.reviews and replacement.reviews.is_empty():
        raise InputError(
            f"There are no reviews in {request.given.name}, "
            "so the store is not replaced."
        )
    clear_store(connection, request.label, untouched_sample=untouched_sample)


def _merge(
    connection: Connection, request: Request, dataset: Dataset, scale: Scale | None
) -> Changes:
    """Write the dataset, with the store marked as unfinished until that is done."""
    database = connection.database
    update_state(
        database,
        unfinished=request.label,
        clearing=None,
        sample=PART_OF_SAMPLE if request.is_sample else None,
        scale=scale.value if scale else None,
    )
    forgotten = read_forgotten(database)
    allowed = replace(dataset, reviews=without_forgotten(dataset.reviews, forgotten))
    changes = write_dataset(
        database, allowed, connection.progress, importer_for(connection)
    )
    sample = read_state(database).changes if request.is_sample else None
    update_state(database, unfinished=None, sample=sample)
    purge_skipped(connection, forgotten["hash"])
    return replace(changes, forgotten=len(dataset.reviews) - len(allowed.reviews))


def _titles(connection: Connection) -> pl.DataFrame:
    return read_listings(connection.database).select("id", "title")


def _starts_afresh(state: State, request: Request, untouched_sample: bool) -> bool:
    """Whether the store is cleared first. Sample and real data never mix."""
    if request.is_sample:
        if state.sample is None and not state.is_empty:
            raise StoreError(
                "This store holds your own data, so the sample stays out of it. "
                "Try the sample in a store of its own: graphrec demo --home FOLDER"
            )
        return False
    if request.replace or untouched_sample:
        return not state.is_empty or state.clearing
    if state.sample is not None:
        raise StoreError(
            "This store holds the sample, with changes of yours. "
            "Add --replace to load in its place."
        )
    if state.clearing:
        raise StoreError(
            f"A {state.unfinished} was interrupted and left a mix. "
            "Run it again, or add --replace."
        )
    return False


def _summary(
    connection: Connection, settled: SettledReading, dataset: Dataset, changes: Changes
) -> Account:
    for note in (*settled.notes, *notes_on_stock(dataset.games["stock"].drop_nulls())):
        connection.progress.note(note)
    outside_core = len(settled.dataset.reviews) - len(dataset.reviews)
    skipped_file = keep_skipped(connection, settled.skipped, settled.files)
    return Account(settled.files, changes, outside_core, skipped_file)


def _train(
    connection: Connection,
    request: Request,
    summary: Account,
    check_lock: Callable[[], None],
) -> Account:
    """The summary with a new model, unless there is nothing new to learn from."""
    database, progress = connection.database, connection.progress
    state = read_state(database)
    if not state.reviews:
        progress.note("There are no reviews to train on yet.")
        return summary
    number = _model_of_this_data(database, state)
    if number is not None:
        active = "it" if number == state.model else f"model {state.model}"
        progress.note(
            f"Nothing has changed since model {number} was trained, "
            f"so {active} stays on."
        )
        return summary

    from graphrec.api.train import train_store

    model = train_store(database, check_lock, request.force, progress)
    return replace(summary, model=model)


def _model_of_this_data(database: Database, state: State) -> int | None:
    """A model trained on the data as it is now. After a rollback, it is not active."""
    if state.model is None or state.training:
        return None
    for number, stored in stored_models(database).items():
        if stored["review_changes"] + stored["game_changes"] == state.changes:
            return number
    return None
