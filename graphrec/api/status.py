"""Where a store is, what it holds and what is wrong with it."""

from collections.abc import Iterator
from dataclasses import replace

from graphrec.api.connection import Connection
from graphrec.errors import NotReadyError
from graphrec.graph.database import Database
from graphrec.graph.invalid_values import describe_invalid_values, find_invalid_games
from graphrec.graph.locks import is_locked
from graphrec.graph.models import describe, stored_models
from graphrec.graph.state import EMPTY, State, read_state
from graphrec.results import ModelInfo, Status
from graphrec.server import PrivateServer

STOPPED = (
    "The server is stopped. `graphrec start`, or any command that needs it, starts it."
)


def status(connection: Connection) -> Status:
    """The store's status. It restarts a private server that died, not a stopped one."""
    server = connection.server
    if server and not server.was_left_running:
        return _status_when_stopped(server)
    database = connection.database
    state = read_state(database)
    found = Status(
        running=True,
        home=server.home if server else None,
        uri=server.uri if server else database.uri,
        browser=server.browser if server else None,
        password_file=server.password_file if server else None,
        users=state.users,
        games=state.games,
        reviews=state.reviews,
        keywords=state.keywords,
        sample=state.sample is not None,
        problems=tuple(_problems(database, state)),
    )
    if state.model is None:
        return found
    stored = stored_models(database)[state.model]
    model = describe(stored, state.model)
    return replace(
        found,
        model=model.id,
        trained=model.trained,
        held_out=model.held_out,
        reviews_since_training=state.review_changes - stored["review_changes"],
        games_since_training=state.game_changes - stored["game_changes"],
    )


def list_models(database: Database) -> list[ModelInfo]:
    active = read_state(database).model
    return [describe(stored, active) for stored in stored_models(database).values()]


def _status_when_stopped(server: PrivateServer) -> Status:
    stopped = Status(
        running=False, home=server.home, uri=None, browser=None, password_file=None
    )
    if server.exists:
        return replace(stopped, password_file=server.password_file, problems=(STOPPED,))
    return replace(stopped, users=0, games=0, reviews=0, keywords=0, problems=(EMPTY,))


def _problems(database: Database, state: State) -> Iterator[str]:
    if (state.unfinished or state.training) and is_locked(database, "job"):
        running = state.unfinished or "training"
        yield f"A {running} is running. Other writers must wait for it."
        return
    yield from describe_invalid_values(find_invalid_games(database))
    if state.unfinished:
        yield (
            f"A {state.unfinished} was interrupted and is unfinished. "
            "Run the same command again."
        )
    if state.training:
        yield "A training was interrupted and is unfinished. Run `graphrec train`."
    elif not state.unfinished:
        try:
            state.need_model()
        except NotReadyError as error:
            yield str(error)
