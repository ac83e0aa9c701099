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

LIST_WEIGHTS = {"next": 1.0, "together": 1.0, "text": 0.5}
CANDIDATES = 20
NEIGHBOURS = 8
SIMILAR = 4
# Louvain in networkx is slow, so it sees only this many games. The others join their neighbours.
CORE = 3000
RESOLUTION = 1.5
SMALLEST = 3


@dataclass(frozen=True)
class Communities:
    """`of_game` has a community's id for each of the model's games, or 0. `similar` has game, other and rank."""

    communities: list[Community]
    of_game: Ints
    similar: pl.DataFrame


def find_communities(model: Model, games: pl.DataFrame) -> Communities:
    """The same model and games always give the same communities. Games that the model has not seen are left out."""
    games = pl.DataFrame({"id": model.games}).join(
        games, on="id", how="left", maintain_order="left"
    )
    likeness = _likeness(model)
    nearest = strongest(likeness, NEIGHBOURS)
    of_game = _by_size(_spread(likeness + likeness.T, _louvain(nearest + nearest.T)))
    return Communities(
        name_communities(games, of_game), of_game, _similar(likeness, games)
    )


def _likeness(model: Model) -> csr_array:
    """The strongest entries of the lists, scaled by how well the two games' vectors agree."""
    listed = sum(
        weight * unit_rows(model.neighbours[name].maximum(0))
        for name, weight in LIST_WEIGHTS.items()
    )
    pairs = strongest(listed, CANDIDATES).tocoo()
    cosine = sum(
        column[pairs.row] * column[pairs.col]
        for column in np.ascontiguousarray(model.source.T)
    )
    found = matrix(
        pairs.data * ((1 + cosine) / 2) ** 2 * (pairs.row != pairs.col),
        pairs.row,
        pairs.col,
        pairs.shape,
    )
    found.eliminate_zeros()
    return found


def _louvain(links: csr_array) -> Ints:
    """A label from 1 for each of the best-connected games, and 0 for the rest."""
    strength = links.sum(axis=1)
    core = np.argsort(-strength, kind="stable")[: min(CORE, np.count_nonzero(strength))]
    labels = np.zeros(links.shape[0], np.int64)
    if len(core):
        graph = nx.from_scipy_sparse_array(links[core][:, core].astype(np.float64))
        for label, members in enumerate(
            nx.community.louvain_communities(graph, resolution=RESOLUTION, seed=0), 1
        ):
            if len(members) >= SMALLEST:
                labels[core[list(members)]] = label
    return labels


def _spread(links: csr_array, labels: Ints) -> Ints:
    """Give each unlabelled game the label that it is most strongly linked to, until no more can be reached."""
    labels = labels.copy()
    while True:
        known, waiting = np.flatnonzero(labels), np.flatnonzero(labels == 0)
        votes = links[waiting] @ matrix(
            1, known, labels[known], (len(labels), labels.max() + 1)
        )
        if not votes.nnz:
            return labels
        labels[waiting] = votes.argmax(axis=1)


def _by_size(labels: Ints) -> Ints:
    sizes = np.bincount(labels)[1:]
    return np.concatenate([[0], np.argsort(np.argsort(-sizes, kind="stable")) + 1])[
        labels
    ]


def _similar(likeness: csr_array, games: pl.DataFrame) -> pl.DataFrame:
    """Each game's nearest other works. Without this rule, most would lead to themselves on another platform."""
    work = (
        listings_of(games)
        .select(pl.coalesce("work", "#" + pl.col("id")).rank("dense"))
        .to_series()
        .to_numpy()
    )
    pairs = likeness.tocoo()
    table = pl.DataFrame(
        {
            "game": pairs.row,
            "other": pairs.col,
            "work": work[pairs.col],
            "likeness": pairs.data,
        }
    )
    return (
        table.filter(work[pairs.row] != work[pairs.col])
        .sort("game", -pl.col("likeness"), "other")
        .unique(["game", "work"], keep="first", maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("game"))
        .filter(pl.col("rank") <= SIMILAR)
        .select(
            pl.lit(games["id"]).gather("game").alias("game"),
            pl.lit(games["id"]).gather("other").alias("other"),
            "rank",
        )
    )
