"""The validation split: the reviews, less the last enjoyed one of some users."""

from functools import cached_property

import numpy as np
import polars as pl

from graphrec.arrays import Floats, Ints
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import Dataset, users_of
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ANY_ORDER, IN_ORDER
from graphrec.core.shape import Shape
from graphrec.core.titles.product import ALL_KINDS
from graphrec.learn.content import Content
from graphrec.learn.row_order import has_order, shuffled
from graphrec.rank.rules import Rules

HELD_OUT_USERS = 10_000
TESTED_ONE_IN = 5
# Where dates do not choose, a user with up to so many reviews is so many times as
# likely to be held out. The weights for newcomers would otherwise be guessed from
# longer histories.
SHORT_HISTORY = 3
SHORT_FAVOURED = 10
# The length of the lists whose recall is measured.
TOP = 10
# Where there are dates, a held-out review counts half for every so many newer ones.
IMPORTANCE_HALF_LIFE = 3750
# Reviews within this time before a user's answer are of the same sitting.
SITTING_DAYS = 0.5
# Training learns and tests the popular end of the dial.
LIKELIEST = Shape(popularity=1, kind=ALL_KINDS)


class ValidationSplit:
    """Each held-out user has an answer: a game that they enjoyed, and that is hidden.

    Where reviews have an order, the user's later reviews are hidden too.
    """

    # All reviews, and those that are not hidden.
    all_reviews: Histories
    training_reviews: Histories
    # Those of the training reviews that are by held-out users.
    queries: Histories
    # The held-out users: those whom the weights are learned on, and the others, whom
    # recall is measured on.
    weight_users: Ints
    test_users: Ints
    # For each user. They mean something only for the held-out ones.
    answers: Ints
    importance: Floats

    def __init__(self, dataset: Dataset, listings: pl.DataFrame | None = None) -> None:
        """It keeps no hold on the dataset's reviews. `listings` are a Catalogue's."""
        self.catalogue = Catalogue(dataset.games, listings)
        self._users = users_of(dataset.reviews)
        reviews = Histories.of(dataset.reviews, self._users, self.catalogue.ids)
        self.memory = IN_ORDER if has_order(reviews, dataset) else IN_ANY_ORDER
        if not self.memory.ordered:
            reviews = shuffled(reviews)
        self.all_reviews = reviews

        answer_reviews = _last_enjoyed(reviews)
        held_out, self.importance = _held_out_users(reviews, answer_reviews)
        is_tested = np.arange(len(held_out)) % TESTED_ONE_IN == TESTED_ONE_IN - 1
        self.weight_users, self.test_users = held_out[~is_tested], held_out[is_tested]
        # Reviews of one sitting are much alike, and weights learned on those alone
        # would serve the next visit badly. So half of the users have it all hidden.
        every_other = held_out[::2]
        openings = _sitting_openings(reviews, answer_reviews, every_other)
        answer_reviews[every_other] = openings
        self.answers = reviews.game[answer_reviews]

        theirs = np.flatnonzero(np.isin(reviews.user, held_out))
        past_answer = theirs - answer_reviews[reviews.user[theirs]]
        is_hidden = past_answer >= 0 if self.memory.ordered else past_answer == 0
        is_shown = np.ones(len(reviews.user), bool)
        is_shown[theirs[is_hidden]] = False
        self.training_reviews = reviews.only(is_shown)
        self.queries = reviews.only(theirs[~is_hidden])
        self.content = Content(self.catalogue, self.training_reviews.positive)

    @cached_property
    def rules(self) -> Rules:
        return self.rules_for(LIKELIEST)

    def rules_for(self, shape: Shape) -> Rules:
        return Rules(self.catalogue, self.queries, self._users, shape)

    def hits(self, games: Ints, users: Ints) -> int:
        """How many of the users have their answer in their row of `games`."""
        return int((games == self.answers[users, None]).sum())


def _last_enjoyed(histories: Histories) -> Ints:
    """The index of each user's last enjoyed review, or -1 if they have under two."""
    enjoyed = np.flatnonzero(histories.enjoyed)
    last = np.full(histories.users, -1)
    last[histories.user[enjoyed]] = enjoyed
    counts = np.bincount(histories.user[enjoyed], minlength=histories.users)
    return np.where(counts > 1, last, -1)


def _held_out_users(histories: Histories, answer_reviews: Ints) -> tuple[Ints, Floats]:
    """The users to hold out, the latest active first, and how much each user counts."""
    dates = histories.at[answer_reviews]
    tie_breaks = np.random.default_rng(0).random(histories.users)
    tie_breaks[histories.length > SHORT_HISTORY] *= SHORT_FAVOURED
    latest_first = np.lexsort((tie_breaks, -np.nan_to_num(dates, nan=-np.inf)))
    held_out = latest_first[answer_reviews[latest_first] >= 0][:HELD_OUT_USERS]
    importance = np.ones(histories.users, np.float32)
    if not np.isnan(dates).all():
        importance[held_out] = 0.5 ** (np.arange(len(held_out)) / IMPORTANCE_HALF_LIFE)
    return held_out, importance


def _sitting_openings(histories: Histories, answer_reviews: Ints, users: Ints) -> Ints:
    """For each of `users`, the first enjoyed review of the sitting of their answer.

    It is the answer itself where nothing that they enjoyed would be left to show.
    """
    theirs = np.flatnonzero(np.isin(histories.user, users))
    enjoyed = theirs[histories.enjoyed[theirs]]
    answer_dates = histories.at[answer_reviews[histories.user[enjoyed]]]
    in_sitting = enjoyed[histories.at[enjoyed] > answer_dates - SITTING_DAYS]

    def first(reviews: Ints) -> Ints:
        found = answer_reviews.copy()
        np.minimum.at(found, histories.user[reviews], reviews)
        return found[users]

    openings = first(in_sitting)
    return np.where(openings > first(enjoyed), openings, answer_reviews[users])
