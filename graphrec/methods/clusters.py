"""Ratings averaged over clusters of users and clusters of games."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import inverse, matrix, unit, unit_rows
from graphrec.methods.algebra import principal_axes
from graphrec.methods.contract import (
    Parts,
    RatingMethod,
    Reasons,
    between,
    lacking_ratings,
)
from graphrec.methods.training_data import TrainingData, UserBatch


class Clustering:
    """k-means on sparse rows, after an SVD has made them short and dense.

    On the sparse rows themselves, k-means leaves nearly all in one cluster.
    """

    def __init__(self, rows: csr_array, most: int, seed: int) -> None:
        self._axes = principal_axes(unit_rows(rows), seed)
        points = self._points(rows)
        distinct = len(np.unique(points.round(2), axis=0))
        self.size = min(most, distinct)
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

    An empty cell takes the mean of the `k` nearest user clusters that have one,
    weighted by cosine.
    """

    # How many clusters of each there are.
    users: int = between(1, 1000, 20, (5, 20, 100))
    games: int = between(1, 1000, 20, (5, 20, 100))
    k: int = between(1, 1000, 5)

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_ratings(data)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        ratings = data.everyone.weights("raw")
        user_clusters = Clustering(ratings, self.users, data.seed)
        game_clusters = Clustering(ratings.T.tocsr(), self.games, data.seed)
        self._user_clusters = user_clusters
        self._cluster_of_game = game_clusters.labels

        given = data.everyone.given_ratings.tocoo()
        rows = user_clusters.labels[given.row]
        columns = game_clusters.labels[given.col]
        shape = (user_clusters.size, game_clusters.size)
        self._counts = matrix(1, rows, columns, shape).toarray()
        sums = matrix(given.data, rows, columns, shape).toarray()
        means = sums / np.maximum(self._counts, 1)
        closeness = user_clusters.centres @ user_clusters.centres.T
        self._utility = fill_cells(
            means, self._counts > 0, closeness, self.k, data.mean_rating
        )

    def _look_up(self, table: Floats, users: UserBatch) -> Floats:
        """For each user and game, their cell of a cluster-by-cluster table."""
        clusters = self._user_clusters.assign(users.weights("raw"))
        return table[clusters][:, self._cluster_of_game]

    def predict(self, users: UserBatch) -> Floats:
        is_reviewed = self.data.histories.count > 0
        ratings = self._look_up(self._utility, users)
        return np.where(is_reviewed, ratings, self.data.mean_rating)

    def parts(self, users: UserBatch) -> Parts:
        is_reviewed = self.data.histories.count > 0
        return {"rating": self.predict(users) * is_reviewed}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        ratings = np.take_along_axis(self.parts(users)["rating"], games, 1)
        counts = np.take_along_axis(self._look_up(self._counts, users), games, 1)
        reasons = []
        for rating, count in zip(ratings.flat, counts.flat, strict=True):
            verb = "rate" if count else "would rate"
            reason = f"similar players {verb} games like it {rating:.1f}"
            reasons.append(reason if rating else None)
        return reasons


def fill_cells(
    means: Floats, known: Flags, closeness: Floats, k: int, otherwise: float
) -> Floats:
    """The means, with each cell that is not `known` filled in from its column.

    It gets the mean of the `k` closest rows that know the column, weighted by their
    `closeness`, or `otherwise` if none is close at all.
    """
    filled = means.copy()
    for row in range(len(means)):
        nearest = np.argsort(-closeness[row], kind="stable")
        is_used = known[nearest] & (known[nearest].cumsum(axis=0) <= k)
        weights = closeness[row, nearest, None].clip(0) * is_used
        total = weights.sum(axis=0)
        weighted_mean = (weights * means[nearest]).sum(axis=0) * inverse(total)
        estimate = np.where(total > 0, weighted_mean, otherwise)
        filled[row] = np.where(known[row], means[row], estimate)
    return filled
