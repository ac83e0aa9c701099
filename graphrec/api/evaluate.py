"""Comparing methods, on the store or on files."""

from graphrec.api.connection import Connection
from graphrec.api.inputs import Input
from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.evaluate.comparison import Plan, evaluate
from graphrec.evaluate.evaluation_data import EvaluationData, as_stored
from graphrec.evaluation import Evaluation
from graphrec.graph.state import read_state
from graphrec.graph.table_reader import read_dataset, read_listings
from graphrec.progress import Progress
from graphrec.system.text import counted


def evaluate_input(connection: Connection, given: Input, plan: Plan) -> Evaluation:
    """Evaluate on the input or, if there is none, on the store."""
    if not given.is_empty:
        data = _read_files(given, connection.progress)
    elif any(given.options.values()):
        raise InputError(
            "Options for reading, such as --column and --core, need a PATH to read."
        )
    else:
        data = read_evaluation_data(connection)
    return evaluate(data, plan, connection.progress)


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
    for note in settled.notes:
        progress.note(note)
    if skipped := len(settled.skipped):
        progress.note(
            f"Skipped {counted(skipped, 'row')}. "
            "`graphrec load --dry-run` says which and why."
        )
    return as_stored(given.name, given.chosen_part(settled), settled.scale)
