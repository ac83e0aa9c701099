"""Reading a Model back from the nodes that model_writer.py makes."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.core.model import (
    COUNTS,
    KEYWORD_NEIGHBOURS,
    NEIGHBOUR_UNIT,
    Memory,
    Model,
    Weight,
)
from graphrec.core.score_parts import NEIGHBOUR_NAMES, WEIGHTED_PARTS
from graphrec.errors import NotReadyError
from graphrec.graph.database import READER_THREADS, Database
from graphrec.graph.models import StoredModel, first_key_of, held_out, stored_models

# Each batch becomes arrays before the next is read. As the driver's Python lists, a
# whole model would take ten times the memory.
BATCH_GAMES = 500
NEIGHBOUR_MATRICES = (*NEIGHBOUR_NAMES, KEYWORD_NEIGHBOURS)

# The properties of an Embedding node.
Embedding = dict[str, Any]


def read_model(database: Database, number: int) -> Model:
    """A stored model, without the games that have been deleted since.

    What a model of format 1 lacks is left empty.
    """
    stored = stored_models(database)[number]
    starts = range(0, stored["games"], BATCH_GAMES)
    with ThreadPoolExecutor(READER_THREADS) as pool:
        read = pool.map(partial(_read_batch, database, stored), starts)
        batches = [batch for batch in read if batch]
    if not batches:
        raise NotReadyError(
            f"Model {number} has lost all of its games. Run `graphrec train`."
        )

    # A Model's games are sorted by id, and an id may have been changed by hand.
    ids = np.concatenate([batch["game"] for batch in batches])
    order = np.argsort(ids, kind="stable")

    def array(name: str) -> Any:
        return np.concatenate([batch[name] for batch in batches])[order]

    rows_as_written = array("row")
    is_as_written = np.array_equal(rows_as_written, np.arange(stored["games"]))

    def matrix(name: str) -> csr_array:
        stacked = sparse.vstack([batch[name] for batch in batches], format="csr")
        if is_as_written:
            return stacked
        return stacked[order][:, rows_as_written].sorted_indices()

    platform_axes = np.array(stored.get("platform_axes", ()), np.float32)
    return Model(
        games=ids[order].tolist(),
        source=array("source"),
        target=array("target"),
        prior=array("prior"),
        borrowed=array("borrowed"),
        add_on=array("add_on"),
        neighbours={name: matrix(name) for name in NEIGHBOUR_MATRICES},
        counts={name: matrix(name) for name in COUNTS},
        weights={part.name: _weight(stored, part.name) for part in WEIGHTED_PARTS},
        platform_axes=platform_axes.reshape(-1, stored["dimensions"]),
        unseen_prior=stored["unseen"],
        memory=Memory(*(stored[name] for name in Memory._fields)),
        reviews=stored["reviews"],
        graded=stored.get("graded", False),
        held_out=held_out(stored),
    )


def _weight(stored: StoredModel, part: str) -> Weight:
    likely = tuple(stored.get(part, (0, 0)))
    return Weight(likely, tuple(stored.get(f"{part}_taste", likely)))


def _read_batch(database: Database, stored: StoredModel, start: int) -> dict[str, Any]:
    """By name, the arrays and matrices of the games from row `start` on, if any."""
    first_key = first_key_of(stored["id"])
    first = first_key + start
    last = first + BATCH_GAMES - 1
    ((games, nodes),) = database.read("model/read_embeddings", first=first, last=last)
    if not games:
        return {}
    sources = (node.get("source") for node in nodes)
    targets = (node.get("target") or node["extra_target"] for node in nodes)
    return {
        "row": np.array([node["key"] for node in nodes]) - first_key,
        "game": np.array(games, object),
        "source": _item_vectors(sources, stored["dimensions"]),
        "target": _item_vectors(targets, stored["dimensions"]),
        "prior": np.array([node["prior"] for node in nodes], np.float32),
        "borrowed": np.array([node["borrowed"] for node in nodes]),
        "add_on": np.array([node.get("add_on", False) for node in nodes]),
        **{
            name: _matrix(nodes, stored, name, NEIGHBOUR_UNIT)
            for name in NEIGHBOUR_MATRICES
        },
        **{name: _matrix(nodes, stored, name, unit=1) for name in COUNTS},
    }


def _item_vectors(vectors: Iterable[list[float] | None], dimensions: int) -> Floats:
    """Stored vectors without the dimensions that were added for the index."""
    zeros = [0.0] * dimensions
    return np.array([(vector or zeros)[:dimensions] for vector in vectors], np.float32)


def _matrix(
    nodes: Sequence[Embedding], stored: StoredModel, name: str, unit: float
) -> csr_array:
    """These games' rows of a neighbour matrix, which is stored in whole `unit`s."""
    rows = [node.get(name, ()) for node in nodes]
    keys = (node["keys"][: len(row)] for node, row in zip(nodes, rows, strict=True))
    flat_keys = np.fromiter(chain.from_iterable(keys), np.int64)
    columns = (flat_keys - first_key_of(stored["id"])).astype(np.int32)
    values = np.fromiter(chain.from_iterable(rows), np.float32) * unit
    row_starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = csr_array((values, columns, row_starts), (len(nodes), stored["games"]))
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return matrix
