"""Picking a varied list from a longer one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def number_series(series: Sequence[str | None]) -> NDArray[np.int64]:
    """A number for each game, which only games of the same series share."""
    first_place: dict[str, int] = {}
    numbers = [
        first_place.setdefault(name, place) if name else place
        for place, name in enumerate(series)
    ]
    return np.array(numbers, np.int64)


def diversify(
    scores: NDArray[np.float32],
    vectors: NDArray[np.float32],
    series: NDArray[np.int64],
    top: int,
    diversity: float,
) -> NDArray[np.int64]:
    """The positions of `top` picks in each row of candidates, padded with -1.

    This is maximal marginal relevance. Each pick is the best candidate after a penalty
    for resembling earlier picks: one unit for each of the same series, and cosine ** 4
    units for the closest of the others. A score of -inf marks an empty position.
    """
    rows = np.arange(len(scores))
    # In log odds: 2.5 at a diversity of 0.5, and more than any gap in scores at 1.
    penalty = 3 * diversity / (1.1 - diversity)
    remaining = scores.copy()
    closeness = np.zeros_like(scores)
    picks = []
    for _ in range(top):
        pick = (remaining - penalty * closeness).argmax(axis=1)
        picks.append(np.where(np.isneginf(remaining[rows, pick]), -1, pick))
        remaining[rows, pick] = -np.inf

        same_series = series == series[rows, pick, None]
        remaining -= penalty * same_series
        cosine = (vectors @ vectors[rows, pick][..., None])[..., 0]
        closeness = np.maximum(closeness, np.where(same_series, 0, cosine.clip(0) ** 4))
    return np.column_stack(picks)
