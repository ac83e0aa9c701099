"""Reading rows from another Neo4j database, for `graphrec load --query`."""

from collections.abc import Iterator
from typing import Any

import neo4j
from neo4j.graph import Entity, Path
from neo4j.time import Date, DateTime

from graphrec.errors import InputError
from graphrec.graph.database import Database


def query_rows(database: Database, query: str) -> Iterator[dict[str, Any]]:
    """Run a query in a read-only transaction, and roll that back to be safe."""
    with (
        database.session(neo4j.READ_ACCESS) as session,
        session.begin_transaction() as transaction,
    ):
        for record in transaction.run(query):
            yield {name: _plain(name, value) for name, value in dict(record).items()}
        transaction.rollback()


def _plain(column: str, value: Any) -> Any:
    """A value in Python's own types."""
    if isinstance(value, Entity | Path):
        raise InputError(
            f"The query's column {column} holds part of a graph. "
            "Return values, as in `c.id AS user`."
        )
    if isinstance(value, list):
        return [_plain(column, entry) for entry in value]
    return value.to_native() if isinstance(value, Date | DateTime) else value
