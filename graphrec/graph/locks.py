"""The writers' locks.

A lock is a node that an open transaction has written to, so it is free as soon as its
holder dies. There are two. `job` is held through a load, a training or a restore, and
`data` only while users and games are being written.
"""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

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


class Lock:
    """Taking it waits up to `patience` seconds for whoever holds it."""

    def __init__(self, database: Database, name: str, patience: float) -> None:
        self.database = database
        self._name, self._patience = name, patience
        self._holding = ExitStack()

    def take(self) -> None:
        tag = uuid.uuid4().hex
        with ExitStack() as holding:
            session = holding.enter_context(self.database.session())
            self._transaction = session.begin_transaction({"graphrec": tag}, NO_TIMEOUT)
            holding.callback(self._end_transaction)
            with _giving_up_if_blocked(self.database, tag, self._patience):
                self._write()
            self._holding = holding.pop_all()

    def confirm(self) -> None:
        """Raise if the lock is lost, as it is when the server ends its transaction."""
        with self.database.own_errors():
            self._write()

    def release(self) -> None:
        self._holding.close()

    def _write(self) -> None:
        self._transaction.run(statement("store/lock"), name=self._name).consume()

    def _end_transaction(self) -> None:
        with suppress(exceptions.DriverError, exceptions.Neo4jError):
            self._transaction.close()


# This thread's locks, in the order in which it took them.
_held: ContextVar[tuple[Lock, ...]] = ContextVar("held", default=())


@contextmanager
def hold_lock(
    database: Database, name: str, patience: float
) -> Iterator[Callable[[], None]]:
    """Hold a Lock for the block, and yield its `confirm`."""
    lock = Lock(database, name, patience)
    lock.take()
    before = _held.set((*_held.get(), lock))
    try:
        yield lock.confirm
    finally:
        lock.release()
        _held.reset(before)


@contextmanager
def keeping_locks(database: Database) -> Iterator[None]:
    """Take this thread's locks again, after a block that restarts their server."""
    locks = [lock for lock in _held.get() if lock.database is database]
    for lock in locks:
        lock.confirm()
    yield
    for lock in locks:
        lock.release()
        lock.take()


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
