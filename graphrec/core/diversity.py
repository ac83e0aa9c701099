"""Picking a varied list from a longer one."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def number_series(series: Sequence[str | None]) -> NDArray[np.int64]:
    """A number for each game, the same within a series."""
    first: dict[str | int, int] = {}
    return np.array(
        [first.setdefault(name or place, place) for place, name in enumerate(series)],
        np.int64,
    )


def diversify(
    scores: NDArray[np.float32],
    vectors: NDArray[np.float32],
    series: NDArray[np.int64],
    top: int,
    diversity: float,
) -> NDArray[np.int64]:
    """For each row of candidates, the places of `top` picks, or -1 once only scores of -inf are left.

    Each pick is the best after a penalty for its likeness to the earlier ones: 1 for each of the same series, and
    for the closest of the others the fourth power of the cosine between their vectors.
    """
    rows = np.arange(len(scores))
    penalty = (
        3 * diversity / (1.1 - diversity)
    )  # In log odds: 2.5 at one half, and more than any lead at 1.
    left, closeness, picks = scores.copy(), np.zeros_like(scores), []
    for _ in range(top):
        pick = (left - penalty * closeness).argmax(axis=1)
        picks.append(np.where(np.isneginf(left[rows, pick]), -1, pick))
        left[rows, pick] = -np.inf
        cosine = (vectors @ vectors[rows, pick][..., None])[..., 0]
        same_series = series == series[rows, pick, None]
        left -= penalty * same_series
        closeness = np.maximum(closeness, np.where(same_series, 0, cosine.clip(0) ** 4))
    return np.column_stack(picks)
