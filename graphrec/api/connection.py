"""Which server to use, and reaching it when it is first needed."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import neo4j

from graphrec.errors import file_errors
from graphrec.graph.database import Database, open_driver
from graphrec.graph.state import is_older_format
from graphrec.progress import Progress, RecordingProgress
from graphrec.server import PrivateServer
from graphrec.server.browser_jar import Guide
from graphrec.system.folders import home_folder


class Connection:
    """The way to one store, which is opened when `database` is first used.

    It goes through the caller's driver, or else to the server that GRAPHREC_URI names,
    or else to the private server in the home.
    """

    def __init__(
        self,
        home: str | Path | None,
        driver: neo4j.Driver | None,
        database: str | None,
        progress: Progress,
    ) -> None:
        self.home = home_folder(home)
        self._progress = progress
        self._of_thread = threading.local()
        is_private = not (driver or os.environ.get("GRAPHREC_URI"))
        self.server = PrivateServer(self.home) if is_private else None
        self._name = database or os.environ.get("GRAPHREC_DATABASE") or None
        self._owns_driver = driver is None
        self._database: Database | None = None
        if driver:
            self._database = Database(driver, database, "the driver's server")
        self._opening = threading.RLock()
        self._is_format_checked = False

    @property
    def progress(self) -> Progress:
        return getattr(self._of_thread, "recorder", None) or self._progress

    @progress.setter
    def progress(self, progress: Progress) -> None:
        self._progress = progress

    @contextmanager
    def recording_notes(self) -> Iterator[list[str]]:
        """Yields a list that also gets the notes of this thread, and of no other."""
        recorder = RecordingProgress(self._progress)
        self._of_thread.recorder = recorder
        try:
            yield recorder.notes
        finally:
            self._of_thread.recorder = None

    @property
    def database(self) -> Database:
        """The database, with its server started and its format upgraded if need be."""
        with self._opening:
            if self._database is None:
                if self.server:
                    self._database = self._open_private(self.server)
                else:
                    self._database = named_database("GRAPHREC", self._name)
            if not self._is_format_checked:
                self._upgrade_if_older(self._database)
            return self._database

    def _upgrade_if_older(self, database: Database) -> None:
        # Set first, because the upgrade itself uses `self.database`.
        self._is_format_checked = True
        try:
            if is_older_format(database):
                from graphrec.api.upgrade import upgrade_store

                with file_errors():
                    upgrade_store(self)
        except BaseException:
            self._is_format_checked = False
            raise

    @file_errors()
    def _open_private(self, server: PrivateServer) -> Database:
        server.start(browser_guide, self._progress)
        return private_database(server)

    def folder(self, *names: str) -> Path:
        """A folder in the home that only its owner can enter."""
        path = self.home
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in names:
            path /= name
            path.mkdir(mode=0o700, exist_ok=True)
        return path

    def close(self) -> None:
        if self._database and self._owns_driver:
            self._database.driver.close()
            self._database = None
            self._is_format_checked = False


def browser_guide() -> Guide:
    from graphrec.report import browser

    return Guide(browser.served_files(), browser.connect_commands)


def private_database(server: PrivateServer) -> Database:
    """The database of a private server that is running."""
    # The port is looked up for each new connection, as a restart can move it.
    driver = open_driver(
        server.uri,
        "neo4j",
        server.password,
        resolver=lambda _: [("127.0.0.1", server.ports.bolt)],
    )
    # One server needs no bookmarks, and would wait in vain for one that is from before
    # an import.
    return Database(
        driver, "neo4j", server.uri, shortage=server.shortage, bookmarks=False
    )


def named_database(prefix: str, name: str | None) -> Database:
    """The database that PREFIX_URI, PREFIX_USERNAME and PREFIX_PASSWORD lead to."""
    uri = os.environ[f"{prefix}_URI"]
    username = os.environ.get(f"{prefix}_USERNAME") or "neo4j"
    password = os.environ.get(f"{prefix}_PASSWORD")
    return Database(open_driver(uri, username, password), name, uri, prefix)
