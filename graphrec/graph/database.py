"""Running statements, and turning the driver's errors into ours."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

import neo4j
from neo4j import exceptions

from graphrec.errors import (
    BusyError,
    GraphrecError,
    InputError,
    ServerError,
    StoreError,
)
from graphrec.graph.statements import statement

CONNECT_SECONDS = 4
# With two, one batch is run while the batch before it commits.
WRITER_THREADS = 2
# With two, the server gathers one page while the page before it is unpacked.
READER_THREADS = 2
ADDRESS = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://[^@]+")
BUSY = (
    "Another graphrec command is writing to this store. Try again when it has finished."
)


class ChangeCounts(NamedTuple):
    """How many reviews and games a write changes.

    The store keeps running totals, which tell how far the data has moved since a model
    was trained.
    """

    reviews: int = 0
    games: int = 0


class Batch(NamedTuple):
    """One transaction of a long write."""

    parameters: dict[str, Any]
    # How far it advances the progress bar.
    size: int
    changes: ChangeCounts | None = None


class _UnprintedList(list[Any]):
    """The driver makes a log line of all parameters, even if nothing is logged.

    For a batch of numbers, that takes four times as long as sending them.
    """

    def __repr__(self) -> str:
        return f"[{len(self)} values]"


def _unprinted(parameters: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _UnprintedList(value) if isinstance(value, list | tuple) else value
        for name, value in parameters.items()
    }


def open_driver(
    uri: str, username: str, password: str | None, **options: Any
) -> neo4j.Driver:
    """A driver that gives up in seconds. By default it would retry for a minute."""
    if not ADDRESS.fullmatch(uri):
        # The message does not repeat the address, which may hold a password.
        raise ServerError(
            "That is not a Neo4j address. "
            "Write it like bolt://localhost:7687 or neo4j+s://HOST, with no login."
        )
    try:
        return neo4j.GraphDatabase.driver(
            uri,
            auth=None if password is None else (username, password),
            connection_timeout=CONNECT_SECONDS,
            connection_acquisition_timeout=CONNECT_SECONDS + 2,
            max_transaction_retry_time=CONNECT_SECONDS,
            initial_retry_delay=0.1,
            telemetry_disabled=True,
            liveness_check_timeout=2,
            **options,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise ServerError(f"{uri} is not a Neo4j address: {error}") from error


def code_of(error: BaseException | None) -> str:
    """Neo4j's status code for one of the driver's errors, and "" for any other."""
    return getattr(error, "code", None) or ""


def _follows_interrupt(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


class Database:
    """One database of a server. A statement is named by its path in cypher/.

    Two arguments serve only error messages. `variable_prefix` begins the names of the
    environment variables that hold the address and login. `shortage` is given an
    error's text, and says what the server has run out of, if that is the cause.

    Without `bookmarks`, a cluster's readers may not yet see what this driver wrote.
    """

    def __init__(
        self,
        driver: neo4j.Driver,
        name: str | None,
        uri: str,
        variable_prefix: str | None = None,
        shortage: Callable[[str], str | None] = lambda error: None,
        bookmarks: bool = True,
    ) -> None:
        self.driver = driver
        self.name = name
        self.uri = uri
        self._variable_prefix = variable_prefix
        self._shortage = shortage
        self._bookmarks = driver.execute_query_bookmark_manager if bookmarks else None

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        with self.session(neo4j.READ_ACCESS) as session:
            return list(session.run(statement(name), parameters))

    def write(
        self, name: str, /, changes: ChangeCounts | None = None, **parameters: Any
    ) -> list[neo4j.Record]:
        """Run a statement and add `changes` to the totals, in one transaction."""

        def work(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            records = list(transaction.run(statement(name), _unprinted(parameters)))
            if changes is not None:
                counting = statement("data/count_changes")
                transaction.run(counting, changes._asdict()).consume()
            return records

        with self.session() as session:
            return session.execute_write(work)

    def write_all(
        self, name: str, batches: Iterable[Batch], advance: Callable[[int], None]
    ) -> None:
        """Write each batch in its own transaction, while the next one is prepared."""
        running: deque[tuple[Future[list[neo4j.Record]], int]] = deque()

        def finish_oldest() -> None:
            future, size = running.popleft()
            future.result()
            advance(size)

        with ThreadPoolExecutor(WRITER_THREADS) as pool:
            for batch in batches:
                if len(running) == WRITER_THREADS:
                    finish_oldest()
                future = pool.submit(
                    self.write, name, batch.changes, **batch.parameters
                )
                running.append((future, batch.size))
            while running:
                finish_oldest()

    def run(self, text: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run the text of a statement, which may make its own transactions."""
        with self.session() as session:
            return list(session.run(text, parameters))

    def run_on(self, label: str, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement with `label` in place of the word LABEL.

        Neo4j cannot find nodes quickly by a label that comes as a parameter.
        """
        return self.run(statement(name).replace("LABEL", label), **parameters)

    @contextmanager
    def session(self, mode: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        with (
            self.own_errors(),
            self.driver.session(
                database=self.name,
                default_access_mode=mode,
                bookmark_manager=self._bookmarks,
                fetch_size=-1,
                notifications_min_severity="OFF",
            ) as session,
        ):
            yield session

    @contextmanager
    def own_errors(self) -> Iterator[None]:
        """Turn the driver's errors in the block into ours."""
        try:
            yield
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            raise self._own_error(error) from error
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!a} is not valid text.") from error
        except BufferError as error:
            # After Ctrl-C in the middle of a message, the driver fails as it cleans up.
            if _follows_interrupt(error):
                raise KeyboardInterrupt from None
            raise

    def _own_error(self, error: Exception) -> GraphrecError:
        """One of the driver's errors, as one of ours that says what to do."""
        code = code_of(error)
        if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
            advice = self._advice("USERNAME", "PASSWORD")
            return ServerError(
                f"{self.uri} refused the user name or password. {advice}"
            )
        if code.endswith("DatabaseNotFound"):
            advice = self._advice("DATABASE")
            return ServerError(f"{self.uri} has no database of that name. {advice}")
        if code.endswith("LockAcquisitionTimeout"):
            return BusyError(BUSY)
        if shortage := self._shortage(f"{code} {error}"):
            return ServerError(shortage)
        was_ended = code.endswith(("LockClientStopped", "Terminated"))
        if was_ended or "TransactionTimedOut" in code:
            return ServerError(
                f"{self.uri} ended a transaction before it was done. Run the command "
                "again. If this keeps happening, raise the server's "
                "db.transaction.timeout."
            )
        is_unavailable = code.endswith("DatabaseUnavailable")
        if is_unavailable or not isinstance(error, exceptions.Neo4jError):
            advice = self._advice("URI")
            return ServerError(
                f"Cannot reach Neo4j at the address {self.uri}. {advice}"
            )
        return StoreError(f"Neo4j refused: {error.message}")

    def _advice(self, *settings: str) -> str:
        if self._variable_prefix is None:
            return "`graphrec status` says what state it is in."
        variables = [f"{self._variable_prefix}_{setting}" for setting in settings]
        return f"Check {' and '.join(variables)}."
