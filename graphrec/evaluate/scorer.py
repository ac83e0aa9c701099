"""The one holder of the answers: it turns lists and predictions into figures, overall and by group."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import diagonal
from graphrec.evaluate.intervals import Statistic
from graphrec.evaluate.metrics import (
    accuracy,
    commonest,
    coverage,
    novelty,
    rating_errors,
    taste,
)
from graphrec.evaluation import EVERYONE, Group
from graphrec.methods.training_data import TrainingData, UserBatch

HISTORY_LENGTHS = {
    "1": (1, 1),
    "2": (2, 2),
    "3-4": (3, 4),
    "5-9": (5, 9),
    "10+": (10, np.inf),
}
GAME_REVIEWS = {"0": (0, 0), "1-4": (1, 4), "5+": (5, np.inf)}


@dataclass(frozen=True)
class _Slice:
    group: Group
    lists: Flags
    games: Flags
    answers: csr_array


class Scorer:
    """Lists are expected for `users`, in that order."""

    def __init__(
        self, data: TrainingData, answers: pl.DataFrame, rated: pl.DataFrame
    ) -> None:
        self._data, self._answers = data, data.people(answers, data.users)
        self.users = np.flatnonzero(np.diff(self._answers.owned.indptr))
        self._stated = data.people(rated, data.users).stated
        self.ratings = self._stated.nnz
        self._slices = [each for each in self._cut() if each.group.users]
        self.groups = [each.group for each in self._slices]

    def _cut(self) -> Iterator[_Slice]:
        length, reviews = (
            self._data.histories.length[self.users],
            self._data.histories.count,
        )
        everyone, every_game = np.ones(len(length), bool), np.ones(len(reviews), bool)
        yield self._slice(EVERYONE, EVERYONE, everyone, every_game)
        for label, (least, most) in HISTORY_LENGTHS.items():
            yield self._slice(
                "history", label, (least <= length) & (length <= most), every_game
            )
        for label, (least, most) in GAME_REVIEWS.items():
            yield self._slice(
                "game", label, everyone, (least <= reviews) & (reviews <= most)
            )

    def _slice(self, kind: str, label: str, users: Flags, games: Flags) -> _Slice:
        answers = self._answers.owned[self.users] @ diagonal(games)
        lists = users & (np.diff(answers.indptr) > 0)
        key = EVERYONE if kind == EVERYONE else f"{kind} {label}"
        return _Slice(
            Group(key, kind, label, int(lists.sum()), int(answers[lists].nnz)),
            lists,
            games,
            answers[lists],
        )

    def measure(self, lists: Ints) -> dict[str, dict[str, Statistic]]:
        histories = self._data.histories
        return {
            each.group.key: {
                **accuracy(lists[each.lists], each.answers),
                "taste": taste(lists[each.lists], each.answers, histories.count),
                "commonest": commonest(lists[each.lists]),
                "coverage": coverage(lists[each.lists], each.games),
                "novelty": novelty(lists[each.lists], histories.count, histories.users),
            }
            for each in self._slices
        }

    def errors(self, predict: Callable[[UserBatch], Floats]) -> dict[str, Statistic]:
        """`predict` gives every game's rating for a batch of people."""
        stated, found = self._stated, []
        for people in self._data.batches(np.flatnonzero(np.diff(stated.indptr))):
            asked = stated[people.rows].tocoo()
            predicted = predict(people)[asked.row, asked.col].clip(*people.ends)
            found.append((predicted, asked.data, people.rows[asked.row]))
        return rating_errors(*map(np.concatenate, zip(*found, strict=True)))
