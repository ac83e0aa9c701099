"""Which server to use, and reaching it when it is first needed."""

import os
import threading
from pathlib import Path

import neo4j

from graphrec.errors import file_errors
from graphrec.graph.database import Database, open_driver
from graphrec.graph.state import is_older_format
from graphrec.progress import Progress
from graphrec.server import PrivateServer
from graphrec.server.browser_jar import Guide
from graphrec.system.folders import home_folder


class Connection:
    """The caller's driver, or else the server that GRAPHREC_URI names, or else the private one in the home."""

    def __init__(
        self,
        home: str | Path | None,
        driver: neo4j.Driver | None,
        database: str | None,
        progress: Progress,
    ) -> None:
        self.home, self.progress = home_folder(home), progress
        self.server = (
            None
            if driver or os.environ.get("GRAPHREC_URI")
            else PrivateServer(self.home)
        )
        self._name = database or os.environ.get("GRAPHREC_DATABASE") or None
        self._borrowed = driver is not None
        self._database = (
            Database(driver, database, "the driver's server") if driver else None
        )
        self._opening = threading.RLock()
        self._is_checked = False

    @property
    def database(self) -> Database:
        with self._opening:
            if self._database is None:
                self._database = (
                    self._open_private(self.server)
                    if self.server
                    else named_database("GRAPHREC", self._name)
                )
            if not self._is_checked:
                self._upgrade_if_older(self._database)
            return self._database

    def _upgrade_if_older(self, database: Database) -> None:
        self._is_checked = True  # The upgrade asks for the database too.
        try:
            if is_older_format(database):
                from graphrec.api.upgrade import upgrade_store

                with file_errors():
                    upgrade_store(self)
        except BaseException:
            self._is_checked = False
            raise

    @file_errors()
    def _open_private(self, server: PrivateServer) -> Database:
        server.start(browser_guide, self.progress)
        # The port is looked up for each new connection, as a restart can move it.
        driver = open_driver(
            server.uri,
            "neo4j",
            server.password,
            resolver=lambda _: [("127.0.0.1", server.ports.bolt)],
        )
        return Database(driver, "neo4j", server.uri, shortage=server.shortage)

    def folder(self, *names: str) -> Path:
        """A folder in the home that only its owner can enter."""
        path = self.home
        for name in ("", *names):
            (path := path / name).mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    def close(self) -> None:
        if self._database and not self._borrowed:
            self._database.driver.close()
            self._database, self._is_checked = None, False


def browser_guide() -> Guide:
    from graphrec.report import browser

    return Guide(browser.served_files(), browser.connect_commands)


def named_database(prefix: str, name: str | None) -> Database:
    """The database that the variables PREFIX_URI, PREFIX_USERNAME and PREFIX_PASSWORD lead to."""
    uri, username = (
        os.environ[f"{prefix}_URI"],
        os.environ.get(f"{prefix}_USERNAME") or "neo4j",
    )
    return Database(
        open_driver(uri, username, os.environ.get(f"{prefix}_PASSWORD")),
        name,
        uri,
        prefix,
    )
