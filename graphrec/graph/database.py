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
WRITERS = 2
ADDRESS = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://[^@]+")
BUSY = (
    "Another graphrec command is writing to this store. Try again when it has finished."
)


class Batch(NamedTuple):
    """`size` is its share of the progress, and `changes` are what it adds to the tallies of (reviews, games)."""

    parameters: dict[str, Any]
    size: int
    changes: tuple[int, int] | None = None


def open_driver(
    uri: str, username: str, password: str | None, **options: Any
) -> neo4j.Driver:
    """A driver that gives up in seconds, where the usual one keeps trying for a minute."""
    if not ADDRESS.fullmatch(
        uri
    ):  # The address is not repeated, as it may hold a password.
        raise ServerError(
            "That is not a Neo4j address. Write it like bolt://localhost:7687 or neo4j+s://HOST, with no login."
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


class Database:
    """One database of a server. `settings` is the prefix of the variables that hold its address and login.

    `shortage` says what the server has run out of, if that is behind an error.
    """

    def __init__(
        self,
        driver: neo4j.Driver,
        name: str | None,
        uri: str,
        settings: str | None = None,
        shortage: Callable[[str], str | None] = lambda error: None,
    ) -> None:
        self.driver, self.name, self.uri, self._settings, self._shortage = (
            driver,
            name,
            uri,
            settings,
            shortage,
        )

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        with self.session(neo4j.READ_ACCESS) as session:
            return list(session.run(statement(name), parameters))

    def write(
        self, name: str, /, changes: tuple[int, int] | None = None, **parameters: Any
    ) -> list[neo4j.Record]:
        """Run a statement in a transaction, which also tallies `changes` as (reviews, games)."""

        def work(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            records = list(transaction.run(statement(name), parameters))
            if changes:
                transaction.run(
                    statement("data/count_changes"),
                    reviews=changes[0],
                    games=changes[1],
                ).consume()
            return records

        with self.session() as session:
            return session.execute_write(work)

    def write_all(
        self, name: str, batches: Iterable[Batch], advance: Callable[[int], None]
    ) -> None:
        """Write each batch in a transaction. One is run while the one before it commits and the next is made."""
        running: deque[tuple[Future[list[neo4j.Record]], int]] = deque()

        def finish_oldest() -> None:
            future, size = running.popleft()
            future.result()
            advance(size)

        with ThreadPoolExecutor(WRITERS) as pool:
            for batch in batches:
                if len(running) == WRITERS:
                    finish_oldest()
                running.append(
                    (
                        pool.submit(
                            self.write, name, batch.changes, **batch.parameters
                        ),
                        batch.size,
                    )
                )
            while running:
                finish_oldest()

    def run(self, text: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement that may make its own transactions."""
        with self.session() as session:
            return list(session.run(text, parameters))

    def run_on(self, label: str, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement with `label` in place of the word LABEL, as a label in a parameter is not looked up fast."""
        return self.run(statement(name).replace("LABEL", label), **parameters)

    @contextmanager
    def session(self, mode: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        # Shared bookmarks make a cluster's readers wait for what this driver wrote.
        bookmarks = self.driver.execute_query_bookmark_manager
        try:
            with self.driver.session(
                database=self.name,
                default_access_mode=mode,
                bookmark_manager=bookmarks,
                fetch_size=-1,
                notifications_min_severity="OFF",
            ) as session:
                yield session
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            raise self._explain(error) from error
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object!a} is not valid text.") from error

    def _explain(self, error: Exception) -> GraphrecError:
        def check(*variables: str) -> str:
            if self._settings is None:
                return "`graphrec status` says what state it is in."
            return f"Check {' and '.join(f'{self._settings}_{variable}' for variable in variables)}."

        code = code_of(error)
        if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in code:
            return ServerError(
                f"{self.uri} refused the user name or password. {check('USERNAME', 'PASSWORD')}"
            )
        if code.endswith("DatabaseNotFound"):
            return ServerError(
                f"{self.uri} has no database of that name. {check('DATABASE')}"
            )
        if code.endswith("LockAcquisitionTimeout"):
            return BusyError(BUSY)
        if shortage := self._shortage(f"{code} {error}"):
            return ServerError(shortage)
        if "TransactionTimedOut" in code or code.endswith(
            ("LockClientStopped", "Terminated")
        ):
            return ServerError(
                f"{self.uri} ended a transaction before it was done. Run the command again. If this keeps "
                "happening, raise the server's db.transaction.timeout."
            )
        if not isinstance(error, exceptions.Neo4jError) or code.endswith(
            "DatabaseUnavailable"
        ):
            return ServerError(
                f"Cannot reach Neo4j at the address {self.uri}. {check('URI')}"
            )
        return StoreError(f"Neo4j refused: {error.message}")
