"""How much each signal counts, learned from reviews that the signals have not seen."""

from typing import NamedTuple

import numpy as np

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import inverse
from graphrec.core.model import Pair
from graphrec.core.score_parts import PARTS, WEIGHTED_PARTS
from graphrec.rank.top_k import Lists

# Where learning starts and what it is drawn back to, so a store with few reviews keeps about these.
USUAL: dict[str, Pair] = {
    **{part.name: (part.usual, 0.0) for part in WEIGHTED_PARTS},
    "count": (0.3, 0.0),
    "fame": (0.3, 0.0),
    "alone": (0.0, 0.0),
    "late": (0.2, 0.0),
    "late_peers": (1.5, 0.0),
    "newer": (0.3, 0.0),
    "trend": (0.4, 0.0),
    "age": (-0.2, 0.0),
    "central": (-0.6, 0.0),
    "named": (-0.8, 0.0),
}
CANDIDATES = 300
FEWEST_EXAMPLES = 30
TYPICAL_LOG_LENGTH = 1.5


class Examples(NamedTuple):
    """For each user whose answer is among their candidates: users x signals x candidates, in the order of USUAL."""

    signals: Floats
    allowed: Flags
    answer: Ints
    importance: Floats
    log_length: Floats


def examples_of(
    lists: Lists,
    usual: dict[str, Pair],
    priors: dict[str, Floats],
    answers: Ints,
    importance: Floats,
    log_length: Floats,
) -> Examples:
    """From lists that were ranked by the `usual` weights. A part whose usual weight is 0 gives signals of 0."""
    hit = lists.games == answers[:, None]
    useful = hit.any(axis=1)
    games = lists.games[useful]
    signals = np.empty((len(games), len(USUAL), games.shape[1]), np.float32)
    for n, (name, (weight, _)) in enumerate(usual.items()):
        if name in priors:
            signals[:, n] = priors[name][games]
        else:
            signals[:, n] = lists.parts[..., PARTS.index(name)][useful] * inverse(
                weight
            )
    return Examples(
        signals,
        games >= 0,
        hit[useful].argmax(axis=1),
        importance[useful],
        log_length[useful],
    )


def learn_weights(examples: Examples, usual: dict[str, Pair]) -> dict[str, Pair]:
    """Maximise the chance of each answer among its candidates, with a penalty on the distance from `usual`."""
    if len(examples.answer) < FEWEST_EXAMPLES:
        return usual
    start = np.array(list(usual.values()), np.float32).T
    levels, slopes = _softmax_regression(examples, start).tolist()
    return {
        name: (a - TYPICAL_LOG_LENGTH * b, b)
        for name, a, b in zip(usual, levels, slopes, strict=True)
    }


def _softmax_regression(examples: Examples, start: Floats) -> Floats:
    """Newton's method. The weights are two rows: for a typical history, and for each step in ln(length)."""
    signals, allowed, answer, importance, log_length = examples
    users, importance = np.arange(len(answer)), importance / importance.mean()
    lengths = np.vander(log_length - TYPICAL_LOG_LENGTH, 2, increasing=True).astype(
        np.float32
    )
    barred = np.where(allowed, 0, -np.inf).astype(np.float32)
    sample = slice(None, None, stride := max(1, len(users) // 1000))

    def evaluate(weights: Floats) -> tuple[float, Floats]:
        scores = ((lengths @ weights)[:, None] @ signals)[:, 0] + barred
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(scores)
        total = odds.sum(axis=1)
        loss = (np.log(total) - scores[users, answer]) @ importance + np.square(
            weights - start
        ).sum() / 2
        return float(loss), odds / total[:, None]

    weights = start
    loss, chances = evaluate(weights)
    for _ in range(25):
        expected = signals @ chances[..., None]
        gradient = (
            lengths.T * importance @ (expected[..., 0] - signals[users, :, answer])
            + weights
            - start
        )
        spread = (signals[sample] - expected[sample]) * np.sqrt(
            chances[sample] * importance[sample, None]
        )[:, None]
        curvature = np.einsum(
            "ua,ub,uij->aibj",
            lengths[sample],
            lengths[sample],
            spread @ spread.mT,
            optimize=True,
        )
        system = stride * curvature.reshape(start.size, -1) + np.eye(start.size)
        step = (
            np.linalg.solve(system, gradient.ravel())
            .astype(np.float32)
            .reshape(start.shape)
        )
        while (tried := evaluate(weights - step))[0] > loss and np.abs(
            step
        ).max() > 1e-4:
            step /= 2
        weights, gain, (loss, chances) = weights - step, loss - tried[0], tried
        if gain < 0.2:
            break
    return weights
