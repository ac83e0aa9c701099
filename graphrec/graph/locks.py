"""The writers' locks.

A lock is a node that an open transaction has written to, so it is free as soon as its
holder dies. There are two. `job` is held through a load, a training or a restore, and
`data` only while users and games are being written.
"""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import neo4j
from neo4j import exceptions

from graphrec.errors import BusyError, GraphrecError
from graphrec.graph.database import BUSY, Database
from graphrec.graph.statements import statement

# As a transaction's time-out, this overrides the server's own db.transaction.timeout.
NO_TIMEOUT = 0
POLL_SECONDS = 0.1
# Long enough for the server to notice that a holder has died.
PROBE_PATIENCE = 0.5


@contextmanager
def hold_lock(
    database: Database, name: str, patience: float
) -> Iterator[Callable[[], None]]:
    """Take a lock, waiting up to `patience` seconds for whoever holds it.

    Yields a function that raises if the lock has been lost, as it is when the server
    ends its transaction.
    """
    tag = uuid.uuid4().hex
    with database.session() as session:
        transaction = session.begin_transaction({"graphrec": tag}, NO_TIMEOUT)

        def confirm() -> None:
            transaction.run(statement("store/lock"), name=name).consume()

        try:
            with _giving_up_if_blocked(database, tag, patience):
                confirm()
            yield confirm
        finally:
            with suppress(exceptions.DriverError, exceptions.Neo4jError):
                transaction.close()


def is_locked(database: Database, name: str) -> bool:
    """Whether someone holds a lock.

    The probe commits at once, so it never holds the lock for long enough to turn a
    writer away.
    """
    tag = uuid.uuid4().hex
    probe = neo4j.Query(statement("store/lock"), {"graphrec": tag}, NO_TIMEOUT)
    try:
        with (
            database.session() as session,
            _giving_up_if_blocked(database, tag, PROBE_PATIENCE),
        ):
            session.run(probe, name=name).consume()
    except BusyError:
        return True
    return False


@contextmanager
def _giving_up_if_blocked(
    database: Database, tag: str, patience: float
) -> Iterator[None]:
    """Raise BusyError once the tagged transaction has been blocked for `patience` s.

    A thread asks the server whether it is blocked, and ends it. A plain time-out could
    not tell a held lock from a slow server.
    """
    finished = threading.Event()
    gave_up = threading.Event()
    # Keeps the transaction from being ended after the caller has gone on with it.
    deciding = threading.Lock()

    def give_up(transaction_id: str) -> None:
        with deciding:
            if not finished.is_set():
                gave_up.set()
                _administer(database, "store/end_transaction", id=transaction_id)

    def watch() -> None:
        blocked_since = None
        while not finished.wait(POLL_SECONDS):
            # If the server is in trouble, the waiting statement reports it.
            with suppress(GraphrecError):
                asked = time.monotonic()
                blocked = _administer(database, "store/find_blocked", tag=tag)
                if not blocked:
                    blocked_since = None
                elif blocked_since is None:
                    blocked_since = time.monotonic()
                elif asked - blocked_since >= patience:
                    give_up(blocked[0]["id"])

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except exceptions.Neo4jError:
        if not gave_up.is_set():
            raise
    finally:
        with deciding:
            finished.set()
    if gave_up.is_set():
        raise BusyError(BUSY)


def _administer(database: Database, name: str, **parameters: str) -> list[neo4j.Record]:
    """Run a statement about transactions."""
    query = neo4j.Query(statement(name), timeout=NO_TIMEOUT)
    # A session for writing goes to a cluster's leader, which knows about the lock.
    with database.session(neo4j.WRITE_ACCESS) as session:
        return list(session.run(query, parameters))
