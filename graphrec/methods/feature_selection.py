"""Which keywords tell apart a user's liked games, disliked games and all others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from graphrec.arrays import Floats
from graphrec.arrays.operations import inverse
from graphrec.methods.contract import Method, between, lacking_keywords
from graphrec.methods.training_data import TrainingData, UserBatch

# A contingency table: counts of games by [has the keyword or lacks it, class, ...].
# The classes are liked, disliked and not reviewed.
Table = NDArray[np.float64]


@dataclass
class KeywordMethod(Method):
    """A method that works from keywords, and can weigh or select them for each user.

    With a `measure`, each keyword is weighted by it. With `keep`, only that many of the
    best keywords count, and all alike.
    """

    measure: Literal["none", "gini", "entropy", "chi2"] = "none"
    keep: int = between(0, 100_000, 0)

    def __post_init__(self) -> None:
        if self.keep and self.measure == "none":
            self.measure = "chi2"

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def keyword_weights(self, users: UserBatch) -> Floats:
        """A weight from 0 to 1 for each user and keyword."""
        if self.measure == "none":
            return np.ones((len(users), self.data.catalogue.has.shape[1]), np.float32)
        measured = MEASURES[self.measure](self._tables(users))
        # Rounding gives exactly 0 to a keyword that tells nothing.
        merit = measured.round(12).clip(0).astype(np.float32)
        weights: Floats
        if self.keep:
            best = np.argsort(-merit, axis=1, kind="stable")[:, : self.keep]
            weights = np.zeros_like(merit)
            np.put_along_axis(weights, best, 1, axis=1)
            weights *= merit > 0
        else:
            weights = merit * inverse(merit.max(axis=1, keepdims=True))
        return weights

    def _tables(self, users: UserBatch) -> Table:
        """A table for each user and keyword, which are the last two axes."""
        has = self.data.catalogue.has
        classes = (users.liked, users.disliked)
        having = [(games @ has).toarray() for games in classes]
        having.append(has.sum(axis=0) - sum(having))
        sizes = [games.sum(axis=1)[:, None] for games in classes]
        sizes.append(has.shape[0] - sum(sizes))
        with_keyword = np.array(having, float)
        return np.array([with_keyword, np.array(sizes) - with_keyword])


def gini_gain(table: Table) -> Table:
    return _gain(table, lambda share: share * (1 - share))


def information_gain(table: Table) -> Table:
    return _gain(table, lambda share: entr(share) / np.log(2))


def _gain(table: Table, term: Callable[[Table], Table]) -> Table:
    """How much splitting on the keyword lowers the impurity of the classes.

    Impurity is the sum of `term` over the classes' shares.
    """

    def impurity_times_size(counts: Table) -> Table:
        size = counts.sum(axis=0)
        return np.asarray(size * term(counts / np.maximum(size, 1)).sum(axis=0))

    having, lacking = table
    before = impurity_times_size(having + lacking)
    gain = before - impurity_times_size(having) - impurity_times_size(lacking)
    return np.asarray(gain / table.sum(axis=(0, 1)))


def chi_squared(table: Table) -> Table:
    by_class = table.sum(axis=0, keepdims=True)
    by_keyword = table.sum(axis=1, keepdims=True)
    expected = by_class * by_keyword / table.sum(axis=(0, 1))
    cells = (table - expected) ** 2 / np.where(expected > 0, expected, 1)
    return np.asarray(cells.sum(axis=(0, 1)))


MEASURES = {"gini": gini_gain, "entropy": information_gain, "chi2": chi_squared}
