"""Which keywords tell a person's liked games, disliked games and all other games apart."""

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

Table = NDArray[np.float64]


@dataclass
class Selecting(Method):
    """With a `measure`, keywords are weighted by it, or with `keep` only so many of the best count, all alike."""

    measure: Literal["none", "gini", "entropy", "chi2"] = "none"
    keep: int = between(0, 100_000, 0)

    def __post_init__(self) -> None:
        if self.keep and self.measure == "none":
            self.measure = "chi2"

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def keyword_weights(self, people: UserBatch) -> Floats:
        """From 0 to 1, for each person and keyword."""
        if self.measure == "none":
            return np.ones((len(people), self.data.catalogue.has.shape[1]), np.float32)
        power = (
            MEASURES[self.measure](self._tables(people))
            .round(12)
            .clip(0)
            .astype(np.float32)
        )
        if not self.keep:
            weights: Floats = power * inverse(power.max(axis=1, keepdims=True))
            return weights
        weights = np.zeros_like(power)
        np.put_along_axis(
            weights,
            np.argsort(-power, axis=1, kind="stable")[:, : self.keep],
            1,
            axis=1,
        )
        return weights * (power > 0)

    def _tables(self, people: UserBatch) -> Table:
        """Counts of games: [with or without the keyword, class, person, keyword]."""
        has, classes = self.data.catalogue.has, (people.liked, people.disliked)
        having = [(games @ has).toarray() for games in classes]
        sizes = [games.sum(axis=1)[:, None] for games in classes]
        with_keyword = np.array([*having, has.sum(axis=0) - sum(having)], float)
        return np.array(
            [with_keyword, np.array([*sizes, has.shape[0] - sum(sizes)]) - with_keyword]
        )


def gini_gain(table: Table) -> Table:
    return _gain(table, lambda share: share * (1 - share))


def information_gain(table: Table) -> Table:
    return _gain(table, lambda share: entr(share) / np.log(2))


def _gain(table: Table, term: Callable[[Table], Table]) -> Table:
    """The impurity of the classes, less its mean over the two sides of the keyword."""

    def impurity(counts: Table) -> Table:
        size = counts.sum(axis=0)
        return np.asarray(size * term(counts / np.maximum(size, 1)).sum(axis=0))

    return np.asarray(
        (impurity(table[0] + table[1]) - impurity(table[0]) - impurity(table[1]))
        / table.sum(axis=(0, 1))
    )


def chi_squared(table: Table) -> Table:
    expected = (
        table.sum(axis=0, keepdims=True)
        * table.sum(axis=1, keepdims=True)
        / table.sum(axis=(0, 1))
    )
    return np.asarray(
        ((table - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(axis=(0, 1))
    )


MEASURES = {"gini": gini_gain, "entropy": information_gain, "chi2": chi_squared}
