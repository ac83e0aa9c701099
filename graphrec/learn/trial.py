"""The reviews, less the newest of some users, by which training judges itself."""

from functools import cached_property

import numpy as np
import polars as pl

from graphrec.arrays import Floats, Ints
from graphrec.dataset import Dataset, listings_of
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories
from graphrec.learn.order import has_order, shuffled
from graphrec.learn.rules import Rules
from graphrec.model import IN_ANY_ORDER, IN_ORDER
from graphrec.shape import Shape

HELD_OUT_USERS = 10_000
TESTED_ONE_IN = 5
# Where there are dates, a held-out review counts half as much for every so many newer ones.
IMPORTANCE_HALF_LIFE = 3750
SITTING_DAYS = 0.5


class Trial:
    """Each held-out user has an answer. The `learners` teach the weights, and the `testers` test them."""

    def __init__(self, dataset: Dataset) -> None:
        self.catalogue = Catalogue(dataset.games)
        self._users = dataset.reviews["user"].unique(maintain_order=True)
        full = Histories.of(dataset.reviews, self._users, self.catalogue.ids)
        self.memory = IN_ORDER if has_order(full, dataset) else IN_ANY_ORDER
        self.full = full = full if self.memory == IN_ORDER else shuffled(full)
        held, self.importance = _held_out_users(full)
        tested = np.arange(len(held)) % TESTED_ONE_IN == TESTED_ONE_IN - 1
        self.learners, self.testers = held[~tested], held[tested]
        hidden = _hidden_reviews(full, held)
        self.answers = full.game[full.last - np.maximum(hidden - 1, 0)]
        self.shown = full.only(full.back >= hidden[full.user])

    @cached_property
    def rules(self) -> Rules:
        return self.rules_for(Shape())

    def rules_for(self, shape: Shape) -> Rules:
        return Rules(self.catalogue, self.shown, self._users, self._listings, shape)

    @cached_property
    def _listings(self) -> pl.DataFrame:
        return listings_of(self.catalogue.games)

    def hits(self, games: Ints, users: Ints) -> int:
        """How many of the users have their held-out game in their row of `games`."""
        return int((games == self.answers[users, None]).sum())


def _held_out_users(histories: Histories) -> tuple[Ints, Floats]:
    """The users to hold out, the most recently active first, and how much each user counts."""
    ended = histories.at[histories.last]
    chance = np.random.default_rng(0).random(histories.users)
    order = np.lexsort((chance, -np.nan_to_num(ended, nan=-np.inf)))
    held = order[histories.length[order] > 1][:HELD_OUT_USERS]
    importance = np.ones(histories.users, np.float32)
    if not np.isnan(ended).all():
        importance[held] = 0.5 ** (np.arange(len(held)) / IMPORTANCE_HALF_LIFE)
    return held, importance


def _hidden_reviews(histories: Histories, held: Ints) -> Ints:
    """How many of each user's newest reviews are hidden: one or, for every other held user, their last sitting.

    Reviews written in one sitting are much alike, and weights learned on those alone would serve the next visit badly.
    """
    is_fresh = histories.at > histories.at[histories.last][histories.user] - SITTING_DAYS
    sitting = np.bincount(histories.user[is_fresh], minlength=histories.users)
    hidden = np.zeros(histories.users, np.int64)
    hidden[held] = 1
    hidden[held[::2]] = np.where(sitting < histories.length, sitting, 1).clip(1)[held[::2]]
    return hidden
