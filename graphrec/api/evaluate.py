"""Comparing methods, on the store or on files."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import polars as pl

from graphrec.api.capacity import one_in_to_evaluate
from graphrec.api.connection import Connection
from graphrec.api.evaluation_inputs import (
    SharedOptions,
    Table,
)
from graphrec.api.inputs import Input
from graphrec.core.dataset import Dataset
from graphrec.core.scale import Scale
from graphrec.core.titles.listings import listings_of
from graphrec.errors import InputError
from graphrec.evaluate.comparison import evaluate
from graphrec.evaluate.evaluation_data import EvaluationData, as_stored
from graphrec.evaluate.given_lists import read_lists
from graphrec.evaluate.list_columns import Known
from graphrec.evaluate.plan import Plan
from graphrec.evaluate.planned_split import as_milliseconds
from graphrec.evaluate.split_folder import (
    GAMES,
    HIDDEN,
    TEST,
    TRAIN,
    files_of,
    unescaped,
)
from graphrec.evaluation import Evaluation
from graphrec.graph.review_reader import read_dataset
from graphrec.graph.state import read_state
from graphrec.graph.table_reader import read_listings
from graphrec.progress import Progress
from graphrec.read import SettledReading, read_among
from graphrec.system.text import counted


@dataclass(frozen=True)
class Request:
    """All that an evaluation reads."""

    # If it is empty, the data is the store's.
    data: Input
    held_out: Table | None
    lists: dict[str, Table]


def evaluate_request(
    connection: Connection, request: Request, plan: Plan
) -> Evaluation:
    progress = connection.progress
    options = SharedOptions(request.data, request.held_out, request.lists)
    held_out = request.held_out
    if isinstance(held_out, Path) and held_out.is_dir():
        data = _read_split_folder(held_out, request.data, options, progress)
    else:
        others = [] if held_out is None else [held_out]
        data = _read_data(connection, options.for_data(request.data.sources, others))
        if held_out is not None:
            data = data.holding_out(_read_beside(data, options, held_out, progress))

    known = Known(data.all_reviews["user"], data.dataset.games)
    cut = as_milliseconds(plan.split) if isinstance(plan.split, datetime) else None
    lists = []
    for name, source in request.lists.items():
        with progress.step(f"Reading {name}"):
            found = read_lists(
                name, source, known, options.for_lists(name), request.data.options
            )
        lists.append(found.one_for_each_user(nearest=cut))
    return evaluate(replace(data, lists=lists), plan, progress)


def _read_data(connection: Connection, given: Input) -> EvaluationData:
    if not given.is_empty:
        dataset, scale = _read(given, connection.progress)
        one_in = one_in_to_evaluate(connection, len(dataset.reviews))
        return as_stored(given.name, dataset, scale, one_in)
    if any(given.options.values()):
        raise InputError(
            "Options for reading, such as --column and --core, need a PATH to read."
        )
    data = read_evaluation_data(connection)
    return data.sampled(one_in_to_evaluate(connection, len(data.dataset.reviews)))


def read_evaluation_data(connection: Connection) -> EvaluationData:
    database = connection.database
    state = read_state(database)
    state.need_reviews()
    dataset = read_dataset(database, connection.progress)
    listings = read_listings(database)
    source = "the store" if state.sample is None else "the sample (simulated players)"
    scale = Scale(state.scale) if state.scale else None
    return EvaluationData(source, dataset, listings, scale)


def _read_split_folder(
    folder: Path, given: Input, options: SharedOptions, progress: Progress
) -> EvaluationData:
    """The folder has all reviews. Of `given`, only the games are used."""
    train, test = (files_of(folder, name)[0] for name in (TRAIN, TEST))
    if given.is_empty:
        own = options.for_data([train, *files_of(folder, GAMES)], [test])
        dataset, scale = _read(own, progress)
        data = as_stored(str(folder), unescaped(dataset), scale)
    else:
        whole = options.for_data(given.sources, [train, test])
        dataset, scale = _read(whole, progress)
        games = Dataset(games=dataset.games)
        data = EvaluationData(whole.name, games, listings_of(games.games), scale)
        shown = unescaped(_read_beside(data, options, train, progress))
        data = data.training_on(shown)
    data = data.holding_out(unescaped(_read_beside(data, options, test, progress)))
    hidden = [game for file in files_of(folder, HIDDEN) for game in read_among(file)]
    is_hidden = pl.col("id").is_in(hidden)
    return replace(data, listings=data.listings.with_columns(hidden=is_hidden))


def _read(given: Input, progress: Progress) -> tuple[Dataset, Scale | None]:
    settled = given.read(progress).settle()
    _pass_on_notes(settled, progress)
    return given.chosen_part(settled), settled.scale


def _read_beside(
    data: EvaluationData, options: SharedOptions, table: Table, progress: Progress
) -> Dataset:
    """A file of the split, on the data's scale and with the data's games."""
    titles = data.dataset.games.select("id", "title")
    reading = options.for_split(table).read(progress)
    settled = reading.settle(data.scale, lambda: titles)
    _pass_on_notes(settled, progress)
    return settled.dataset


def _pass_on_notes(settled: SettledReading, progress: Progress) -> None:
    for note in settled.notes:
        progress.note(note)
    if skipped := len(settled.skipped):
        progress.note(
            f"Skipped {counted(skipped, 'row')}. "
            "`graphrec load --dry-run` says which and why."
        )
