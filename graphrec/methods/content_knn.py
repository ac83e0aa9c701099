"""Nearest neighbours by keywords, among the person's own games."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import kmeans
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, unit
from graphrec.methods.citations import cite_shared
from graphrec.methods.contract import Parts, RatingMethod, Reasons, between
from graphrec.methods.feature_selection import Selecting
from graphrec.methods.training_data import TrainingData, UserBatch


@dataclass(frozen=True)
class _Examples:
    """One person's games or groups of games, over the keywords in `columns`.

    `cosines` has a row for each distinct set of keywords in the catalogue, and is 0 beyond its k nearest examples.
    """

    columns: Ints
    vectors: Floats
    votes: Floats
    ratings: Floats
    cosines: Floats


@dataclass
class ContentKnn(Selecting, RatingMethod):
    """A score is the sum of cosine times rating over the k of the person's games that are nearest to the game.

    With `groups`, their games of each rating are first merged into at most so many by k-means.
    """

    k: int = between(1, 1000, 5)
    groups: int = between(0, 1000, 0)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        # Games with the same keywords get the same score, and many catalogues have few distinct sets.
        has, seen = data.catalogue.has, dict[bytes, int]()
        first = [
            seen.setdefault(keys.tobytes(), game)
            for game, keys in enumerate(np.split(has.indices, has.indptr[1:-1]))
        ]
        distinct, self._set_of = np.unique(first, return_inverse=True)
        self._sets = has[distinct]
        self._by_keyword = self._sets.tocsc()

    def _examples(self, people: UserBatch) -> Iterator[_Examples]:
        weights, starts = self.keyword_weights(people), people.owned.indptr
        lengths = inverse(np.sqrt(self._sets @ weights.T).T)
        reviewed, votes = (
            self.data.catalogue.has[people.owned.indices],
            people.weights("raw").data,
        )
        for person, own in enumerate(map(slice, starts[:-1], starts[1:])):
            games = reviewed[own]
            columns = np.unique(games.indices)
            scale = np.sqrt(weights[person, columns])
            vectors, labels = (
                games[:, columns].toarray() * scale,
                np.column_stack([votes[own], people.filled[own]]),
            )
            if 0 < self.groups < len(vectors) and len(columns):
                vectors, labels = self._grouped(vectors, labels)
            vectors = unit(vectors) * scale
            cosines = (
                self._by_keyword[:, columns] @ vectors.T * lengths[person, :, None]
            )
            if len(vectors) > self.k:
                np.put_along_axis(
                    cosines,
                    np.argpartition(-cosines, self.k, axis=1)[:, self.k :],
                    0,
                    axis=1,
                )
            yield _Examples(columns, vectors, labels[:, 0], labels[:, 1], cosines)

    def _grouped(self, vectors: Floats, labels: Floats) -> tuple[Floats, Floats]:
        kinds, kind = np.unique(labels, axis=0, return_inverse=True)
        groups = [vectors[kind == n] for n in range(len(kinds))]
        groups = [
            kmeans(games, self.groups, iter=1, seed=self.data.seed)[0]
            if len(games) > self.groups
            else games
            for games in groups
        ]
        return np.vstack(groups), np.repeat(
            kinds, [len(games) for games in groups], axis=0
        )

    def parts(self, people: UserBatch) -> Parts:
        return {
            "content": np.array(
                [own.cosines @ own.votes for own in self._examples(people)]
            )
            .T[self._set_of]
            .T
        }

    def predict(self, people: UserBatch) -> Floats:
        sums = [
            (own.cosines @ own.ratings, own.cosines.sum(axis=1))
            for own in self._examples(people)
        ]
        total, weight = np.array(sums).swapaxes(0, 1)
        return np.where(weight > 0, total * inverse(weight), people.mean[:, None])[
            :, self._set_of
        ]

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        found: Reasons = []
        for own, listed in zip(
            self._examples(people), self._set_of[games], strict=True
        ):
            given = (
                ((own.cosines[listed] > 0) * own.votes)
                @ own.vectors
                * self._sets[listed][:, own.columns].toarray()
            )
            found += cite_shared(
                csr_array(given),
                [self.data.catalogue.keyword_names[column] for column in own.columns],
            )
        return found
