"""Like or dislike from keywords, with a naive Bayes classifier for each user."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.methods.citations import cite_shared, contributions
from graphrec.methods.contract import Parts, Reasons
from graphrec.methods.feature_selection import KeywordMethod
from graphrec.methods.training_data import UserBatch

# Smoothing: the liked and the disliked games each start with this many imaginary ones.
IMAGINARY_GAMES = 2


@dataclass
class Bayes(KeywordMethod):
    """A score is the log odds of liking, from the keywords that a game has and lacks.

    The imaginary games have a keyword as often as the catalogue's do, or half of the
    time with `smoothing=laplace`. The first suits the many users who dislike nothing,
    as their liked games are then compared with the catalogue.
    """

    smoothing: Literal["catalogue", "laplace"] = "catalogue"

    def _likelihoods(self, games: csr_array) -> Floats:
        """For each user and keyword, the chance that one of their `games` has it."""
        has = self.data.catalogue.has
        usual_share = 0.5
        if self.smoothing == "catalogue":
            usual_share = (has.sum(axis=0) + 1) / (has.shape[0] + 2)
        with_keyword = (games @ has).toarray() + IMAGINARY_GAMES * usual_share
        total = games.sum(axis=1)[:, None] + IMAGINARY_GAMES
        likelihoods: Floats = with_keyword / total
        return likelihoods

    def _log_odds(self, users: UserBatch) -> tuple[Floats, Floats]:
        """For each user, what each keyword adds, and the score of a game with none."""
        like = self._likelihoods(users.liked)
        dislike = self._likelihoods(users.disliked)
        weights = self.keyword_weights(users)
        present = weights * np.log(like / dislike)
        absent = weights * np.log((1 - like) / (1 - dislike))
        prior = np.log((users.liked.sum(axis=1) + 1) / (users.disliked.sum(axis=1) + 1))
        return present - absent, prior + absent.sum(axis=1)

    def parts(self, users: UserBatch) -> Parts:
        per_keyword, base = self._log_odds(users)
        keywords = (self.data.catalogue.has @ per_keyword.T).T
        return {
            "keywords": keywords,
            "user": np.broadcast_to(base[:, None], keywords.shape),
        }

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        catalogue = self.data.catalogue
        per_keyword, _ = self._log_odds(users)
        # A keyword can gain just by not being disliked, but only that of a liked game
        # can be called shared.
        in_a_liked_game = (users.liked @ catalogue.has).sign()
        shared = csr_array(in_a_liked_game.multiply(per_keyword))
        gains = contributions(shared, catalogue.has, games)
        return cite_shared(gains, catalogue.keyword_names)
