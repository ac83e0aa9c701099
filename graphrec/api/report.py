"""Gathering what the report shows."""

from functools import partial

from graphrec.api.capacity import one_in_to_evaluate
from graphrec.api.connection import Connection
from graphrec.api.evaluate import read_evaluation_data
from graphrec.errors import InputError
from graphrec.evaluate.comparison import evaluate
from graphrec.evaluate.plan import Plan
from graphrec.evaluation import Evaluation
from graphrec.explore.communities import find_communities
from graphrec.explore.game_map import lay_out
from graphrec.graph.model_reader import read_model
from graphrec.graph.state import read_state
from graphrec.learn.learning_curve import learning_curve
from graphrec.report.map_data import map_data, mapped_games
from graphrec.report.page import render


def report_page(connection: Connection, tune: bool) -> str:
    database, progress = connection.database, connection.progress
    state = read_state(database)
    active = state.need_model()
    data = read_evaluation_data(connection)
    dataset = data.dataset
    with progress.step("Laying out the map"):
        model = read_model(database, active)
        found = find_communities(model, dataset.games)
        layout = partial(lay_out, model, dataset.games)
        games = mapped_games(dataset, data.listings, model, found.of_game, layout)
        mapped = map_data(games, found.communities)
    data = data.sampled(one_in_to_evaluate(connection, len(dataset.reviews)))
    with progress.step("Watching item2vec train"):
        curve = learning_curve(data.dataset)
    evaluation: Evaluation | str
    try:
        evaluation = evaluate(data, Plan(tune="recall" if tune else None), progress)
    except InputError as error:  # Too few reviews to hold any out.
        evaluation = str(error)
    return render(dataset, model, mapped, curve, evaluation, state.sample is not None)
