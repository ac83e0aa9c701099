"""How much each signal counts, learned from reviews that the signals have not seen."""

from collections.abc import Container

import numpy as np

from graphrec.learn.rules import Rules
from graphrec.learn.scoring import Scores, best
from graphrec.model import Floats, Ints, Pair

# Where learning starts and what it is drawn back to, so a store with few reviews keeps about these.
USUAL: dict[str, Pair] = {
    "next": (1.2, 0.0),
    "together": (0.5, 0.0),
    "text": (2.0, 0.0),
    "vector": (3.5, 0.0),
    "keywords": (0.3, 0.0),
    "count": (0.2, 0.0),
    "late": (0.3, 0.0),
    "late_peers": (1.0, 0.0),
    "newer": (0.0, 0.0),
    "trend": (0.4, 0.0),
}
CANDIDATES = 200
FEWEST_EXAMPLES = 30
TYPICAL_LOG_LENGTH = 1.5

# For the users whose answer is among their candidates: signals, which are allowed, the answer, the user and ln(length).
Examples = tuple[np.ndarray, ...]


def learn_weights(
    examples: list[Examples], importance: Floats, usual: dict[str, Pair], dropped: Container[str | None]
) -> dict[str, Pair]:
    """Maximise the chance of each user's answer among the games that the `usual` weights rank highest.

    `importance` has an entry for every user. The `dropped` signals keep their usual weights.
    """
    if sum(len(example[0]) for example in examples) < FEWEST_EXAMPLES:
        return usual
    signals, allowed, answer, users, log_length = (np.concatenate(column) for column in zip(*examples, strict=True))
    signals[..., [name in dropped for name in usual]] = 0
    features = np.concatenate([signals, signals * (log_length - TYPICAL_LOG_LENGTH)[:, None, None]], axis=2)
    start = np.array([a for a, _ in usual.values()] + [0.0] * len(usual), np.float32)
    fitted = _softmax_regression(features, allowed, answer, importance[users] / importance[users].mean(), start)
    levels, slopes = fitted.reshape(2, -1).tolist()
    return {name: (a - TYPICAL_LOG_LENGTH * b, b) for name, a, b in zip(USUAL, levels, slopes, strict=True)}


def examples_of(scores: Scores, rules: Rules, priors: dict[str, Floats], answers: Ints) -> Examples:
    totals = rules.bar(scores.totals(), scores.users)
    games = best(totals, min(CANDIDATES, len(totals)))
    found = scores.signals(games) | {name: prior[games] for name, prior in priors.items()}
    signals = np.stack([found[name] for name in USUAL], axis=2)
    hit = games == answers[scores.users, None]
    return tuple(
        each[hit.any(axis=1)] for each in (signals, games >= 0, hit.argmax(1), scores.users, scores.log_length)
    )


def _softmax_regression(
    features: Floats, allowed: np.ndarray, answer: Ints, importance: Floats, start: Floats
) -> Floats:
    """Newton's method, with a penalty on the distance from `start`. `features` is users x candidates x features."""
    users, flat = np.arange(len(features)), features.reshape(-1, len(start))
    barred = np.where(allowed, 0, -np.inf).astype(np.float32)
    observed = importance @ features[users, answer]
    sample = slice(None, None, stride := max(1, len(users) // 1500))

    def evaluate(weights: Floats) -> tuple[float, Floats]:
        scores = (flat @ weights).reshape(barred.shape) + barred
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(scores)
        total = odds.sum(axis=1)
        loss = (np.log(total) - scores[users, answer]) @ importance + np.square(weights - start).sum() / 2
        return float(loss), odds / total[:, None]

    weights = start
    loss, chances = evaluate(weights)
    for _ in range(25):
        gradient = (chances * importance[:, None]).ravel() @ flat - observed + weights - start
        spread = features[sample] - chances[sample, None] @ features[sample]
        spread = (spread * np.sqrt(chances[sample] * importance[sample, None])[..., None]).reshape(-1, len(start))
        step = np.linalg.solve(stride * spread.T @ spread + np.eye(len(start)), gradient).astype(np.float32)
        while (tried := evaluate(weights - step))[0] > loss and np.abs(step).max() > 1e-4:
            step /= 2
        weights, gain, (loss, chances) = weights - step, loss - tried[0], tried
        if gain < 0.2:
            break
    return weights
