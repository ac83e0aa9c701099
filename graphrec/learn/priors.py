"""What speaks for a game whoever asks. Learned weights blend these into the `popular` part."""

import numpy as np
from scipy.sparse.linalg import cg

from graphrec.learn.histories import Histories
from graphrec.learn.matrices import diagonal
from graphrec.model import Floats

TREND_HALF_LIFE_DAYS = 30


def prior_signals(histories: Histories) -> dict[str, Floats]:
    pairs = histories.pairs(decay=0.8)
    both = pairs + pairs.T
    degree = both.sum(axis=1)
    count = np.log1p(histories.count)
    is_first = histories.back == histories.length[histories.user] - 1
    late = np.log1p(np.bincount(histories.game, 0.5**histories.back * ~is_first, histories.games))
    lateness = late - count
    # Least squares for "a game reviewed after another is one step newer", which needs no dates.
    steps = pairs.sum(axis=0) - pairs.sum(axis=1)
    newer, _ = cg(diagonal(degree + 5) - both, steps, M=diagonal(1 / (degree + 5)), rtol=1e-3, maxiter=60)
    signals = {
        "count": count,
        "late": late,
        "late_peers": (both @ lateness + 3 * np.average(lateness, weights=histories.count)) / (degree + 3),
        "newer": newer,
        "trend": _trend(histories),
    }
    return {name: signal.astype(np.float32) for name, signal in signals.items()}


def _trend(histories: Histories) -> Floats:
    dated = histories.only(~np.isnan(histories.at))
    if not len(dated.at):
        return np.zeros(histories.games, np.float32)
    # Not the very latest date: one mistyped year would make every other review ancient.
    age = np.maximum(np.quantile(dated.at, 0.999) - dated.at, 0)
    return np.log1p(np.bincount(dated.game, 0.5 ** (age / TREND_HALF_LIFE_DAYS), histories.games)).astype(np.float32)
