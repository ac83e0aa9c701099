"""The reviews, less the last enjoyed one of some users, by which training judges itself."""

from functools import cached_property

import numpy as np

from graphrec.arrays import Floats, Ints
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import Dataset
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ANY_ORDER, IN_ORDER
from graphrec.core.shape import Shape
from graphrec.core.titles.product import ALL_KINDS
from graphrec.learn.content import Content
from graphrec.learn.row_order import has_order, shuffled
from graphrec.rank.rules import Rules

HELD_OUT_USERS = 10_000
TESTED_ONE_IN = 5
# Where there are dates, a held-out review counts half as much for every so many newer ones.
IMPORTANCE_HALF_LIFE = 3750
SITTING_DAYS = 0.5
# Training learns and tests the popular end of the dial.
LIKELIEST = Shape(popularity=1, kind=ALL_KINDS)


class ValidationSplit:
    """Each held-out user has an answer. The `learners` teach the weights, and the `testers` test them."""

    def __init__(self, dataset: Dataset) -> None:
        self.catalogue = Catalogue(dataset.games)
        self._users = dataset.reviews["user"].unique(maintain_order=True)
        full = Histories.of(dataset.reviews, self._users, self.catalogue.ids)
        self.memory = IN_ORDER if has_order(full, dataset) else IN_ANY_ORDER
        self.full = full = full if self.memory == IN_ORDER else shuffled(full)
        answers = _answers(full)
        held, self.importance = _held_out_users(full, answers)
        tested = np.arange(len(held)) % TESTED_ONE_IN == TESTED_ONE_IN - 1
        self.learners, self.testers = held[~tested], held[tested]
        answers = _with_whole_sittings(full, answers, held[::2])
        self.answers = full.game[answers]
        review, is_held = np.arange(len(full.game)), np.isin(full.user, held)
        is_hidden = (
            review >= answers[full.user]
            if self.memory.ordered
            else review == answers[full.user]
        )
        self.shown = full.only(~(is_held & is_hidden))
        self.content = Content(self.catalogue, self.shown.positive)

    @cached_property
    def rules(self) -> Rules:
        return self.rules_for(LIKELIEST)

    def rules_for(self, shape: Shape) -> Rules:
        return Rules(self.catalogue, self.shown, self._users, shape)

    def hits(self, games: Ints, users: Ints) -> int:
        """How many of the users have their held-out game in their row of `games`."""
        return int((games == self.answers[users, None]).sum())


def _answers(histories: Histories) -> Ints:
    """Where each user's last enjoyed review is, or -1 unless another enjoyed one comes before it."""
    enjoyed = np.flatnonzero(histories.enjoyed)
    last = np.full(histories.users, -1)
    last[histories.user[enjoyed]] = enjoyed
    return np.where(
        np.bincount(histories.user[enjoyed], minlength=histories.users) > 1, last, -1
    )


def _held_out_users(histories: Histories, answers: Ints) -> tuple[Ints, Floats]:
    """The users to hold out, the most recently active first, and how much each user counts."""
    ended = histories.at[answers]
    chance = np.random.default_rng(0).random(histories.users)
    order = np.lexsort((chance, -np.nan_to_num(ended, nan=-np.inf)))
    held = order[answers[order] >= 0][:HELD_OUT_USERS]
    importance = np.ones(histories.users, np.float32)
    if not np.isnan(ended).all():
        importance[held] = 0.5 ** (np.arange(len(held)) / IMPORTANCE_HALF_LIFE)
    return held, importance


def _with_whole_sittings(histories: Histories, answers: Ints, users: Ints) -> Ints:
    """For these users, the answer moves back to the first enjoyed review of its sitting, if that is not their first.

    Reviews written in one sitting are much alike, and weights learned on those alone would serve the next visit badly.
    """
    in_sitting = histories.enjoyed & (
        histories.at > histories.at[answers][histories.user] - SITTING_DAYS
    )
    opening, first = answers.copy(), answers.copy()
    np.minimum.at(opening, histories.user[in_sitting], np.flatnonzero(in_sitting))
    np.minimum.at(
        first, histories.user[histories.enjoyed], np.flatnonzero(histories.enjoyed)
    )
    moved = answers.copy()
    moved[users] = np.where(opening > first, opening, answers)[users]
    return moved
