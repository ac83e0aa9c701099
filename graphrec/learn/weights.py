"""How much each signal counts, learned from reviews that the signals have not seen.

A signal is a part of the score before its weight, or one of those in priors.py. Each
weight is a level and a slope in ln(length of the history).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import inverse
from graphrec.core.model import Pair
from graphrec.core.score_parts import PARTS, WEIGHTED_PARTS
from graphrec.learn.validation import ValidationSplit
from graphrec.rank.top_k import NONE, Lists

# Learning starts from these and is drawn back to them, so a store with few reviews
# keeps about these.
USUAL: dict[str, Pair] = {
    **{part.name: (part.usual, 0.0) for part in WEIGHTED_PARTS},
    "count": (0.3, 0.0),
    "fame": (0.3, 0.0),
    "alone": (0.0, 0.0),
    "early": (0.0, 0.0),
    "late": (0.2, 0.0),
    "late_peers": (1.5, 0.0),
    "newer": (0.3, 0.0),
    "trend": (0.4, 0.0),
    "age": (-0.2, 0.0),
    "central": (-0.6, 0.0),
    "typical": (0.0, 0.0),
    "named": (-0.8, 0.0),
}
FEWEST_EXAMPLES = 30
# The regression measures ln(length) from here, so that levels and slopes are nearly
# independent.
TYPICAL_LOG_LENGTH = 1.5
# L-BFGS stops when a step gains less than this share of the loss, which is near the
# precision of float32. It remembers enough steps to model the whole curvature.
TOLERANCE = 1e-6
STEPS_REMEMBERED = 40


class Examples(NamedTuple):
    """A row for each user whose answer is among their candidates."""

    # Users x signals x candidates.
    signals: Floats
    # False for the empty places of a user who has too few candidates.
    is_candidate: Flags
    # The answer's place among the candidates.
    answer: Ints
    importance: Floats
    log_length: Floats


def examples_of(
    candidates: Lists,
    split: ValidationSplit,
    usual: dict[str, Pair],
    prior_signals: dict[str, Floats],
) -> Examples:
    """The examples of the split's `weight_users`, with signals in the order of `usual`.

    The candidates were ranked with the `usual` weights, which are divided out of their
    parts again. A part whose usual weight is 0 gives signals of 0.
    """
    is_answer = candidates.games == split.answers[split.weight_users, None]
    is_found = is_answer.any(axis=1)
    users, games = split.weight_users[is_found], candidates.games[is_found]
    signals = np.empty((len(users), len(usual), games.shape[1]), np.float32)
    for n, (name, (level, _)) in enumerate(usual.items()):
        if name in prior_signals:
            signals[:, n] = prior_signals[name][games]
        else:
            part = candidates.parts[..., PARTS.index(name)]
            signals[:, n] = part[is_found] * inverse(level)
    return Examples(
        signals=signals,
        is_candidate=games != NONE,
        answer=is_answer[is_found].argmax(axis=1),
        importance=split.importance[users],
        log_length=split.queries.log_length[users],
    )


def learn_weights(examples: Examples, usual: dict[str, Pair]) -> dict[str, Pair]:
    """The weights that make the answers likeliest without straying far from `usual`."""
    if len(examples.answer) < FEWEST_EXAMPLES:
        return usual
    start = np.array(list(usual.values())).T
    typical_levels, slopes = _softmax_regression(examples, start).tolist()
    return {
        name: (level - TYPICAL_LOG_LENGTH * slope, slope)
        for name, level, slope in zip(usual, typical_levels, slopes, strict=True)
    }


def _softmax_regression(
    examples: Examples, start: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Minimise the answers' cross-entropy plus half the squared distance from `start`.

    The weights are two rows: levels for a typical history, and slopes.
    """
    signals, answer = examples.signals, examples.answer
    users = np.arange(len(answer))
    importance = examples.importance / examples.importance.mean()
    # A user's row, times the two rows of weights, gives their weight for each signal.
    log_length = examples.log_length - TYPICAL_LOG_LENGTH
    lengths = np.column_stack([np.ones_like(log_length), log_length])
    mask = np.where(examples.is_candidate, 0, -np.inf).astype(np.float32)
    of_answers = signals[users, :, answer]

    def loss_and_gradient(flat: NDArray[np.float64]) -> tuple[float, NDArray[Any]]:
        weights = flat.reshape(start.shape)
        own_weights = (lengths @ weights).astype(np.float32)
        scores = (own_weights[:, None] @ signals)[:, 0] + mask
        log_chances = log_softmax(scores, axis=1)
        expected = (signals @ np.exp(log_chances)[..., None])[..., 0]
        cross_entropy = -log_chances[users, answer].astype(np.float64) @ importance
        gradient = (lengths.T * importance) @ (expected - of_answers)
        offset = weights - start
        return cross_entropy + np.square(offset).sum() / 2, (gradient + offset).ravel()

    options = {"ftol": TOLERANCE, "maxcor": STEPS_REMEMBERED}
    result = minimize(
        loss_and_gradient, start.ravel(), method="L-BFGS-B", jac=True, options=options
    )
    return np.reshape(result.x, start.shape)
