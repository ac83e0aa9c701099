"""Taking the store's locks for a change. graph/locks.py says how they work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graphrec.graph.database import Database
from graphrec.graph.locks import hold_lock
from graphrec.graph.state import claim

# How many seconds to wait for each lock.
JOB_PATIENCE = 1.0
DATA_PATIENCE = 30.0


@contextmanager
def job(database: Database) -> Iterator[Callable[[], None]]:
    """Hold the lock that lets only one load, training or restore run at a time.

    Yields a function that raises if the lock has been lost.
    """
    claim(database)
    with hold_lock(database, "job", JOB_PATIENCE) as check_lock:
        yield check_lock


@contextmanager
def changing_data(database: Database) -> Iterator[None]:
    """Hold the lock for writing users and games. A training does not take it."""
    claim(database)
    with hold_lock(database, "data", DATA_PATIENCE):
        yield
