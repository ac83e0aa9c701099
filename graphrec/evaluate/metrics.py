"""How good lists and predicted ratings are.

`lists` has a row of game numbers for each user, padded with -1. `answers` is a
user-by-game matrix with at least one answer in each row. `reviews` is each game's
number of reviews in training.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import entries
from graphrec.evaluate.intervals import Statistic

# Added to a game's reviews, so that one with none is not worth infinitely much.
TASTE_SMOOTHING = 5


def hits_in(lists: Ints, answers: csr_array) -> NDArray[np.bool_]:
    """Whether each place of each list holds one of its user's answers."""
    user = np.arange(len(lists))[:, None]
    return (entries(answers, user, lists) > 0) & (lists >= 0)


def accuracy(lists: Ints, answers: csr_array) -> dict[str, Statistic]:
    """Precision, recall, NDCG and MRR, each as a mean over users."""
    top = lists.shape[1]
    answer_counts = np.diff(answers.indptr)
    hits = hits_in(lists, answers)
    ranks = np.arange(1, top + 1)
    gains = 1 / np.log2(ranks + 1)
    ideal_gain = gains.cumsum()[np.minimum(answer_counts, top) - 1]
    for_each_user = {
        "precision": hits.sum(axis=1) / top,
        "recall": hits.sum(axis=1) / answer_counts,
        "ndcg": hits @ gains / ideal_gain,
        "mrr": (hits / ranks).max(axis=1),
    }
    return {
        name: Statistic.mean(values, is_share=True)
        for name, values in for_each_user.items()
    }


def taste(lists: Ints, answers: csr_array, reviews: Floats) -> Statistic:
    """Popularity-stratified recall (Steck, 2011), where a bestseller earns little."""
    worth = (TASTE_SMOOTHING + reviews.astype(float)) ** -0.5
    hits = hits_in(lists, answers)
    answer_counts = np.diff(answers.indptr)
    found = (hits * worth[lists]).sum(axis=1) / answer_counts
    findable = (answers > 0) @ worth / answer_counts
    without_each = (found.sum() - found) / np.maximum(findable.sum() - findable, 1e-12)
    return Statistic(float(found.sum() / findable.sum()), without_each, is_share=True)


def commonest(lists: Ints) -> Statistic:
    """The share of the lists that hold the most listed game."""
    game = np.bincount(lists[lists >= 0], minlength=1).argmax()
    return Statistic.mean((lists == game).any(axis=1), is_share=True)


def coverage(lists: Ints, games: Flags) -> Statistic:
    """The share of the flagged `games` that are in some list."""
    counted = (lists >= 0) & games[lists]
    times_listed = np.bincount(lists[counted], minlength=len(games))
    only_in_this_list = (counted & (times_listed[lists] == 1)).sum(axis=1)
    covered = np.count_nonzero(times_listed)
    total = np.count_nonzero(games)
    return Statistic(
        value=float(covered / total),
        without_each=(covered - only_in_this_list) / total,
        is_share=True,
        # Even where no single list matters, it is not certain to within one game.
        least_error=float(1 / total),
    )


def novelty(lists: Ints, reviews: Floats, users: int) -> Statistic:
    """The mean surprise of a listed game, in bits.

    That is 1 if half of the users have the game, and 10 if one in 1,024 does.
    """
    bits = np.log2((users + 1) / (reviews.astype(float) + 1))
    is_entry = lists >= 0
    sums = np.where(is_entry, bits[lists], 0).sum(axis=1)
    return Statistic.mean(sums, is_entry.sum(axis=1))


def rating_errors(
    predicted: Floats, actual: Floats, user: Ints
) -> dict[str, Statistic]:
    """RMSE and MAE. The arguments have an entry for each rating."""
    _, whose, counts = np.unique(user, return_inverse=True, return_counts=True)
    error = predicted.astype(float) - actual
    return {
        "rmse": Statistic.mean(np.bincount(whose, error**2), counts).root(),
        "mae": Statistic.mean(np.bincount(whose, abs(error)), counts),
    }
