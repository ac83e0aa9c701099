"""Writing millions of reviews with Neo4j's importer, which is far faster than Cypher.

The importer can only make a new database. So a draft is made beside the private
server's, the rest of the graph is copied into it, and it then takes the other's place.
Until that moment, the store is as it was.
"""

from collections.abc import Iterable
from contextlib import closing
from functools import partial

import polars as pl

from graphrec.api.connection import Connection, browser_guide, private_database
from graphrec.errors import BusyError
from graphrec.graph.copying import GraphCopy
from graphrec.graph.locks import keeping_locks
from graphrec.graph.review_writer import Importer
from graphrec.server import PrivateServer
from graphrec.server.importer import ImportFiles


def importer_for(connection: Connection) -> Importer | None:
    """None unless the server is private, as the importer writes the server's files."""
    server = connection.server
    return partial(_import, connection, server) if server else None


def _import(
    connection: Connection,
    server: PrivateServer,
    pieces: Iterable[pl.DataFrame],
) -> None:
    database, progress = connection.database, connection.progress
    with progress.step("Reading the games"):
        graph = GraphCopy(database)
    with server.draft() as draft:
        files = ImportFiles(draft.folder, graph.size, graph.games)
        for reviews in pieces:
            files.add(reviews)
        draft.run_importer(browser_guide(), progress)
        draft.start(browser_guide, progress)
        draft_database = private_database(draft)
        with closing(draft_database.driver):
            graph.write(draft_database, files.reviews, progress)
        draft.stop()
        if not graph.is_current():
            raise BusyError(
                "The graph was edited while the reviews were being imported, so they "
                "are left out and the edit is kept. Run the command again."
            )
        with keeping_locks(database):
            server.restart_with(draft, browser_guide(), progress)
