"""95% confidence intervals by the jackknife over users.

The jackknife serves means, ratios and counts of distinct games alike.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri, stdtrit

from graphrec.evaluation import Estimate, Figure

QUANTILE = 0.975


@dataclass(frozen=True)
class Statistic:
    """A measured value, with what it takes to give it an interval."""

    value: float
    # What the value would be without each user in turn.
    without_each: NDArray[np.float64]
    # A share lies between 0 and 1, and so must its interval.
    is_share: bool = False
    # The standard error is taken to be at least this.
    least_error: float = 0.0

    @classmethod
    def mean(
        cls, sums: ArrayLike, counts: ArrayLike = 1, is_share: bool = False
    ) -> "Statistic":
        """The mean of some values, given their sum and number for each user."""
        sums, counts = np.broadcast_arrays(np.asarray(sums, float), counts)
        without_each = (sums.sum() - sums) / np.maximum(counts.sum() - counts, 1)
        return cls(float(sums.sum() / max(counts.sum(), 1)), without_each, is_share)

    def root(self) -> "Statistic":
        """The square root, as from a mean squared error to an RMSE."""
        return Statistic(math.sqrt(self.value), np.sqrt(self.without_each.clip(0)))

    def __sub__(self, other: "Statistic") -> "Statistic":
        """The difference, paired by user."""
        without_each = self.without_each - other.without_each
        return Statistic(self.value - other.value, without_each)

    def estimate(self) -> Estimate:
        users = len(self.without_each)
        if users < 2:
            return Estimate(self.value, None, None)
        jackknife_variance = float((users - 1) * self.without_each.var())
        variance = max(jackknife_variance, self.least_error**2)
        if self.is_share:
            return Estimate(self.value, *_wilson(self.value, variance, users))
        # stdtrit is the quantile function of Student's t.
        margin = float(stdtrit(users - 1, QUANTILE)) * math.sqrt(variance)
        return Estimate(self.value, self.value - margin, self.value + margin)


def _wilson(share: float, variance: float, users: int) -> tuple[float, float]:
    """Wilson's interval, for as many trials as would give this variance.

    Unlike the normal interval, it keeps a width when no user has a hit.
    """
    trials: float = users
    if 0 < share < 1 and variance > 1e-20:
        trials = share * (1 - share) / variance
    # z ** 2 / n in the usual formula.
    pull = float(ndtri(QUANTILE)) ** 2 / trials
    centre = share + pull / 2
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low = max(0.0, (centre - margin) / (1 + pull))
    high = min(1.0, (centre + margin) / (1 + pull))
    # Rounding must not leave the share outside its own interval.
    return min(share, low), max(share, high)


def figures(
    statistics: dict[str, Statistic], reference: dict[str, Statistic]
) -> dict[str, Figure]:
    """Each statistic with its interval and its paired difference from the reference."""
    by_name = {}
    for name, statistic in statistics.items():
        difference = None
        if statistics is not reference:
            difference = (statistic - reference[name]).estimate()
        by_name[name] = Figure(**vars(statistic.estimate()), difference=difference)
    return by_name
