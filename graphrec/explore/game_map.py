"""Game vectors laid flat for the map."""

import numpy as np
import polars as pl
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import unit
from graphrec.core.catalogue import Catalogue
from graphrec.core.model import Model
from graphrec.learn.content import Content

# t-SNE takes minutes for more games than this, so the others are placed beside their nearest among these.
LANDMARKS = 6000


def lay_out(model: Model, games: pl.DataFrame, rows: Ints, reviews: Ints) -> Floats:
    """A point for each of some rows of the model."""
    # By its vector alone, each port of a game would lie with its console and far from its series.
    alike = Content(
        Catalogue(games.filter(pl.col("id").is_in(model.games)))
    ).nearest_in_words
    pull = np.minimum(2 * alike.max(axis=1).toarray() ** 2, 1)[:, None]
    return _flattened(
        unit(model.source + pull * unit(alike.power(2) @ model.source))[rows], reviews
    )


def _flattened(vectors: Floats, reviews: Ints) -> Floats:
    """A point in the unit square for each vector."""
    if len(vectors) < 5:
        return np.column_stack([np.linspace(0.2, 0.8, len(vectors))] * 2).astype(
            np.float32
        )
    known = np.argsort(-reviews, kind="stable")[:LANDMARKS]
    tsne = TSNE(
        perplexity=min(60, len(known) / 12 + 1),
        init="pca",
        max_iter=500,
        random_state=0,
        n_jobs=-1,
    )
    flat = tsne.fit_transform(vectors[known])
    _, nearest = NearestNeighbors(n_neighbors=3).fit(vectors[known]).kneighbors(vectors)
    # The median stays among its neighbours, where a mean would fall between two clusters.
    points = np.median(flat[nearest], axis=1) + np.random.default_rng(0).normal(
        0, flat.std() / 80, (len(vectors), 2)
    )
    points[known] = flat
    points -= points.min(axis=0)
    return (points / max(points.max(), 1e-9)).astype(np.float32)  # type: ignore[no-any-return]
