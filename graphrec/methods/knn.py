"""Collaborative filtering by nearest neighbours."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, row_numbers
from graphrec.methods.citations import cite, contributions
from graphrec.methods.contract import (
    Parts,
    RatingMethod,
    Reasons,
    between,
    lacking_ratings,
)
from graphrec.methods.similarity import Measure, Neighbours
from graphrec.methods.training_data import TrainingData, UserBatch, Weighting
from graphrec.system.text import counted

# What a similar user did, where their weight for a game is positive.
_VERBS = {"raw": "reviewed", "centred": "rated above their mean", "liked": "liked"}


@dataclass
class Knn(RatingMethod):
    """A score is similarity times rating, summed over the k nearest neighbours.

    A predicted rating is their weighted mean. Lists go by the sum, as the mean would
    put first whatever a single neighbour loved.
    """

    similarity: Measure = "cosine"
    ratings: Weighting = "raw"
    k: int = between(1, 1000, 50, (10, 50, 200, 1000))

    def lacks(self, data: TrainingData) -> str | None:
        needs_ratings = self.similarity == "pearson" or self.ratings == "centred"
        return lacking_ratings(data) if needs_ratings else None

    def _given(self, users: UserBatch) -> tuple[csr_array, csr_array]:
        """The given ratings, centred if so chosen, and a 1 for each of them."""
        ratings = users.given_ratings.copy()
        if self.ratings == "centred":
            ratings.data -= users.mean[row_numbers(ratings)]
        is_rated = users.given_ratings.copy()
        is_rated.data[:] = 1
        return ratings, is_rated

    @abstractmethod
    def _votes(self, users: UserBatch) -> tuple[csr_array, csr_array]:
        """For each user and game, the sums of similarity * rating and of similarity."""

    def predict(self, users: UserBatch) -> Floats:
        total, weight = (each.toarray() for each in self._votes(users))
        own_mean = users.mean[:, None]
        predicted = total * inverse(weight)
        if self.ratings == "centred":
            predicted = predicted + own_mean
        return np.where(weight > 0, predicted, own_mean)


@dataclass
class UserKnn(Knn):
    """The k users who are nearest to this one vote for their games."""

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        self._weights = data.everyone.weights(self.ratings)
        self._ratings, self._is_rated = self._given(data.everyone)
        self._index = Neighbours(self._weights, self.similarity, self.k)

    def _neighbours(self, users: UserBatch) -> csr_array:
        return self._index.nearest(users.weights(self.ratings), users.rows)

    def parts(self, users: UserBatch) -> Parts:
        return {"neighbours": (self._neighbours(users) @ self._weights).toarray()}

    def _votes(self, users: UserBatch) -> tuple[csr_array, csr_array]:
        neighbours = self._neighbours(users)
        return neighbours @ self._ratings, neighbours @ self._is_rated

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        in_favour = (self._neighbours(users).sign() @ (self._weights > 0)).toarray()
        counts = np.take_along_axis(in_favour, games, 1).astype(int).ravel().tolist()
        verb = _VERBS[self.ratings]
        return [
            f"{verb} by {counted(count, 'similar player')}" if count else None
            for count in counts
        ]


@dataclass
class ItemKnn(Knn):
    """Each of the user's games votes for the k games nearest to it."""

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        games = data.everyone.weights(self.ratings).T.tocsr()
        index = Neighbours(games, self.similarity, self.k)
        self._neighbours = index.nearest(games, np.arange(data.catalogue.size))
        self._voters = self._neighbours.T.tocsr()

    def parts(self, users: UserBatch) -> Parts:
        scores = users.weights(self.ratings) @ self._neighbours
        return {"neighbours": scores.toarray()}

    def _votes(self, users: UserBatch) -> tuple[csr_array, csr_array]:
        ratings, is_rated = self._given(users)
        return ratings @ self._neighbours, is_rated @ self._neighbours

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        gains = contributions(users.weights(self.ratings), self._voters, games)
        template = "players of {} also have it"
        if self.ratings == "centred" or self.similarity == "pearson":
            template = "players rate it as they rate {}"
        return cite(template, gains, self.data.catalogue.titles)
