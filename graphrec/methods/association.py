"""Association rules: from keywords to a user's liking, and from game to game."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Ints
from graphrec.arrays.operations import diagonal, entries, matrix, row_numbers
from graphrec.methods.algebra import dense_scores, top_columns
from graphrec.methods.citations import contributions
from graphrec.methods.contract import Method, Parts, Reasons, between
from graphrec.methods.feature_selection import KeywordMethod
from graphrec.methods.training_data import TrainingData, UserBatch

# A game's pairs grow as the square of its keywords, so only its commonest are paired.
PAIRED_KEYWORDS = 20
# Rules between games are counted for this many games at a time, to bound the memory.
BLOCK_GAMES = 500


class _UserRules(NamedTuple):
    """Three user-by-itemset matrices, with an entry for each rule that holds."""

    # What a game with the itemset gains, or loses where the rule leads to dislike.
    worth: csr_array
    # Those of the rule "itemset → like".
    support: csr_array
    confidence: csr_array


@dataclass
class KeywordRules(KeywordMethod):
    """Rules within one user's reviews, from an itemset to like or dislike.

    An itemset is one keyword or two. A game gains support times confidence from each
    rule for liking whose itemset it has, and loses that from each rule for disliking.
    """

    support: float = between(0.0, 1.0, 0.2, (0.05, 0.2, 0.5))
    confidence: float = between(0.0, 1.0, 0.75, (0.5, 0.75, 0.9))

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        has = data.catalogue.has
        games, keywords = has.shape
        commonest = top_columns(has @ diagonal(has.sum(axis=0)), PAIRED_KEYWORDS)
        # Sorting puts the padding first, so a pair is real if its first keyword is.
        commonest = np.sort(commonest, axis=1)
        first, second = np.triu_indices(PAIRED_KEYWORDS, 1)
        paired_game, pair = np.nonzero((commonest >= 0)[:, first])

        # A single keyword is written as the pair of it with itself.
        game = np.concatenate([row_numbers(has), paired_game])
        left = np.concatenate([has.indices, commonest[paired_game, first[pair]]])
        right = np.concatenate([has.indices, commonest[paired_game, second[pair]]])
        codes, itemset = np.unique(left * keywords + right, return_inverse=True)
        # The two keywords of each itemset.
        self._left, self._right = np.divmod(codes, keywords)
        self._has_itemset = matrix(1, game, itemset, (games, len(codes)))

    def _rules(self, users: UserBatch) -> _UserRules:
        reviewed = (users.liked + users.disliked) @ self._has_itemset
        user, itemset = row_numbers(reviewed), reviewed.indices
        liked = entries(users.liked @ self._has_itemset, user, itemset)
        # These have two rows: for the rule that leads to like, and to dislike.
        agreeing = np.array([liked, reviewed.data - liked], float)
        support = agreeing / np.diff(users.owned.indptr)[user]
        confidence = agreeing / reviewed.data
        holds = (support >= self.support) & (confidence >= self.confidence)
        like, dislike = support * confidence * holds

        weights = self.keyword_weights(users)
        weight = np.minimum(
            weights[user, self._left[itemset]], weights[user, self._right[itemset]]
        )
        worth = (like - dislike) * weight
        kept = worth != 0

        def as_matrix(values: np.ndarray) -> csr_array:
            return matrix(values[kept], user[kept], itemset[kept], reviewed.shape)

        return _UserRules(*map(as_matrix, (worth, support[0], confidence[0])))

    def parts(self, users: UserBatch) -> Parts:
        return {"rules": dense_scores(self._rules(users).worth, self._has_itemset)}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        rules = self._rules(users)
        gains = contributions(rules.worth, self._has_itemset, games)
        best = top_columns(gains, 1).ravel()
        user = np.repeat(np.arange(len(games)), games.shape[1])
        supports = entries(rules.support, user, best).tolist()
        confidences = entries(rules.confidence, user, best).tolist()
        rows = zip(best.tolist(), supports, confidences, strict=True)
        return [
            _rule(self._name(itemset), "like", *measures) if itemset >= 0 else None
            for itemset, *measures in rows
        ]

    def _name(self, itemset: int) -> str:
        names = self.data.catalogue.keyword_names
        left, right = names[self._left[itemset]], names[self._right[itemset]]
        return left if left == right else f"{left} + {right}"


@dataclass
class GameRules(Method):
    """Rules across everyone's reviews, from one liked game to another.

    A game gains the confidence of each rule that leads to it from a game of the user.
    """

    # A number of users. A share would be too high for a large store, or too low for a
    # small one.
    support: int = between(1, 1_000_000, 3, (1, 2, 3, 10))
    confidence: float = between(0.0, 1.0, 0.01, (0.001, 0.01, 0.1))

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        liked = data.everyone.liked
        self._fans = liked.sum(axis=0)
        by_game = liked.T.tocsr()
        size = data.catalogue.size
        blocks = [
            self._strong_rules(by_game[games] @ liked, games)
            for games in np.array_split(np.arange(size), size // BLOCK_GAMES + 1)
        ]
        # [i, j] is the confidence of the rule from game i to game j.
        self._confidence = sparse.vstack(blocks, format="csr")
        self._rules_to = self._confidence.T.tocsr()

    def _strong_rules(self, both: csr_array, games: Ints) -> csr_array:
        """The rules from `games` that hold, given how many users like `both` games."""
        row = row_numbers(both)
        confidence = both.data.astype(float) / self._fans[games[row]]
        holds = (both.data >= self.support) & (confidence >= self.confidence)
        kept = holds & (games[row] != both.indices)
        return matrix(confidence[kept], row[kept], both.indices[kept], both.shape)

    def parts(self, users: UserBatch) -> Parts:
        return {"rules": (users.weights("liked") @ self._confidence).toarray()}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        gains = contributions(users.liked, self._rules_to, games)
        sources = top_columns(gains, 1).ravel()
        confidences = entries(self._confidence, sources, games.ravel())
        supports = confidences * self._fans[sources] / len(self.data.users)
        titles = self.data.catalogue.titles
        return [
            _rule(titles[source], "this game", *measures) if source >= 0 else None
            for source, *measures in zip(sources, supports, confidences, strict=True)
        ]


def _rule(cause: str, effect: str, support: float, confidence: float) -> str:
    return f"{cause} → {effect} (support {support:.2g}, confidence {confidence:.2g})"
