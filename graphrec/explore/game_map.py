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

# t-SNE takes minutes for more games than this. So it lays out only the most reviewed,
# and each other game is placed among its nearest of these landmarks.
LANDMARKS = 6000
NEAREST_LANDMARKS = 3
# Such games are scattered by the map's standard deviation over this.
SCATTER_DIVISOR = 80
# Fewer games than this are put on a line.
FEWEST_FOR_TSNE = 5
GAMES_PER_PERPLEXITY = 12
MOST_PERPLEXITY = 60
TSNE_ITERATIONS = 500
# A game is drawn towards those with like words by this times the squared likeness of
# the closest, up to 1.
WORD_PULL = 2


def lay_out(model: Model, games: pl.DataFrame, rows: Ints, reviews: Ints) -> Floats:
    """A point for each of some `rows` of the model, whose `reviews` are counted."""
    # By its vector alone, a port would lie with its console and far from its series.
    catalogue = Catalogue(games.filter(pl.col("id").is_in(model.games)))
    likeness = Content(catalogue).nearest_in_words
    pull = np.minimum(WORD_PULL * likeness.max(axis=1).toarray() ** 2, 1)
    like_games = unit(likeness.power(2) @ model.source)
    vectors = unit(model.source + pull[:, None] * like_games)
    return _flattened(vectors[rows], reviews)


def _flattened(vectors: Floats, reviews: Ints) -> Floats:
    """A point in the unit square for each vector."""
    if len(vectors) < FEWEST_FOR_TSNE:
        along = np.linspace(0.2, 0.8, len(vectors), dtype=np.float32)
        return np.column_stack([along, along])
    landmarks = np.argsort(-reviews, kind="stable")[:LANDMARKS]
    tsne = TSNE(
        perplexity=min(MOST_PERPLEXITY, len(landmarks) / GAMES_PER_PERPLEXITY + 1),
        init="pca",
        max_iter=TSNE_ITERATIONS,
        random_state=0,
        n_jobs=-1,
    )
    laid_out = tsne.fit_transform(vectors[landmarks])
    search = NearestNeighbors(n_neighbors=NEAREST_LANDMARKS).fit(vectors[landmarks])
    _, nearest = search.kneighbors(vectors)
    spread = laid_out.std() / SCATTER_DIVISOR
    scatter = np.random.default_rng(0).normal(0, spread, (len(vectors), 2))
    # A median stays in one cluster, where a mean would fall between two.
    points = np.median(laid_out[nearest], axis=1) + scatter
    points[landmarks] = laid_out
    points -= points.min(axis=0)
    return np.asarray(points / max(points.max(), 1e-9), np.float32)
