"""Each game's closest neighbours, and the communities that they form."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Ints
from graphrec.arrays.operations import matrix, unit_rows
from graphrec.arrays.products import strongest
from graphrec.core.model import Model
from graphrec.core.titles.listings import listings_of
from graphrec.explore.community_names import name_communities
from graphrec.results import Community

# How much each neighbour matrix counts towards the likeness of two games.
MATRIX_WEIGHTS = {"next": 1.0, "together": 1.0, "text": 0.5}
# For each game: how many others it has a likeness to, how many of those Louvain sees
# it linked to, and how many are stored as similar.
CANDIDATES = 20
NEIGHBOURS = 8
SIMILAR = 4
# Louvain in networkx is slow, so it sees only this many games. The others then join
# their neighbours.
CORE_GAMES = 3000
RESOLUTION = 1.5
SMALLEST_COMMUNITY = 3


@dataclass(frozen=True)
class Communities:
    communities: list[Community]
    # A community's id for each of the model's games, or 0.
    of_game: Ints
    # Each game's most similar others, in the columns `game`, `other` and `rank`.
    similar: pl.DataFrame


def find_communities(model: Model, games: pl.DataFrame) -> Communities:
    """The communities of the games that the model has seen, the same every time."""
    ids = pl.DataFrame({"id": model.games})
    games = ids.join(games, on="id", how="left", maintain_order="left")
    likeness = _likeness(model)
    nearest = strongest(likeness, NEIGHBOURS)
    labels = _spread(likeness + likeness.T, _louvain(nearest + nearest.T))
    of_game = _numbered_by_size(labels)
    return Communities(
        name_communities(games, of_game), of_game, _similar(likeness, games)
    )


def _likeness(model: Model) -> csr_array:
    """Each game's strongest neighbours, scaled by how well their vectors agree."""
    neighbours = sum(
        weight * unit_rows(model.neighbours[name].maximum(0))
        for name, weight in MATRIX_WEIGHTS.items()
    )
    pairs = strongest(neighbours, CANDIDATES).tocoo()
    # An axis at a time, as two whole vectors for each pair would take much memory.
    axes = np.ascontiguousarray(model.source.T)
    cosine = sum(axis[pairs.row] * axis[pairs.col] for axis in axes)
    agreement = ((1 + cosine) / 2) ** 2
    values = pairs.data * agreement * (pairs.row != pairs.col)
    likeness = matrix(values, pairs.row, pairs.col, pairs.shape)
    likeness.eliminate_zeros()
    return likeness


def _louvain(links: csr_array) -> Ints:
    """A label from 1 for each of the best-connected games, and 0 for the rest."""
    strength = links.sum(axis=1)
    core_size = min(CORE_GAMES, np.count_nonzero(strength))
    core = np.argsort(-strength, kind="stable")[:core_size]
    labels = np.zeros(links.shape[0], np.int64)
    if not len(core):
        return labels
    graph = nx.from_scipy_sparse_array(links[core][:, core].astype(np.float64))
    found = nx.community.louvain_communities(graph, resolution=RESOLUTION, seed=0)
    for label, members in enumerate(found, 1):
        if len(members) >= SMALLEST_COMMUNITY:
            labels[core[list(members)]] = label
    return labels


def _spread(links: csr_array, labels: Ints) -> Ints:
    """Give unlabelled games the label of their strongest links, as far as links go."""
    labels = labels.copy()
    shape = len(labels), int(labels.max()) + 1
    while True:
        labelled, waiting = np.flatnonzero(labels), np.flatnonzero(labels == 0)
        votes = links[waiting] @ matrix(1, labelled, labels[labelled], shape)
        if not votes.nnz:
            return labels
        labels[waiting] = votes.argmax(axis=1)


def _numbered_by_size(labels: Ints) -> Ints:
    """The same groups, with the largest as 1. The label 0 stays."""
    sizes = np.bincount(labels)[1:]
    largest_first = np.argsort(-sizes, kind="stable")
    new_labels = np.concatenate([[0], np.argsort(largest_first) + 1])
    return new_labels[labels]


def _similar(likeness: csr_array, games: pl.DataFrame) -> pl.DataFrame:
    """Each game's nearest, with one for each other work.

    Otherwise most games would be nearest to themselves on another platform.
    """
    work_number = pl.coalesce("work", "#" + pl.col("id")).rank("dense")
    work = listings_of(games).select(work_number).to_series().to_numpy()
    pairs = likeness.tocoo()
    table = pl.DataFrame(
        {
            "game": pairs.row,
            "other": pairs.col,
            "work": work[pairs.col],
            "likeness": pairs.data,
        }
    )
    ids = pl.lit(games["id"])
    return (
        table.filter(work[pairs.row] != work[pairs.col])
        .sort("game", -pl.col("likeness"), "other")
        .unique(["game", "work"], keep="first", maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("game"))
        .filter(pl.col("rank") <= SIMILAR)
        .select(game=ids.gather("game"), other=ids.gather("other"), rank="rank")
    )
