"""Collaborative filtering by nearest neighbours."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, row_numbers
from graphrec.methods.citations import cite, terms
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


@dataclass
class Knn(RatingMethod):
    """A score is the sum of similarity times rating over the neighbours, and a predicted rating their weighted mean.

    Lists go by the sum, as the mean would put first whatever a single neighbour loved.
    """

    similarity: Measure = "cosine"
    ratings: Weighting = "raw"
    k: int = between(1, 1000, 50)

    def lacks(self, data: TrainingData) -> str | None:
        return (
            lacking_ratings(data)
            if self.similarity == "pearson" or self.ratings == "centred"
            else None
        )

    def _offsets(self, people: UserBatch) -> tuple[csr_array, csr_array]:
        """The given ratings, centred if so chosen, and a 1 for each of them."""
        offsets, ones = people.stated.copy(), people.stated.copy()
        if self.ratings == "centred":
            offsets.data -= people.mean[row_numbers(offsets)]
        ones.data[:] = 1
        return offsets, ones

    @abstractmethod
    def _votes(self, people: UserBatch) -> tuple[csr_array, csr_array]:
        """For each person and game, the sums of similarity times offset and of similarity."""

    def predict(self, people: UserBatch) -> Floats:
        total, weight = (each.toarray() for each in self._votes(people))
        mean = people.mean[:, None]
        return np.where(
            weight > 0,
            total * inverse(weight) + (mean if self.ratings == "centred" else 0),
            mean,
        )


@dataclass
class UserKnn(Knn):
    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        self._weights, self._stated = (
            data.everyone.weights(self.ratings),
            self._offsets(data.everyone),
        )
        self._users = Neighbours(self._weights, self.similarity, self.k)

    def _peers(self, people: UserBatch) -> csr_array:
        return self._users.nearest(people.weights(self.ratings), people.rows)

    def parts(self, people: UserBatch) -> Parts:
        return {"neighbours": (self._peers(people) @ self._weights).toarray()}

    def _votes(self, people: UserBatch) -> tuple[csr_array, csr_array]:
        peers, (offsets, ones) = self._peers(people), self._stated
        return peers @ offsets, peers @ ones

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        in_favour = (self._peers(people).sign() @ (self._weights > 0)).toarray()
        verb = {
            "raw": "reviewed",
            "centred": "rated above their mean",
            "liked": "liked",
        }[self.ratings]
        counts = np.take_along_axis(in_favour, games, 1).astype(int).ravel().tolist()
        return [
            f"{verb} by {counted(count, 'similar player')}" if count else None
            for count in counts
        ]


@dataclass
class ItemKnn(Knn):
    """Each of the person's games votes for the k games nearest to it."""

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        games = data.everyone.weights(self.ratings).T.tocsr()
        self._nearest = Neighbours(games, self.similarity, self.k).nearest(
            games, np.arange(data.catalogue.size)
        )
        self._voters = self._nearest.T.tocsr()

    def parts(self, people: UserBatch) -> Parts:
        return {"neighbours": (people.weights(self.ratings) @ self._nearest).toarray()}

    def _votes(self, people: UserBatch) -> tuple[csr_array, csr_array]:
        offsets, ones = self._offsets(people)
        return offsets @ self._nearest, ones @ self._nearest

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        given = terms(people.weights(self.ratings), self._voters, games)
        template = "players of {} also have it"
        if self.ratings == "centred" or self.similarity == "pearson":
            template = "players rate it as they rate {}"
        return cite(template, given, self.data.catalogue.titles)
