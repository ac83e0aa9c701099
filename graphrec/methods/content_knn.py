"""Nearest neighbours by keywords, among the user's own games."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.cluster.vq import kmeans
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, unit
from graphrec.methods.citations import cite_shared
from graphrec.methods.contract import Parts, RatingMethod, Reasons, between
from graphrec.methods.feature_selection import KeywordMethod
from graphrec.methods.training_data import TrainingData, UserBatch


@dataclass(frozen=True)
class _Examples:
    """One user's games, or groups of them, as the classifier's training examples."""

    # The keywords that occur in them, as columns of the catalogue.
    columns: Ints
    # A row for each example, over those keywords.
    vectors: Floats
    # What each example counts in a score, and in a predicted rating. They differ only
    # for a game named with --disliked, whose vote is negative.
    votes: Floats
    ratings: Floats
    # [keyword set, example], and 0 for all but the set's k nearest examples.
    cosines: Floats


@dataclass
class ContentKnn(KeywordMethod, RatingMethod):
    """A game's score is cosine times rating, summed over the user's k nearest games.

    With `groups`, k-means first merges the user's games of each rating into at most
    that many.
    """

    k: int = between(1, 1000, 5, (1, 5, 20))
    groups: int = between(0, 1000, 0)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        # Games with the same keywords get the same score, and many catalogues have few
        # distinct keyword sets. So sets are scored, and not games.
        has = data.catalogue.has
        first_with_set: dict[bytes, int] = {}
        firsts = [
            first_with_set.setdefault(keywords.tobytes(), game)
            for game, keywords in enumerate(np.split(has.indices, has.indptr[1:-1]))
        ]
        distinct, self._set_of_game = np.unique(firsts, return_inverse=True)
        self._sets = has[distinct]
        self._sets_by_keyword = self._sets.tocsc()

    def _examples(self, users: UserBatch) -> Iterator[_Examples]:
        """Each user's examples. Cosines are under that user's keyword weights."""
        weights = self.keyword_weights(users)
        inverse_set_lengths = inverse(np.sqrt(self._sets @ weights.T).T)
        # These two have a row for each review in the batch.
        keywords = self.data.catalogue.has[users.owned.indices]
        all_labels = np.column_stack([users.weights("raw").data, users.filled_ratings])

        for user, (start, end) in enumerate(pairwise(users.owned.indptr)):
            games, labels = keywords[start:end], all_labels[start:end]
            columns = np.unique(games.indices)
            scale = np.sqrt(weights[user, columns])
            vectors = games[:, columns].toarray() * scale
            if 0 < self.groups < len(vectors) and len(columns):
                vectors, labels = self._grouped(vectors, labels)
            # The second `scale` is that of the keyword sets, which are left unscaled.
            vectors = unit(vectors) * scale
            products = self._sets_by_keyword[:, columns] @ vectors.T
            cosines = products * inverse_set_lengths[user, :, None]
            if len(vectors) > self.k:
                too_far = np.argpartition(-cosines, self.k, axis=1)[:, self.k :]
                np.put_along_axis(cosines, too_far, 0, axis=1)
            votes, ratings = labels.T
            yield _Examples(columns, vectors, votes, ratings, cosines)

    def _grouped(self, vectors: Floats, labels: Floats) -> tuple[Floats, Floats]:
        """At most `groups` centroids for each distinct label, and their labels."""
        distinct, label_of = np.unique(labels, axis=0, return_inverse=True)
        centroids = []
        for label in range(len(distinct)):
            games = vectors[label_of == label]
            if len(games) > self.groups:
                games, _ = kmeans(games, self.groups, iter=1, seed=self.data.seed)
            centroids.append(games)
        sizes = [len(each) for each in centroids]
        return np.vstack(centroids), np.repeat(distinct, sizes, axis=0)

    def parts(self, users: UserBatch) -> Parts:
        by_set = np.array([own.cosines @ own.votes for own in self._examples(users)])
        return {"content": by_set.T[self._set_of_game].T}

    def predict(self, users: UserBatch) -> Floats:
        sums = [
            (own.cosines @ own.ratings, own.cosines.sum(axis=1))
            for own in self._examples(users)
        ]
        total, weight = np.array(sums).swapaxes(0, 1)
        by_set = np.where(weight > 0, total * inverse(weight), users.mean[:, None])
        return by_set[:, self._set_of_game]

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        names = self.data.catalogue.keyword_names
        sets = self._set_of_game[games]
        reasons: Reasons = []
        for own, listed in zip(self._examples(users), sets, strict=True):
            votes = (own.cosines[listed] > 0) * own.votes
            has_keyword = self._sets[listed][:, own.columns].toarray()
            gains = csr_array(votes @ own.vectors * has_keyword)
            reasons += cite_shared(gains, [names[column] for column in own.columns])
        return reasons
