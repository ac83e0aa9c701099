"""The writers' locks. Each is a node that an open transaction has written to, so it is free once its holder dies.

`job` is held through a load, a training or a restore, and `data` only while users and games are being written.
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
    """Take a lock, waiting `patience` seconds for its holder. Yields a check that it is still ours."""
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
    """The probe commits by itself, so it never holds the lock for long enough to turn a writer away."""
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
    """End the transaction with this tag once the server has called it blocked for `patience` seconds.

    A time-out could not tell a held lock from a slow server.
    """
    finished, gave_up = threading.Event(), threading.Event()
    deciding = (
        threading.Lock()
    )  # Keeps a transaction from being ended after its caller has gone on with it.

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
                    with deciding:
                        if not finished.is_set():
                            gave_up.set()
                            _administer(
                                database, "store/end_transaction", id=blocked[0]["id"]
                            )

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
    """In a session for writing, as a cluster's leader is the one that knows about the lock."""
    with database.session() as session:
        return list(
            session.run(neo4j.Query(statement(name), timeout=NO_TIMEOUT), parameters)
        )
