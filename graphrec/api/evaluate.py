"""Comparing methods, on the store or on files."""

from dataclasses import dataclass, replace
from datetime import datetime

from graphrec.api.connection import Connection
from graphrec.api.evaluation_inputs import (
    SharedOptions,
    Table,
)
from graphrec.api.inputs import Input
from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.evaluate.comparison import evaluate
from graphrec.evaluate.evaluation_data import EvaluationData, as_stored
from graphrec.evaluate.given_lists import read_lists
from graphrec.evaluate.list_columns import Known
from graphrec.evaluate.plan import Plan
from graphrec.evaluate.planned_split import as_milliseconds
from graphrec.evaluation import Evaluation
from graphrec.graph.state import read_state
from graphrec.graph.table_reader import read_dataset, read_listings
from graphrec.progress import Progress
from graphrec.read import SettledReading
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
    given = options.for_data()
    if not given.is_empty:
        data = _read_files(given, progress)
    elif any(given.options.values()):
        raise InputError(
            "Options for reading, such as --column and --core, need a PATH to read."
        )
    else:
        data = read_evaluation_data(connection)
    if request.held_out is not None:
        data = _with_held_out(data, options.for_held_out(), progress)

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


def read_evaluation_data(connection: Connection) -> EvaluationData:
    database = connection.database
    state = read_state(database)
    state.need_reviews()
    with connection.progress.step("Reading the store"):
        dataset, listings = read_dataset(database), read_listings(database)
    source = "the store" if state.sample is None else "the sample (simulated players)"
    scale = Scale(state.scale) if state.scale else None
    return EvaluationData(source, dataset, listings, scale)


def _read_files(given: Input, progress: Progress) -> EvaluationData:
    settled = given.read(progress).settle()
    _pass_on_notes(settled, progress)
    return as_stored(given.name, given.chosen_part(settled), settled.scale)


def _with_held_out(
    data: EvaluationData, given: Input, progress: Progress
) -> EvaluationData:
    titles = data.dataset.games.select("id", "title")
    settled = given.read(progress).settle(data.scale, lambda: titles)
    _pass_on_notes(settled, progress)
    return data.holding_out(settled.dataset)


def _pass_on_notes(settled: SettledReading, progress: Progress) -> None:
    for note in settled.notes:
        progress.note(note)
    if skipped := len(settled.skipped):
        progress.note(
            f"Skipped {counted(skipped, 'row')}. "
            "`graphrec load --dry-run` says which and why."
        )
