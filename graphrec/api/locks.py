"""Taking the store for a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graphrec.graph.database import Database
from graphrec.graph.locks import hold_lock
from graphrec.graph.state import claim

JOB_PATIENCE = 1.0
DATA_PATIENCE = 30.0


@contextmanager
def job(database: Database) -> Iterator[Callable[[], None]]:
    """Be the one load, training or restore. Yields a check that we still are."""
    claim(database)
    with hold_lock(database, "job", JOB_PATIENCE) as confirm:
        yield confirm


@contextmanager
def changing_data(database: Database) -> Iterator[None]:
    """Be the one to write users and games. A training does not stand in the way."""
    claim(database)
    with hold_lock(database, "data", DATA_PATIENCE):
        yield
