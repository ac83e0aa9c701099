"""Copying a whole graph, with all that was added by hand, into another database."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import Any

import neo4j

from graphrec.graph.database import Batch, ChangeCounts, Database
from graphrec.progress import Progress

BATCH_NODES = 1000
BATCH_RELATIONSHIPS = 10_000


class GraphCopy:
    """A graph in memory. Its nodes are numbered from 0."""

    def __init__(self, source: Database) -> None:
        self._source = source
        self._version = _version(source)
        nodes = source.read("copying/read_nodes")
        number = {node["element"]: at for at, node in enumerate(nodes)}
        self.size = len(nodes)
        # The number of each game, by its id.
        self.games = {
            node["game"]: at
            for at, node in enumerate(nodes)
            if isinstance(node["game"], str)
        }
        self._nodes = [
            (at, node["labels"], node["properties"]) for at, node in enumerate(nodes)
        ]
        self._relationships = [
            (number[start], number[end], kind, properties)
            for start, links in source.read("copying/read_relationships")
            for kind, end, properties in links
        ]
        self._schema = [
            creating
            for name in ("copying/read_constraints", "copying/read_indexes")
            for (creating,) in source.read(name)
        ]

    def is_current(self) -> bool:
        """Whether nothing at all has been written to the source since it was read."""
        return _version(self._source) == self._version

    def write(self, target: Database, reviews: int, progress: Progress) -> None:
        """Write it to a database that has a blank node with each number as its id.

        `reviews` is how many that database has beyond the source's.
        """
        rows = len(self._nodes) + len(self._relationships)
        with progress.step("Copying the games", rows) as advance:
            nodes = _batches(self._nodes, BATCH_NODES)
            target.write_all("copying/fill_nodes", nodes, advance)
            links = _batches(self._relationships, BATCH_RELATIONSHIPS)
            target.write_all("copying/create_relationships", links, advance)
            target.write("data/count_changes", **ChangeCounts(reviews)._asdict())
        with progress.step("Indexing the users"):
            for creating in self._schema:
                target.run(creating)


def _batches(rows: Sequence[Any], size: int) -> Iterator[Batch]:
    for batch in batched(rows, size, strict=False):
        yield Batch({"rows": batch}, len(batch))


def _version(database: Database) -> frozenset[str]:
    """A bookmark, which changes with each commit to the database."""
    with database.driver.session(
        database=database.name, default_access_mode=neo4j.READ_ACCESS
    ) as session:
        session.run("RETURN 1").consume()
        return session.last_bookmarks().raw_values
