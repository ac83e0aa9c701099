"""95% intervals by the jackknife over users, which serves means, ratios and counts of distinct games alike."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

from graphrec.evaluation import Estimate, Figure

QUANTILE = 0.975


@dataclass(frozen=True)
class Statistic:
    """A value, and what it would be without each user in turn. A share lies between 0 and 1."""

    value: float
    without_each: NDArray[np.float64]
    is_share: bool = False
    least_error: float = 0.0

    @classmethod
    def mean(
        cls, sums: ArrayLike, counts: ArrayLike = 1, is_share: bool = False
    ) -> "Statistic":
        """The mean of some values, given their sum and number for each user."""
        sums, counts = np.broadcast_arrays(np.asarray(sums, float), counts)
        others = (sums.sum() - sums) / np.maximum(counts.sum() - counts, 1)
        return cls(float(sums.sum() / max(counts.sum(), 1)), others, is_share)

    def root(self) -> "Statistic":
        return Statistic(math.sqrt(self.value), np.sqrt(self.without_each.clip(0)))

    def __sub__(self, other: "Statistic") -> "Statistic":
        return Statistic(
            self.value - other.value, self.without_each - other.without_each
        )

    def estimate(self) -> Estimate:
        users = len(self.without_each)
        if users < 2:
            return Estimate(self.value, None, None)
        variance = max(
            float((users - 1) * self.without_each.var()), self.least_error**2
        )
        if self.is_share:
            return Estimate(self.value, *_wilson(self.value, variance, users))
        margin = float(stdtrit(users - 1, QUANTILE)) * math.sqrt(variance)
        return Estimate(self.value, self.value - margin, self.value + margin)


def _wilson(share: float, variance: float, users: int) -> tuple[float, float]:
    """Wilson's interval for as many trials as would give this variance. It keeps a width when nobody has a hit."""
    trials = (
        share * (1 - share) / variance if 0 < share < 1 and variance > 1e-20 else users
    )
    pull = float(ndtri(QUANTILE)) ** 2 / trials
    centre, margin = (
        share + pull / 2,
        math.sqrt(pull * share * (1 - share) + pull**2 / 4),
    )
    return min(share, max(0.0, (centre - margin) / (1 + pull))), max(
        share, min(1.0, (centre + margin) / (1 + pull))
    )


def figures(
    found: dict[str, Statistic], reference: dict[str, Statistic]
) -> dict[str, Figure]:
    """Each statistic with its interval and its paired difference from the reference's."""
    return {
        name: Figure(
            **vars(statistic.estimate()),
            difference=None
            if found is reference
            else (statistic - reference[name]).estimate(),
        )
        for name, statistic in found.items()
    }
