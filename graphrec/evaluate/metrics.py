"""How good lists and predicted ratings are. Lists are rows of game numbers, filled up with -1."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import entries
from graphrec.evaluate.intervals import Statistic

TASTE_SMOOTHING = 5


def _hits(lists: Ints, answers: csr_array) -> NDArray[np.bool_]:
    """Whether each place of each list holds one of its user's answers."""
    return (entries(answers, np.arange(len(lists))[:, None], lists) > 0) & (lists >= 0)


def accuracy(lists: Ints, answers: csr_array) -> dict[str, Statistic]:
    """`answers` has a row for each list, with at least one answer in it."""
    top, wanted = lists.shape[1], np.diff(answers.indptr)
    hits = _hits(lists, answers)
    ranks = np.arange(1, top + 1)
    gains = 1 / np.log2(ranks + 1)
    for_each_user = {
        "precision": hits.sum(axis=1) / top,
        "recall": hits.sum(axis=1) / wanted,
        "ndcg": hits @ gains / gains.cumsum()[np.minimum(wanted, top) - 1],
        "mrr": (hits / ranks).max(axis=1),
    }
    return {
        name: Statistic.mean(values, is_share=True)
        for name, values in for_each_user.items()
    }


def taste(lists: Ints, answers: csr_array, reviews: Floats) -> Statistic:
    """Popularity-stratified recall (Steck, 2011). Guessing a bestseller earns little."""
    worth = (TASTE_SMOOTHING + reviews.astype(float)) ** -0.5
    hits = _hits(lists, answers)
    wanted = np.diff(answers.indptr)
    found, findable = (
        (hits * worth[lists]).sum(axis=1) / wanted,
        (answers > 0) @ worth / wanted,
    )
    others = (found.sum() - found) / np.maximum(findable.sum() - findable, 1e-12)
    return Statistic(float(found.sum() / findable.sum()), others, is_share=True)


def commonest(lists: Ints) -> Statistic:
    """The share of the lists that hold the most listed game."""
    game = np.bincount(lists[lists >= 0], minlength=1).argmax()
    return Statistic.mean((lists == game).any(axis=1), is_share=True)


def coverage(lists: Ints, games: Flags) -> Statistic:
    """The share of the flagged games that are in some list. It is never sure to better than one game."""
    counted = (lists >= 0) & games[lists]
    times = np.bincount(lists[counted], minlength=len(games))
    only_here = (counted & (times[lists] == 1)).sum(axis=1)
    found, total = np.count_nonzero(times), np.count_nonzero(games)
    return Statistic(
        float(found / total),
        (found - only_here) / total,
        is_share=True,
        least_error=float(1 / total),
    )


def novelty(lists: Ints, reviews: Floats, users: int) -> Statistic:
    """The mean surprise of a listed game, in bits: 1 if half of the users have it, 10 if one in 1,024 does."""
    bits = np.log2((users + 1) / (reviews.astype(float) + 1))
    return Statistic.mean(
        np.where(lists >= 0, bits[lists], 0).sum(axis=1), (lists >= 0).sum(axis=1)
    )


def rating_errors(
    predicted: Floats, actual: Floats, user: Ints
) -> dict[str, Statistic]:
    _, whose, counts = np.unique(user, return_inverse=True, return_counts=True)
    error = predicted.astype(float) - actual
    return {
        "rmse": Statistic.mean(np.bincount(whose, error**2), counts).root(),
        "mae": Statistic.mean(np.bincount(whose, abs(error)), counts),
    }
