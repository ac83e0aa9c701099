"""From sources to a trained store."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from graphrec.api.connection import Connection
from graphrec.api.inputs import Input
from graphrec.api.locks import changing_data, job
from graphrec.api.sample import SAMPLE, is_untouched_sample
from graphrec.api.skipped_rows import keep_skipped, purge_skipped
from graphrec.core.dataset import Dataset
from graphrec.core.merge import difference_from_nothing
from graphrec.core.scale import Scale
from graphrec.errors import InputError, StoreError
from graphrec.graph.forgetting import read_forgotten, without_forgotten
from graphrec.graph.models import stored_models
from graphrec.graph.state import PART_OF_SAMPLE, State, read_state, update_state
from graphrec.graph.tables import read_listings, write_dataset
from graphrec.read import Intake, Reading
from graphrec.results import Account, Changes


@dataclass(frozen=True)
class Request:
    given: Input
    replace: bool = False
    train: bool = True
    force: bool = False
    dry_run: bool = False
    is_sample: bool = False

    @property
    def label(self) -> str:
        what = "the sample" if self.is_sample else self.given.name
        return f"{'replacing load' if self.replace else 'load'} of {what}"


def load(
    connection: Connection, request: Request, written: Callable[[Account], None]
) -> Account:
    progress = connection.progress
    reading = request.given.read(progress)
    if request.dry_run:
        intake = reading.settle()
        dataset = request.given.chosen_part(intake)
        written(
            summary := _summary(
                connection, intake, dataset, difference_from_nothing(dataset).changes
            )
        )
        return summary
    database = connection.database
    progress.note(
        f"Writing to {connection.server.home if connection.server else database.uri}"
    )
    with job(database) as confirm:
        with changing_data(database):
            summary = _write(connection, request, reading)
        written(summary)
        return (
            _train(connection, request, summary, confirm) if request.train else summary
        )


def load_sample(connection: Connection) -> None:
    state = read_state(connection.database)
    if state.sample is None or state.unfinished or state.model is None:
        load(connection, Request(Input(SAMPLE), is_sample=True), lambda summary: None)


def _write(connection: Connection, request: Request, reading: Reading) -> Account:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    untouched_sample = not request.is_sample and is_untouched_sample(database, state)
    afresh = _starts_afresh(state, request, untouched_sample)
    if afresh:
        intake = reading.settle()
    else:
        intake = reading.settle(
            Scale(state.scale) if state.scale else None, lambda: _titles(connection)
        )
    dataset = request.given.chosen_part(intake)
    if afresh:
        if state.reviews and state.sample is None and dataset.reviews.is_empty():
            raise InputError(
                f"There are no reviews in {request.given.name}, so the store is not replaced."
            )
        from graphrec.api.backup import (
            clear_store,  # It brings in scipy, which most loads can do without.
        )

        if state.sample is not None:
            progress.note("Replacing the sample with your data.")
        clear_store(connection, request.label, untouched_sample)
    elif state.unfinished and state.unfinished != request.label:
        progress.note(
            f"An earlier {state.unfinished} was interrupted. Run it again unless this load covers it."
        )
    sample = PART_OF_SAMPLE if request.is_sample else None
    update_state(
        database,
        unfinished=request.label,
        clearing=None,
        sample=sample,
        scale=intake.scale and intake.scale.value,
    )
    forgotten = read_forgotten(database)
    welcome = without_forgotten(dataset.reviews, forgotten)
    changes = write_dataset(database, replace(dataset, reviews=welcome), progress)
    changes = replace(changes, forgotten=len(dataset.reviews) - len(welcome))
    update_state(
        database,
        unfinished=None,
        sample=read_state(database).changes if request.is_sample else None,
    )
    purge_skipped(connection, forgotten["hash"])
    return _summary(connection, intake, dataset, changes)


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
            "This store holds the sample, with changes of yours. Add --replace to load in its place."
        )
    if state.clearing:
        raise StoreError(
            f"A {state.unfinished} was interrupted and left a mix. Run it again, or add --replace."
        )
    return False


def _summary(
    connection: Connection, intake: Intake, dataset: Dataset, changes: Changes
) -> Account:
    for note in intake.notes:
        connection.progress.note(note)
    outside_core = len(intake.dataset.reviews) - len(dataset.reviews)
    return Account(
        intake.files,
        changes,
        outside_core,
        keep_skipped(connection, intake.skipped, intake.files),
    )


def _train(
    connection: Connection,
    request: Request,
    summary: Account,
    confirm: Callable[[], None],
) -> Account:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    if not state.reviews:
        progress.note("There are no reviews to train on yet.")
        return summary
    if state.model is not None and not state.training:
        # After a rollback, the model of this very data is not the active one.
        for number, stored in stored_models(database).items():
            if (
                stored["trained"] is not None
                and stored["review_changes"] + stored["game_changes"] == state.changes
            ):
                active = "it" if number == state.model else f"model {state.model}"
                progress.note(
                    f"Nothing has changed since model {number} was trained, so {active} stays on."
                )
                return summary

    from graphrec.api.train import train_store

    return replace(
        summary, model=train_store(database, confirm, request.force, progress)
    )
