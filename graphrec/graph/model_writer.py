"""Writing a Model as the nodes that recommend.cypher reads.

One Model node holds the weights and constants. Each game gets an Embedding node, which
holds its vectors, priors and neighbours.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import entries
from graphrec.backup.snapshot import Stamp
from graphrec.core.constants import CONSTANTS, SEARCH_CONSTANTS
from graphrec.core.model import NEIGHBOUR_UNIT, Model
from graphrec.core.score_parts import (
    NEIGHBOUR_NAMES,
    NEIGHBOUR_PARTS,
    TOGETHER,
)
from graphrec.core.titles.product import Kind
from graphrec.graph.candidates import NARROW
from graphrec.graph.database import Batch, Database
from graphrec.graph.models import first_key_of, indexes_of, label_of
from graphrec.graph.statements import statement
from graphrec.graph.table_reader import read_listings
from graphrec.progress import Progress

BATCH_GAMES = 400
# Priors are divided by this to match the scale of the item vectors. The index's search
# is accurate only if neither dwarfs the other.
PRIOR_SCALE = 4
# So many of the best games by their priors alone are always candidates, since the index
# can miss them.
POPULAR_CANDIDATES = 20
# The weights of the prior's columns for histories of no game, one, a few and many, each
# at its default popularity.
TYPICAL_PRIOR_WEIGHTS = (
    (0.3, 0, 0.1, 0.9, 1),
    (0.65, 0, 0.35, 0, 1),
    (0.7, 1.1, 0.3, 0, 0.7),
    (0.75, 2.0, 0.25, 0, 0.5),
)
# A facet is one of the commonest keywords. Each has a dimension in the indexed vectors,
# so that a search can favour or avoid its games.
MOST_FACETS = 32
# The value in that dimension, for a game that has the keyword.
FACET_MARK = 0.4
# So many games of a facet are candidates whenever it is sought.
FACET_OUTLIERS = 240


def write_model(
    database: Database, model: Model, stamp: Stamp, progress: Progress
) -> None:
    """Write and index a model, without making it the active one."""
    number = stamp["id"]
    first_key = first_key_of(number)
    facets = _facets(database, model)
    is_extra = _is_extra(database, model)
    vectors, radius = _indexed_vectors(model, facets.values())
    properties = {
        **stamp,
        "trained": None,  # It is set last, to mark the model as whole.
        **_summary(model),
        **_formula(model),
        **_search_settings(model, number, facets, is_extra),
        "radius": radius,
    }
    database.write("model/create_model", model=properties)
    with progress.step("Writing the model", len(model.games)) as advance:
        shared = {"model": number, "label": label_of(number)}
        batches = (
            Batch({**shared, "rows": rows}, len(rows))
            for rows in _embedding_batches(model, vectors, first_key, is_extra)
        )
        database.write_all("model/create_embeddings", batches, advance)
    # In a smaller model every game is scored. A new index would only make Neo4j plan
    # all statements again, which takes seconds.
    if len(model.games) > SEARCH_CONSTANTS.few_games:
        with progress.step("Indexing the vectors"):
            _create_indexes(database, number, dimensions=vectors.shape[1])
    database.write("model/list_unseen_games")
    database.write("model/mark_model", model=number, trained=stamp["trained"])


def _are_among(model: Model, ids: Iterable[str]) -> Flags:
    wanted = set(ids)
    return np.array([game in wanted for game in model.games], bool)


def _facets(database: Database, model: Model) -> dict[str, Flags]:
    """By each facet's key, which of the model's games have it."""
    rows = database.read("model/read_facets", above=NARROW, most=MOST_FACETS)
    return {key: _are_among(model, games) for key, games in rows}


def _is_extra(database: Database, model: Model) -> Flags:
    """Which products are add-ons, hardware or the like, which have their own index."""
    extras = read_listings(database).filter(pl.col("kind") != Kind.game.value)
    return _are_among(model, extras["id"]) | model.add_on


def _create_indexes(database: Database, number: int, dimensions: int) -> None:
    template = statement("model/create_vector_index").replace("LABEL", label_of(number))
    indexes = indexes_of(number)
    for name, index in indexes.items():
        creating = template.replace("PROPERTY", name)
        database.run(creating, index=index, dimensions=dimensions)
    for index in indexes.values():
        database.write("model/await_index", index=index)


def _summary(model: Model) -> dict[str, Any]:
    """What `graphrec models` shows."""
    summary: dict[str, Any] = {"games": len(model.games), "reviews": model.reviews}
    if model.held_out:
        summary["tested"] = model.held_out.users
        summary["recall"] = model.held_out.recall
        summary["popular_recall"] = model.held_out.popular_recall
    return summary


def _search_settings(
    model: Model, number: int, facets: dict[str, Flags], is_extra: Flags
) -> dict[str, Any]:
    """What the search for candidates needs. None of it changes a score."""
    first_key = first_key_of(number)
    indexes = indexes_of(number)
    popular = _by_popularity(model, ~is_extra)[:POPULAR_CANDIDATES]
    settings = {
        **SEARCH_CONSTANTS._asdict(),
        "index": indexes["target"],
        "extras_index": indexes["extra_target"],
        # A steered search asks the index for this many times the games that it needs.
        "steered_overfetch": 7 + len(model.games) / 10_000,
        "facets": list(facets),
        "popular": (first_key + popular).tolist(),
    }
    # A property each, as Neo4j takes milliseconds to unpack one long array of integers.
    for place, has_facet in enumerate(facets.values()):
        rows = _outliers(model, has_facet)
        settings[f"outliers_{place}"] = [first_key + row for row in rows]
    return settings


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


def _by_popularity(model: Model, wanted: Flags) -> Ints:
    """The rows of the wanted games, by their best rank for any typical history."""
    rows = np.flatnonzero(wanted)
    scores = model.prior[rows] @ np.transpose(TYPICAL_PRIOR_WEIGHTS)
    ranks = np.argsort(np.argsort(-scores, axis=0), axis=0)
    return rows[np.argsort(ranks.min(axis=1), kind="stable")]


def _indexed_vectors(model: Model, facets: Iterable[Flags]) -> tuple[Floats, float]:
    """Each game's item vector, priors and facets as one vector, and their one length.

    Neo4j's index ranks by cosine, but a score is a dot product. A last dimension pads
    all vectors to the same length, which makes the two orders the same.
    """
    marks = [FACET_MARK * has_facet for has_facet in facets]
    vectors = np.column_stack([model.target, model.prior / PRIOR_SCALE, *marks])
    squares = np.square(vectors, dtype=np.float64).sum(axis=1, keepdims=True)
    largest = squares.max() + 0.01  # Neo4j fails on a vector of zeros.
    padded = np.hstack([vectors, np.sqrt(largest - squares)])
    return padded.astype(np.float32), float(np.sqrt(largest))


def _outliers(model: Model, has_facet: Flags) -> list[int]:
    """The rows of a facet's games that the index is likeliest to miss.

    They are its most popular and its least typical games, in turns.
    """
    rows = np.flatnonzero(has_facet)
    typicality = model.target[rows] @ model.target[rows].sum(axis=0)
    most_popular = _by_popularity(model, has_facet)
    least_typical = rows[np.argsort(typicality)]
    in_turns = np.column_stack([most_popular, least_typical]).ravel()
    return list(dict.fromkeys(in_turns.tolist()))[:FACET_OUTLIERS]


def _embedding_batches(
    model: Model, vectors: Floats, first_key: int, is_extra: Flags
) -> Iterator[list[dict[str, Any]]]:
    """Batches of the rows that model/create_embeddings.cypher takes."""
    matrices = {name: each / NEIGHBOUR_UNIT for name, each in model.neighbours.items()}
    matrices |= model.counts
    # Cypher compares sources with the indexed vectors, so they must be as long.
    padding = vectors.shape[1] - model.source.shape[1]

    def embedding(row: int, neighbours: dict[str, list[int]]) -> dict[str, Any]:
        source = model.source[row]
        return {
            "game": model.games[row],
            "source": source.tolist() + [0.0] * padding if source.any() else None,
            "target": vectors[row].tolist(),
            "indexed_as": "extra_target" if is_extra[row] else "target",
            "values": {
                "key": first_key + row,
                "prior": model.prior[row].tolist(),
                "borrowed": bool(model.borrowed[row]),
                "add_on": bool(model.add_on[row]),
                **neighbours,
            },
        }

    for start in range(0, len(model.games), BATCH_GAMES):
        rows = slice(start, start + BATCH_GAMES)
        batch = {name: matrix[rows] for name, matrix in matrices.items()}
        properties = _neighbour_properties(batch, first_key)
        yield [embedding(row, each) for row, each in enumerate(properties, start)]


def _neighbour_properties(
    matrices: dict[str, csr_array], first_key: int
) -> list[dict[str, list[int]]]:
    """Each game's neighbours as parallel arrays: `keys`, and one for each matrix.

    For example, {"keys": [7, 3, 9], "together": [80, 25], "text": [0, 12, 40]}. An
    array's trailing zeros are left off. The neighbours of `together` come first, since
    the older reviews of a history need no others.
    """
    union: csr_array = sum(map(abs, matrices.values()))
    pairs = union.tocoo()
    columns = {
        name: np.rint(entries(matrix, pairs.row, pairs.col)).astype(np.int64)
        for name, matrix in matrices.items()
    }
    columns["keys"] = first_key + pairs.col.astype(np.int64)

    # lexsort sorts by its last key first.
    by_priority = sorted(NEIGHBOUR_NAMES, key=lambda name: name != TOGETHER.name)
    is_absent = [columns[name] == 0 for name in reversed(by_priority)]
    order = np.lexsort((*is_absent, pairs.row))
    game_of_pair = pairs.row[order]
    starts = np.searchsorted(game_of_pair, np.arange(pairs.shape[0]))

    properties: list[dict[str, list[int]]] = [{} for _ in starts]
    for name, unsorted in columns.items():
        column = unsorted[order]
        filled = np.flatnonzero(column)
        ends = starts.copy()
        ends[game_of_pair[filled]] = filled + 1  # A game's last assignment wins.
        values = column.tolist()
        bounds = zip(starts.tolist(), ends.tolist(), strict=True)
        for game, (start, end) in enumerate(bounds):
            properties[game][name] = values[start:end]
    return properties
