"""From sources to a trained store."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

import polars as pl

from graphrec.api.connection import Connection
from graphrec.api.jobs import changing_data, job
from graphrec.api.reading import Input
from graphrec.dataset import Dataset
from graphrec.errors import InputError, StoreError
from graphrec.folders import dated_file, delete_older
from graphrec.graph.data import read_listings, write_dataset
from graphrec.graph.models import stored_models
from graphrec.graph.state import State, read_state, update_state
from graphrec.merge import difference_from_nothing
from graphrec.read import Intake, Reading
from graphrec.results import Account, Changes
from graphrec.scale import Scale
from graphrec.text import cell

SAMPLE = [Path(str(resources.files("graphrec.data") / name)) for name in ("reviews.csv.gz", "games.csv")]
SKIPPED_FILES_KEPT = 10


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


def load(connection: Connection, request: Request, written: Callable[[Account], None]) -> Account:
    progress = connection.progress
    reading = request.given.read(progress)
    if request.dry_run:
        intake = reading.settle()
        dataset = request.given.chosen_part(intake)
        written(account := _account(connection, intake, dataset, difference_from_nothing(dataset).changes))
        return account
    database = connection.database
    progress.note(f"Writing to {connection.server.home if connection.server else database.uri}")
    with job(database) as confirm:
        with changing_data(database):
            account = _write(connection, request, reading)
        written(account)
        return _train(connection, request, account, confirm) if request.train else account


def _write(connection: Connection, request: Request, reading: Reading) -> Account:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    afresh = _starts_afresh(state, request)
    if afresh:
        intake = reading.settle()
    else:
        intake = reading.settle(Scale(state.scale) if state.scale else None, lambda: _titles(connection))
    dataset = request.given.chosen_part(intake)
    if afresh:
        if state.reviews and state.sample is None and dataset.reviews.is_empty():
            raise InputError(f"There are no reviews in {request.given.name}, so the store is not replaced.")
        _clear(connection, state, request.label)
    elif state.unfinished and state.unfinished != request.label:
        progress.note(f"An earlier {state.unfinished} was interrupted. Run it again unless this load covers it.")
    sample = -1 if request.is_sample else None
    update_state(
        database, unfinished=request.label, clearing=None, sample=sample, scale=intake.scale and intake.scale.value
    )
    changes = write_dataset(database, dataset, progress)
    update_state(database, unfinished=None, sample=read_state(database).changes if request.is_sample else None)
    return _account(connection, intake, dataset, changes)


def _titles(connection: Connection) -> pl.DataFrame:
    return read_listings(connection.database).select("id", "title")


def _starts_afresh(state: State, request: Request) -> bool:
    """Whether the store is cleared first. Sample and real data never mix."""
    if request.is_sample:
        if state.sample is None and not state.is_empty:
            raise StoreError(
                "This store holds your own data, so the sample stays out of it. "
                "Try the sample in a store of its own: graphrec demo --home FOLDER"
            )
        return False
    if request.replace or state.is_untouched_sample:
        return not state.is_empty or state.clearing
    if state.sample is not None:
        raise StoreError("This store holds the sample, with changes of yours. Add --replace to load in its place.")
    if state.clearing:
        raise StoreError(f"A {state.unfinished} was interrupted and left a mix. Run it again, or add --replace.")
    return False


def _clear(connection: Connection, state: State, label: str) -> None:
    from graphrec.api.backups import keep_backup
    from graphrec.graph.snapshots import clear

    keep_backup(connection, state)
    if state.sample is not None:
        connection.progress.note("Replacing the sample with your data.")
    with connection.progress.step("Clearing the store"):
        clear(connection.database, label, everything=state.sample is not None)


def _account(connection: Connection, intake: Intake, dataset: Dataset, changes: Changes) -> Account:
    for note in intake.notes:
        connection.progress.note(note)
    outside_core = len(intake.dataset.reviews) - len(dataset.reviews)
    return Account(intake.files, changes, outside_core, _keep_skipped(connection, intake.skipped))


def _keep_skipped(connection: Connection, skipped: pl.DataFrame) -> Path | None:
    if skipped.is_empty():
        return None
    path = dated_file(connection.folder("skipped"), ".csv")
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([cell(value) if isinstance(value, str) else value for value in row] for row in skipped.iter_rows())
        csv.writer(file).writerows([skipped.columns, *rows])
    delete_older(path, SKIPPED_FILES_KEPT)
    return path


def _train(connection: Connection, request: Request, account: Account, confirm: Callable[[], None]) -> Account:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    if not state.reviews:
        progress.note("There are no reviews to train on yet.")
        return account
    if state.model is not None and not state.training:
        stored = stored_models(database)[state.model]
        if stored["review_changes"] + stored["game_changes"] == state.changes:
            progress.note(f"Nothing has changed since model {state.model} was trained, so it stays on.")
            return account

    from graphrec.api.training import train_store

    return replace(account, model=train_store(database, confirm, request.force, progress))
