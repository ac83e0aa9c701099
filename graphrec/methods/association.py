"""Association rules: from keywords to liking, within one person's reviews, and from game to game, across everyone's."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Ints
from graphrec.arrays.operations import diagonal, entries, matrix, row_numbers
from graphrec.methods.algebra import leading, match
from graphrec.methods.citations import terms
from graphrec.methods.contract import Method, Parts, Reasons, between
from graphrec.methods.feature_selection import Selecting
from graphrec.methods.training_data import TrainingData, UserBatch

# A game's pairs grow as the square of its keywords, so only its commonest are paired.
PAIRED_KEYWORDS = 20


@dataclass
class KeywordRules(Selecting):
    """Rules lead from one keyword or two to like or dislike. A game gains support times confidence from each rule
    for liking that it meets, and loses that from each for disliking."""

    support: float = between(0.0, 1.0, 0.2)
    confidence: float = between(0.0, 1.0, 0.75)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        has = data.catalogue.has
        common = np.sort(
            leading(has @ diagonal(has.sum(axis=0)), PAIRED_KEYWORDS), axis=1
        )
        first, second = np.triu_indices(PAIRED_KEYWORDS, 1)
        paired, pair = np.nonzero((common >= 0)[:, first])
        # A single keyword is the pair of it with itself.
        game = np.concatenate([row_numbers(has), paired])
        left, right = (
            np.concatenate([has.indices, common[paired, side[pair]]])
            for side in (first, second)
        )
        codes, column = np.unique(left * has.shape[1] + right, return_inverse=True)
        self._keywords = np.divmod(codes, has.shape[1])
        self._meets = matrix(1, game, column, (has.shape[0], len(codes)))

    def _rules(self, people: UserBatch) -> tuple[csr_array, csr_array, csr_array]:
        """Each person's rules: their worth, and the support and confidence of those for liking."""
        met = (people.liked + people.disliked) @ self._meets
        person, rule = row_numbers(met), met.indices
        liked = entries(people.liked @ self._meets, person, rule)
        agreeing = np.array([liked, met.data - liked], float)
        support, confidence = (
            agreeing / np.diff(people.owned.indptr)[person],
            agreeing / met.data,
        )
        like, dislike = (
            support
            * confidence
            * ((support >= self.support) & (confidence >= self.confidence))
        )
        weights = self.keyword_weights(people)
        worth = (like - dislike) * np.minimum(
            *(weights[person, side[rule]] for side in self._keywords)
        )
        kept = worth != 0
        a, b, c = (
            matrix(each[kept], person[kept], rule[kept], met.shape)
            for each in (worth, support[0], confidence[0])
        )
        return a, b, c

    def parts(self, people: UserBatch) -> Parts:
        return {"rules": match(self._rules(people)[0], self._meets)}

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        worth, *figures = self._rules(people)
        best = leading(terms(worth, self._meets, games), 1).reshape(games.shape)
        supports, confidences = (
            entries(each, np.arange(len(games))[:, None], best).ravel()
            for each in figures
        )
        return [
            _rule(f"{self._named(rule)} → like", support, confidence)
            if rule >= 0
            else None
            for rule, support, confidence in zip(
                best.ravel().tolist(),
                supports.tolist(),
                confidences.tolist(),
                strict=True,
            )
        ]

    def _named(self, rule: int) -> str:
        return " + ".join(
            dict.fromkeys(
                self.data.catalogue.keyword_names[side[rule]] for side in self._keywords
            )
        )


@dataclass
class GameRules(Method):
    """Rules lead from one liked game to another. A game gains the confidence of each rule that leads to it.

    `support` is a number of people, as any fixed share would be too high for a large store or too low for a small one.
    """

    support: int = between(1, 1_000_000, 3)
    confidence: float = between(0.0, 1.0, 0.01)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        liked = data.everyone.liked
        self._fans, by_game = liked.sum(axis=0), liked.T.tocsr()
        blocks = np.array_split(np.arange(liked.shape[1]), liked.shape[1] // 500 + 1)
        self._confidence = sparse.vstack(
            [self._strong(by_game[games] @ liked, games) for games in blocks],
            format="csr",
        )
        self._leading_to = self._confidence.T.tocsr()

    def _strong(self, both: csr_array, games: Ints) -> csr_array:
        row = row_numbers(both)
        confidence = both.data.astype(float) / self._fans[games[row]]
        kept = (
            (both.data >= self.support)
            & (confidence >= self.confidence)
            & (games[row] != both.indices)
        )
        return matrix(confidence[kept], row[kept], both.indices[kept], both.shape)

    def parts(self, people: UserBatch) -> Parts:
        return {"rules": (people.weights("liked") @ self._confidence).toarray()}

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        sources = leading(terms(people.liked, self._leading_to, games), 1).ravel()
        confidences = entries(self._confidence, sources, games.ravel())
        supports = confidences * self._fans[sources] / len(self.data.users)
        return [
            _rule(
                f"{self.data.catalogue.titles[source]} → this game", support, confidence
            )
            if source >= 0
            else None
            for source, support, confidence in zip(
                sources, supports, confidences, strict=True
            )
        ]


def _rule(text: str, support: float, confidence: float) -> str:
    return f"{text} (support {support:.2g}, confidence {confidence:.2g})"
