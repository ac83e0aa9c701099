"""A Model to and from the nodes that recommend.cypher reads."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, entries
from graphrec.errors import NotReadyError
from graphrec.graph.candidates import NARROW
from graphrec.graph.database import Batch, Database
from graphrec.graph.models import held_out, index_of, label_of
from graphrec.model import LIST_UNIT, Memory, Model
from graphrec.progress import Progress
from graphrec.results import LISTS, PARTS
from graphrec.statements import statement

BATCH = 400
READ_AT_ONCE = 2000
# An embedding's key is its model's id times this, plus its row: one number to look up, where two would be slower.
KEYS_PER_MODEL = 10**8
# Brings a prior to about the scale of a vector, which is what lets the index weigh the two alike.
PRIOR_SCALE = 4
POPULAR_CANDIDATES = 8
# A target also marks which of the commonest keywords its game has, so that the index can seek or shun them.
MOST_FACETS = 32
FACET_MARK = 0.4
FACET_OUTLIERS = 240


def write_model(database: Database, model: Model, stamp: dict[str, Any], progress: Progress) -> None:
    """Write and index a model without switching to it. `stamp` has its `id`, `trained` and the tallies of changes."""
    number, first = stamp["id"], stamp["id"] * KEYS_PER_MODEL
    facets = {
        key: np.fromiter(map(set(games).__contains__, model.games), bool)
        for key, games in database.read("read_facets", above=NARROW, most=MOST_FACETS)
    }
    points, radius = _points(model, facets.values())
    popular = {int(row) for ln in (0, 2, 4) for row in np.argsort(-model.prior @ (1, ln))[:POPULAR_CANDIDATES]}
    properties = {
        **stamp,
        **{part: list(weight) for part, weight in model.weights.items()},
        "trained": None,
        "index": index_of(number),
        "dimensions": model.source.shape[1],
        "radius": radius,
        "facets": list(facets),
        # A property each, as Neo4j takes milliseconds to unpack one long array of integers.
        **{f"outliers_{n}": [first + row for row in _outliers(model, has)] for n, has in enumerate(facets.values())},
        "popular": [first + row for row in sorted(popular)],
        **model.memory._asdict(),
        "unseen": list(model.unseen_prior),
        "games": len(model.games),
        "reviews": model.reviews,
    }
    if scores := model.held_out:
        properties.update(tested=scores.users, recall=scores.recall, popular_recall=scores.popular_recall)
    database.write("create_model", model=properties)
    with progress.step("Writing the model", len(model.games)) as advance:
        named = {"model": number, "label": label_of(number)}
        batches = (Batch({**named, "rows": rows}, len(rows)) for rows in _rows(model, points, first))
        database.write_all("create_embeddings", batches, advance)
    with progress.step("Indexing the vectors"):
        create = statement("create_vector_index").replace("LABEL", label_of(number))
        database.run(create, index=index_of(number), dimensions=points.shape[1])
        database.write("await_index", index=index_of(number))
    database.write("mark_model", model=number, trained=stamp["trained"])


def _points(model: Model, facets: Iterable[Flags]) -> tuple[Floats, float]:
    """Targets and priors as points on one sphere, where the largest cosine is the largest dot product."""
    points = np.column_stack([model.target, model.prior / PRIOR_SCALE, *(FACET_MARK * has for has in facets)])
    squares = np.square(points, dtype=np.float64).sum(axis=1, keepdims=True)
    largest = squares.max() + 0.01  # Neo4j fails on a vector of zeros.
    return np.hstack([points, np.sqrt(largest - squares)]).astype(np.float32), float(np.sqrt(largest))


def _outliers(model: Model, has: Flags) -> list[int]:
    """The games of a facet that the index can miss: the most popular, and those least like the others."""
    rows = np.flatnonzero(has)
    popularity, typicality = model.prior[rows] @ (1, 1.5), model.target[rows] @ model.target[rows].sum(axis=0)
    in_turn = np.column_stack([rows[np.argsort(-popularity)], rows[np.argsort(typicality)]]).ravel()
    return in_turn[:FACET_OUTLIERS].tolist()  # type: ignore[no-any-return]


def _rows(model: Model, points: Floats, first: int) -> Iterator[list[dict[str, Any]]]:
    for start in range(0, len(model.games), BATCH):
        rows = slice(start, start + BATCH)
        lists = _merged_lists({name: model.lists[name][rows] for name in LISTS}, model.followed[rows], first)
        sources = np.pad(model.source[rows], ((0, 0), (0, points.shape[1] - model.source.shape[1])))
        yield [
            {
                "game": model.games[row],
                "source": source.tolist() if source.any() else None,
                "target": points[row].tolist(),
                "values": {
                    "key": first + row,
                    "prior": model.prior[row].tolist(),
                    "borrowed": bool(model.borrowed[row]),
                    **listed,
                },
            }
            for row, (source, listed) in enumerate(zip(sources, lists, strict=True), start)
        ]


def _merged_lists(lists: dict[str, csr_array], followed: csr_array, first: int) -> Iterator[dict[str, list[Any]]]:
    """Each game's lists over one list of keys. Those of `together` come first, as older reviews read no others."""
    places = sum(lists.values()).tocoo()  # type: ignore[union-attr]
    columns = {name: entries(table, places.row, places.col) for name, table in lists.items()}
    order = np.lexsort((columns["together"] == 0, places.row))
    values = {name: np.rint(column[order] / LIST_UNIT).astype(np.int64) for name, column in columns.items()}
    values["keys"] = first + places.col[order].astype(np.int64)
    values["followed"] = entries(followed, places.row, places.col)[order].astype(bool)
    listed = {name: column.tolist() for name, column in values.items()}
    bounds = np.searchsorted(places.row[order], np.arange(followed.shape[0] + 1)).tolist()
    for start, end, together in zip(bounds, bounds[1:], np.diff(lists["together"].indptr).tolist(), strict=False):
        yield {name: column[start : start + together if name == "together" else end] for name, column in listed.items()}


