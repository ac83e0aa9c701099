"""Scoring lists and predicted ratings, overall and by group.

This is the only side of an evaluation that sees the answers.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Ints
from graphrec.arrays.operations import diagonal
from graphrec.evaluate.intervals import Statistic
from graphrec.evaluate.metrics import (
    accuracy,
    commonest,
    coverage,
    hits_in,
    novelty,
    rating_errors,
    taste,
)
from graphrec.evaluate.splits import Holdout
from graphrec.evaluation import EVERYONE, Group
from graphrec.methods.training_data import TrainingData, UserBatch

# Statistics by the key of their group, and then by metric.
Measured = dict[str, dict[str, Statistic]]
# Gives a rating for each of some pairs of a row of the batch and a game.
Predictor = Callable[[UserBatch, Ints, Ints], ArrayLike]

# The groups, with the fewest and the most training reviews of a user or a game in each.
HISTORY_LENGTHS = {
    "0": (0, 0),
    "1": (1, 1),
    "2": (2, 2),
    "3-4": (3, 4),
    "5-9": (5, 9),
    "10+": (10, np.inf),
}
GAME_REVIEWS = {"0": (0, 0), "1-4": (1, 4), "5+": (5, np.inf)}


@dataclass(frozen=True)
class _Slice:
    """The lists, games and answers that one group's figures are made from."""

    group: Group
    # A flag for each scored user's list, and for each game.
    lists: Flags
    games: Flags
    # A row for each flagged list.
    answers: csr_array


class Scorer:
    """Holds the answers, and the held-out ratings that predictions are judged on."""

    def __init__(self, data: TrainingData, holdout: Holdout) -> None:
        self._data = data
        self._answers = data.batch_of(holdout.answers, data.users).owned
        held_out = data.batch_of(holdout.held_out, data.users)
        self._held_out_ratings = held_out.given_ratings
        # The numbers of the users who have an answer.
        self.users = np.flatnonzero(np.diff(self._answers.indptr))
        # How many held-out ratings there are.
        self.ratings = self._held_out_ratings.nnz
        self._slices = [each for each in self._all_slices() if each.group.users]
        self.groups = [each.group for each in self._slices]

    def _all_slices(self) -> Iterator[_Slice]:
        lengths = self._data.histories.length[self.users]
        reviews = self._data.histories.count
        every_user = np.ones(len(lengths), bool)
        every_game = np.ones(len(reviews), bool)
        yield self._slice(EVERYONE, EVERYONE, every_user, every_game)
        for label, (least, most) in HISTORY_LENGTHS.items():
            users = (least <= lengths) & (lengths <= most)
            yield self._slice("history", label, users, every_game)
        for label, (least, most) in GAME_REVIEWS.items():
            games = (least <= reviews) & (reviews <= most)
            yield self._slice("game", label, every_user, games)

    def _slice(self, kind: str, label: str, users: Flags, games: Flags) -> _Slice:
        answers = self._answers[self.users] @ diagonal(games)
        lists = users & (np.diff(answers.indptr) > 0)
        answers = answers[lists]
        key = EVERYONE if kind == EVERYONE else f"{kind} {label}"
        group = Group(key, kind, label, int(lists.sum()), int(answers.nnz))
        return _Slice(group, lists, games, answers)

    def measure(self, lists: Ints) -> Measured:
        """Every metric for every group. `lists` has a row for each of `self.users`."""
        histories = self._data.histories
        measured = {}
        for each in self._slices:
            own = lists[each.lists]
            measured[each.group.key] = {
                **accuracy(own, each.answers),
                "taste": taste(own, each.answers, histories.count),
                "commonest": commonest(own),
                "coverage": coverage(own, each.games),
                "novelty": novelty(own, histories.count, histories.users),
            }
        return measured

    def hits(self, lists: Ints) -> Ints:
        """How many answers each list holds."""
        counts: Ints = hits_in(lists, self._answers[self.users]).sum(axis=1)
        return counts

    def errors(self, predict: Predictor) -> dict[str, Statistic]:
        """The errors of `predict` on the held-out ratings."""
        raters = np.flatnonzero(np.diff(self._held_out_ratings.indptr))
        predicted, actual, whose = [], [], []
        for users in self._data.batches(raters):
            held_out = self._held_out_ratings[users.rows].tocoo()
            guesses = predict(users, held_out.row, held_out.col)
            predicted.append(np.clip(guesses, *users.ends))
            actual.append(held_out.data)
            whose.append(users.rows[held_out.row])
        return rating_errors(*map(np.concatenate, (predicted, actual, whose)))
