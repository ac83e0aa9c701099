"""A Model to and from the nodes that recommend.cypher reads."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats
from graphrec.arrays.operations import entries
from graphrec.core.constants import CONSTANTS, SEARCH_CONSTANTS
from graphrec.core.model import ALIKE, COUNTS, NEIGHBOUR_UNIT, Memory, Model, Weight
from graphrec.core.score_parts import (
    NEIGHBOUR_NAMES,
    NEIGHBOUR_PARTS,
    TOGETHER,
    WEIGHTED_PARTS,
)
from graphrec.core.titles.product import Kind
from graphrec.errors import NotReadyError
from graphrec.graph.candidates import NARROW
from graphrec.graph.database import Batch, Database
from graphrec.graph.models import held_out, indexes_of, label_of
from graphrec.graph.statements import statement
from graphrec.graph.tables import read_listings
from graphrec.progress import Progress

BATCH = 400
READ_AT_ONCE = 2000
# An embedding's key is its model's id times this, plus its row: one number to look up, where two would be slower.
KEYS_PER_MODEL = 10**8
# Brings a prior to about the scale of a vector, which is what lets the index weigh the two alike.
PRIOR_SCALE = 4
POPULAR_CANDIDATES = 8
# For no history, a short one and a long one, each at its default popularity.
TYPICAL_PRIOR_WEIGHTS = (
    (0.3, 0, 0.1, 0.9, 1),
    (0.65, 0, 0.35, 0, 1),
    (0.75, 2.0, 0.25, 0, 0.5),
)
# A target also marks which of the commonest keywords its game has, so that the index can seek or shun them.
MOST_FACETS = 32
FACET_MARK = 0.4
FACET_OUTLIERS = 240


def write_model(
    database: Database, model: Model, stamp: dict[str, Any], progress: Progress
) -> None:
    """Write and index a model without switching to it. `stamp` has its `id`, `trained` and the tallies of changes."""
    number, first = stamp["id"], stamp["id"] * KEYS_PER_MODEL
    facets = {
        key: np.fromiter(map(set(games).__contains__, model.games), bool)
        for key, games in database.read(
            "model/read_facets", above=NARROW, most=MOST_FACETS
        )
    }
    extras = set(
        read_listings(database).filter(pl.col("kind") != Kind.game.value)["id"]
    )
    is_extra = np.fromiter(map(extras.__contains__, model.games), bool) | model.add_on
    points, radius = _points(model, facets.values())
    indexes = indexes_of(number)
    properties = {
        **stamp,
        **_formula(model),
        **SEARCH_CONSTANTS._asdict(),
        "trained": None,
        "index": indexes["target"],
        "extras_index": indexes["extra_target"],
        "steered_overfetch": 7 + len(model.games) / 10_000,
        "radius": radius,
        "facets": list(facets),
        # A property each, as Neo4j takes milliseconds to unpack one long array of integers.
        **{
            f"outliers_{n}": [first + row for row in _outliers(model, has)]
            for n, has in enumerate(facets.values())
        },
        "popular": [first + row for row in _popular(model, ~is_extra)],
        "games": len(model.games),
        "reviews": model.reviews,
    }
    if scores := model.held_out:
        properties.update(
            tested=scores.users,
            recall=scores.recall,
            popular_recall=scores.popular_recall,
        )
    database.write("model/create_model", model=properties)
    with progress.step("Writing the model", len(model.games)) as advance:
        named = {"model": number, "label": label_of(number)}
        batches = (
            Batch({**named, "rows": rows}, len(rows))
            for rows in _rows(model, points, first, is_extra)
        )
        database.write_all("model/create_embeddings", batches, advance)
    # In a smaller model every game is scored. A new index would only make Neo4j plan
    # all statements again, which takes seconds.
    if len(model.games) > SEARCH_CONSTANTS.few_games:
        with progress.step("Indexing the vectors"):
            for name, index in indexes.items():
                create = (
                    statement("model/create_vector_index")
                    .replace("LABEL", label_of(number))
                    .replace("PROPERTY", name)
                )
                database.run(create, index=index, dimensions=points.shape[1])
            for index in indexes.values():
                database.write("model/await_index", index=index)
    database.write("model/list_unseen_games")
    database.write("model/mark_model", model=number, trained=stamp["trained"])


def _formula(model: Model) -> dict[str, Any]:
    """The numbers that a score is made with."""
    return {
        **CONSTANTS._asdict(),
        **{part: list(weight.likely) for part, weight in model.weights.items()},
        **{
            f"{part}_taste": list(weight.taste)
            for part, weight in model.weights.items()
        },
        **{f"{part.name}_saturation": part.saturation for part in NEIGHBOUR_PARTS},
        **model.memory._asdict(),
        "ordered": model.memory.ordered,
        "graded": model.graded,
        "unseen": model.unseen_prior,
        "dimensions": model.source.shape[1],
        "platform_axes": model.platform_axes.ravel().tolist(),
        "list_unit": NEIGHBOUR_UNIT,
        "prior_scale": PRIOR_SCALE,
        "facet_mark": FACET_MARK,
    }


def _popular(model: Model, among: Flags) -> list[int]:
    """The best games on their priors alone, which the index can miss."""
    scores = (
        np.where(among, model.prior @ weights, -np.inf)
        for weights in TYPICAL_PRIOR_WEIGHTS
    )
    return sorted(
        {int(row) for each in scores for row in np.argsort(-each)[:POPULAR_CANDIDATES]}
    )


def _points(model: Model, facets: Iterable[Flags]) -> tuple[Floats, float]:
    """Targets and priors as points on one sphere, where the largest cosine is the largest dot product."""
    points = np.column_stack(
        [model.target, model.prior / PRIOR_SCALE, *(FACET_MARK * has for has in facets)]
    )
    squares = np.square(points, dtype=np.float64).sum(axis=1, keepdims=True)
    largest = squares.max() + 0.01  # Neo4j fails on a vector of zeros.
    return np.hstack([points, np.sqrt(largest - squares)]).astype(np.float32), float(
        np.sqrt(largest)
    )


def _outliers(model: Model, has: Flags) -> list[int]:
    """The games of a facet that the index can miss: the most popular, and those least like the others."""
    rows = np.flatnonzero(has)
    popularity, typicality = (
        model.prior[rows] @ TYPICAL_PRIOR_WEIGHTS[-1],
        model.target[rows] @ model.target[rows].sum(axis=0),
    )
    in_turn = np.column_stack(
        [rows[np.argsort(-popularity)], rows[np.argsort(typicality)]]
    ).ravel()
    return in_turn[:FACET_OUTLIERS].tolist()  # type: ignore[no-any-return]


def _rows(
    model: Model, points: Floats, first: int, is_extra: Flags
) -> Iterator[list[dict[str, Any]]]:
    tables = {
        name: table / NEIGHBOUR_UNIT for name, table in model.neighbours.items()
    } | model.counts
    for start in range(0, len(model.games), BATCH):
        rows = slice(start, start + BATCH)
        columns = _as_columns(
            {name: table[rows] for name, table in tables.items()}, first
        )
        sources = np.pad(
            model.source[rows], ((0, 0), (0, points.shape[1] - model.source.shape[1]))
        )
        yield [
            {
                "game": model.games[row],
                "source": source.tolist() if source.any() else None,
                "target": points[row].tolist(),
                "indexed_as": "extra_target" if is_extra[row] else "target",
                "values": {
                    "key": first + row,
                    "prior": model.prior[row].tolist(),
                    "borrowed": bool(model.borrowed[row]),
                    "add_on": bool(model.add_on[row]),
                    **listed,
                },
            }
            for row, (source, listed) in enumerate(
                zip(sources, columns, strict=True), start
            )
        ]


def _as_columns(
    tables: dict[str, csr_array], first: int
) -> Iterator[dict[str, list[int]]]:
    """Each game's neighbours as one list of keys, with a column of whole numbers for each table.

    A column ends with its last entry. Those of `together` come first, as older reviews read no others.
    """
    places = sum(map(abs, tables.values())).tocoo()  # type: ignore[union-attr]
    columns = {
        name: np.rint(entries(table, places.row, places.col)).astype(np.int64)
        for name, table in tables.items()
    }
    leading = [
        TOGETHER.name,
        *(name for name in NEIGHBOUR_NAMES if name != TOGETHER.name),
    ]
    order = np.lexsort(
        (*(columns[name] == 0 for name in reversed(leading)), places.row)
    )
    columns = {name: column[order] for name, column in columns.items()}
    columns["keys"] = first + places.col[order].astype(np.int64)
    games = places.row[order]
    starts = np.searchsorted(games, np.arange(places.shape[0]))
    pieces = {}
    for name, column in columns.items():
        ends, filled, values = starts.copy(), np.flatnonzero(column), column.tolist()
        ends[games[filled]] = filled + 1
        pieces[name] = [
            values[start:end]
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        ]
    return (
        dict(zip(pieces, lists, strict=True))
        for lists in zip(*pieces.values(), strict=True)
    )


def read_model(database: Database, stored: dict[str, Any]) -> Model:
    """The model of those of its games that still exist. What one of format 1 lacks is left empty."""
    starts = range(0, stored["games"], READ_AT_ONCE)
    pieces = [
        piece for start in starts if (piece := _read_piece(database, stored, start))
    ]
    if not pieces:
        raise NotReadyError(
            f"Model {stored['id']} has lost all of its games. Run `graphrec train`."
        )
    # Games may have been deleted, or given another id, since the model was written.
    order = np.argsort(
        np.concatenate([piece["game"] for piece in pieces]), kind="stable"
    )
    written_rows = np.concatenate([piece["row"] for piece in pieces])[order]
    is_as_written = np.array_equal(written_rows, np.arange(stored["games"]))

    def whole(name: str) -> Any:
        """An array has a row for each game, and a sparse table a row and a column."""
        columns = [piece[name] for piece in pieces]
        if not sparse.issparse(columns[0]):
            return np.concatenate(columns)[order]
        table = sparse.vstack(columns, format="csr")
        return (
            table if is_as_written else table[order][:, written_rows].sorted_indices()
        )

    def weight(part: str) -> Weight:
        likely = tuple(stored.get(part, (0, 0)))
        return Weight(likely, tuple(stored.get(f"{part}_taste", likely)))

    return Model(
        games=whole("game").tolist(),
        **{
            name: whole(name)
            for name in ("source", "target", "prior", "borrowed", "add_on")
        },
        neighbours={name: whole(name) for name in (*NEIGHBOUR_NAMES, ALIKE)},
        counts={name: whole(name) for name in COUNTS},
        weights={part.name: weight(part.name) for part in WEIGHTED_PARTS},
        platform_axes=np.array(stored.get("platform_axes", ()), np.float32).reshape(
            -1, stored["dimensions"]
        ),
        unseen_prior=stored["unseen"],
        memory=Memory(*(stored[name] for name in Memory._fields)),
        reviews=stored["reviews"],
        graded=stored.get("graded", False),
        held_out=held_out(stored),
    )


def _read_piece(
    database: Database, stored: dict[str, Any], start: int
) -> dict[str, Any]:
    """Some games' rows as arrays. As the driver's lists, a whole model would take ten times the memory."""
    first, size, dimensions = (
        stored["id"] * KEYS_PER_MODEL,
        stored["games"],
        stored["dimensions"],
    )
    records = database.read(
        "model/read_embeddings",
        first=first + start,
        last=first + start + READ_AT_ONCE - 1,
    )
    if not (count := len(records)):
        return {}
    games, nodes = zip(*map(tuple.__iter__, records), strict=True)

    def table(name: str, unit: float) -> csr_array:
        lists = [node.get(name, ()) for node in nodes]
        keys = (
            node["keys"][: len(values)]
            for node, values in zip(nodes, lists, strict=True)
        )
        columns = (np.fromiter(chain.from_iterable(keys), np.int64) - first).astype(
            np.int32
        )
        values = np.fromiter(chain.from_iterable(lists), np.float32) * unit
        found = csr_array(
            (values, columns, np.cumsum([0, *map(len, lists)], dtype=np.int32)),
            (count, size),
        )
        found.eliminate_zeros()
        found.sort_indices()
        return found

    def vectors(found: Iterable[list[float] | None]) -> Floats:
        return np.array(
            [vector[:dimensions] if vector else [0] * dimensions for vector in found],
            np.float32,
        )

    return {
        "row": np.array([node["key"] for node in nodes]) - first,
        "game": np.array(games, object),
        "source": vectors(node.get("source") for node in nodes),
        "target": vectors(node.get("target") or node["extra_target"] for node in nodes),
        "prior": np.array([node["prior"] for node in nodes], np.float32),
        "borrowed": np.array([node["borrowed"] for node in nodes]),
        "add_on": np.array([node.get("add_on", False) for node in nodes]),
        **{name: table(name, NEIGHBOUR_UNIT) for name in (*NEIGHBOUR_NAMES, ALIKE)},
        **{name: table(name, 1) for name in COUNTS},
    }
