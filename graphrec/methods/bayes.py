"""Like or dislike from keywords, with a naive Bayes classifier for each person."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.methods.citations import cite_shared, terms
from graphrec.methods.contract import Parts, Reasons
from graphrec.methods.feature_selection import Selecting
from graphrec.methods.training_data import UserBatch

# Each class starts with this many imaginary games.
IMAGINED = 2


@dataclass
class Bayes(Selecting):
    """A score is the log odds of liking, from the keywords that a game has and those that it lacks.

    The imaginary games have a keyword as often as the catalogue does, or half of the time with `smoothing=laplace`.
    The first also serves the many people who dislike nothing: their likes are held against the catalogue.
    """

    smoothing: Literal["catalogue", "laplace"] = "catalogue"

    def _chances(self, games: csr_array) -> Floats:
        has = self.data.catalogue.has
        usual = (
            (has.sum(axis=0) + 1) / (has.shape[0] + 2)
            if self.smoothing == "catalogue"
            else 0.5
        )
        chances: Floats = ((games @ has).toarray() + IMAGINED * usual) / (
            games.sum(axis=1)[:, None] + IMAGINED
        )
        return chances

    def _evidence(self, people: UserBatch) -> tuple[Floats, Floats]:
        """What having each keyword adds, and the log odds of a game that has none."""
        like, dislike, weights = (
            self._chances(people.liked),
            self._chances(people.disliked),
            self.keyword_weights(people),
        )
        present, absent = (
            weights * np.log(like / dislike),
            weights * np.log((1 - like) / (1 - dislike)),
        )
        prior = np.log(
            (people.liked.sum(axis=1) + 1) / (people.disliked.sum(axis=1) + 1)
        )
        return present - absent, prior + absent.sum(axis=1)

    def parts(self, people: UserBatch) -> Parts:
        added, base = self._evidence(people)
        keywords = (self.data.catalogue.has @ added.T).T
        return {
            "keywords": keywords,
            "user": np.broadcast_to(base[:, None], keywords.shape),
        }

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        has = self.data.catalogue.has
        # A keyword can gain just by not being disliked, but only a liked game's can be called shared.
        shared = csr_array(
            (people.liked @ has).sign().multiply(self._evidence(people)[0])
        )
        return cite_shared(terms(shared, has, games), self.data.catalogue.keyword_names)
