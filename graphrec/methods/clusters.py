"""Ratings averaged over clusters of users and clusters of games."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, matrix, unit, unit_rows
from graphrec.methods.algebra import directions
from graphrec.methods.contract import (
    Parts,
    RatingMethod,
    Reasons,
    between,
    lacking_ratings,
)
from graphrec.methods.training_data import TrainingData, UserBatch


class Clustering:
    """k-means on the directions of sparse rows. On the rows themselves it leaves nearly all in one cluster."""

    def __init__(self, rows: csr_array, most: int, seed: int) -> None:
        self._axes = directions(unit_rows(rows), seed)
        points = self._points(rows)
        self.size = min(most, len(np.unique(points.round(2), axis=0)))
        self._kmeans = KMeans(self.size, random_state=seed).fit(points)
        self.labels: Ints = self._kmeans.labels_
        self.centres: Floats = unit(self._kmeans.cluster_centers_)

    def _points(self, rows: csr_array) -> Floats:
        return unit(rows @ self._axes)

    def assign(self, rows: csr_array) -> Ints:
        labels: Ints = self._kmeans.predict(self._points(rows))
        return labels


@dataclass
class Clusters(RatingMethod):
    """A rating is the mean in its cell of the cluster-by-cluster utility matrix.

    An empty cell takes the mean of the `k` nearest user clusters that have one, weighted by cosine.
    """

    users: int = between(1, 1000, 20)
    games: int = between(1, 1000, 20)
    k: int = between(1, 1000, 5)

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_ratings(data)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        ratings = data.everyone.weights("raw")
        self._users = Clustering(ratings, self.users, data.seed)
        games = Clustering(ratings.T.tocsr(), self.games, data.seed)
        self._of_game = games.labels
        stated = data.everyone.stated.tocoo()
        cells = (
            self._users.labels[stated.row],
            games.labels[stated.col],
            (self._users.size, games.size),
        )
        self._counts = matrix(1, *cells).toarray()
        means = matrix(stated.data, *cells).toarray() / np.maximum(self._counts, 1)
        closeness = self._users.centres @ self._users.centres.T
        self._utility = fill_cells(
            means, self._counts > 0, closeness, self.k, data.mean_rating
        )

    def _cells(self, table: Floats, people: UserBatch) -> Floats:
        return table[self._users.assign(people.weights("raw"))][:, self._of_game]

    def predict(self, people: UserBatch) -> Floats:
        return np.where(
            self.data.histories.count > 0,
            self._cells(self._utility, people),
            self.data.mean_rating,
        )

    def parts(self, people: UserBatch) -> Parts:
        return {"rating": self.predict(people) * (self.data.histories.count > 0)}

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        tables = self.parts(people)["rating"], self._cells(self._counts, people)
        ratings, counts = (
            np.take_along_axis(table, games, 1).ravel().tolist() for table in tables
        )
        return [
            f"similar players {'rate' if count else 'would rate'} games like it {rating:.1f}"
            if rating
            else None
            for rating, count in zip(ratings, counts, strict=True)
        ]


def fill_cells(
    means: Floats, known: np.ndarray, closeness: Floats, k: int, otherwise: float
) -> Floats:
    filled = means.copy()
    for row in range(len(means)):
        nearest = np.argsort(-closeness[row], kind="stable")
        weights = closeness[row, nearest, None].clip(0) * (
            known[nearest] & (known[nearest].cumsum(axis=0) <= k)
        )
        total = weights.sum(axis=0)
        borrowed = np.where(
            total > 0,
            (weights * means[nearest]).sum(axis=0) * inverse(total),
            otherwise,
        )
        filled[row] = np.where(known[row], means[row], borrowed)
    return filled