def read_model(database: Database, stored: dict[str, Any]) -> Model:
    """The model of those of its games that still exist."""
    starts = range(0, stored["games"], READ_AT_ONCE)
    pieces = [piece for start in starts if (piece := _read_piece(database, stored, start))]
    if not pieces:
        raise NotReadyError(f"Model {stored['id']} has lost all of its games. Run `graphrec train`.")
    # Games may have been deleted, or given another id, since the model was written.
    order = np.argsort(np.concatenate([piece["game"] for piece in pieces]), kind="stable")
    written_rows = np.concatenate([piece["row"] for piece in pieces])[order]
    is_as_written = np.array_equal(written_rows, np.arange(stored["games"]))

    def whole(name: str) -> Any:
        """An array has a row for each game, and a sparse table a row and a column."""
        columns = [piece[name] for piece in pieces]
        if not sparse.issparse(columns[0]):
            return np.concatenate(columns)[order]
        table = sparse.vstack(columns, format="csr")
        return table if is_as_written else table[order][:, written_rows].sorted_indices()

    return Model(
        games=whole("game").tolist(),
        **{name: whole(name) for name in ("source", "target", "prior", "borrowed")},
        lists={name: whole(name) for name in LISTS},
        followed=whole("followed").astype(bool),
        weights={part: tuple(stored[part]) for part in PARTS if part != "popular"},
        unseen_prior=tuple(stored["unseen"]),
        memory=Memory(*(stored[name] for name in Memory._fields)),
        reviews=stored["reviews"],
        held_out=held_out(stored),
    )


def _read_piece(database: Database, stored: dict[str, Any], start: int) -> dict[str, Any]:
    """Some games' rows as arrays. As the driver's lists, a whole model would take ten times the memory."""
    first, size, dimensions = stored["id"] * KEYS_PER_MODEL, stored["games"], stored["dimensions"]
    records = database.read("read_embeddings", first=first + start, last=first + start + READ_AT_ONCE - 1)
    if not (count := len(records)):
        return {}
    column = dict(zip(records[0].keys(), zip(*map(tuple.__iter__, records), strict=True), strict=True))

    def table(name: str, unit: float) -> csr_array:
        keys = (each[: len(values)] for each, values in zip(column["keys"], column[name], strict=True))
        columns = (np.fromiter(chain.from_iterable(keys), np.int64) - first).astype(np.int32)
        values = np.fromiter(chain.from_iterable(column[name]), np.float32) * unit
        found = csr_array((values, columns, np.cumsum([0, *map(len, column[name])], dtype=np.int32)), (count, size))
        found.eliminate_zeros()
        found.sort_indices()
        return found

    def vectors(name: str) -> Floats:
        return np.array([vector[:dimensions] if vector else [0] * dimensions for vector in column[name]], np.float32)

    return {
        "row": np.array(column["key"]) - first,
        "game": np.array(column["game"], object),
        "source": vectors("source"),
        "target": vectors("target"),
        "prior": np.array(column["prior"], np.float32),
        "borrowed": np.array(column["borrowed"]),
        "followed": table("followed", 1),
        **{name: table(name, LIST_UNIT) for name in LISTS},
    }
