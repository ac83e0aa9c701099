"""EASE (Steck, 2019): each game is regressed on all the others, in closed form."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import spotrf, spotri
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import row_numbers
from graphrec.errors import InputError
from graphrec.methods.citations import cite
from graphrec.methods.contract import Method, Parts, Reasons, between
from graphrec.methods.training_data import Feedback, TrainingData, UserBatch

# So many rows of the game-by-game matrix are copied at a time.
BLOCK = 512


@dataclass
class Ease(Method):
    """With P the inverse of X'X + penalty, game i gives game j -P[i, j] / P[j, j].

    P is dense, and takes 4 bytes for each pair of the `games` most reviewed: 1.6 GB at
    the default. Other games neither give nor get a score.
    """

    penalty: float = between(
        1.0, 1_000_000.0, 300.0, (10.0, 30.0, 100.0, 300.0, 1e3, 3e3, 1e4, 1e5)
    )
    feedback: Feedback = "graded"
    games: int = between(1, 40_000, 20_000)

    def caveat(self, data: TrainingData) -> str | None:
        reviewed = np.count_nonzero(data.histories.count)
        if reviewed <= self.games:
            return None
        return (
            f"ease keeps to the {self.games:,} most reviewed of {reviewed:,} games. "
            "ease:games=N changes that, and takes N * N * 4 bytes."
        )

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        reviews = data.histories.count
        most_reviewed = np.argsort(-reviews, kind="stable")[: self.games]
        self._kept = np.sort(most_reviewed[reviews[most_reviewed] > 0])
        self._inverse = self._inverted(_gram(self._history(data.everyone)))
        self._diagonal = self._inverse.diagonal().copy()
        # With this, no game speaks for itself.
        np.fill_diagonal(self._inverse, 0)

    def _history(self, users: UserBatch) -> csr_array:
        return users.feedback(self.feedback)[:, self._kept]

    def _inverted(self, gram: Floats) -> Floats:
        """The inverse of gram + penalty, in gram's own memory."""
        gram[np.diag_indices_from(gram)] += self.penalty
        # LAPACK copies an array that is not in Fortran's order, as the transpose is.
        factor, failed = spotrf(gram.T, overwrite_a=True, clean=False)
        if failed:
            raise InputError(
                f"ease: a penalty of {self.penalty:g} is too small for this data."
            )
        inverse: Floats = spotri(factor, overwrite_c=True)[0].T
        _mirror_lower_triangle(inverse)
        return inverse

    def parts(self, users: UserBatch) -> Parts:
        scores = np.zeros(users.owned.shape, np.float32)
        scores[:, self._kept] = self._history(users) @ self._inverse / -self._diagonal
        return {"neighbours": scores}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        # A row for each entry, with what each of its user's games gave it.
        gains = self._history(users)[np.repeat(np.arange(len(users)), games.shape[1])]
        listed = games.ravel()[row_numbers(gains)]
        place = np.searchsorted(self._kept, listed).clip(max=len(self._kept) - 1)
        given = self._inverse[gains.indices, place] / -self._diagonal[place]
        # A disliked game is never cited.
        gains.data = gains.data.clip(0) * given * (self._kept[place] == listed)
        titles = [self.data.catalogue.titles[game] for game in self._kept]
        return cite("players of {} also have it", gains, titles)


def _gram(history: csr_array) -> Floats:
    """X'X. It is made in blocks, as the whole takes more memory sparse than dense."""
    by_game = history.T.tocsr()
    games = history.shape[1]
    gram = np.zeros((games, games), np.float32)
    for start in range(0, games, BLOCK):
        rows = slice(start, start + BLOCK)
        (by_game[rows] @ history).toarray(out=gram[rows])
    return gram


def _mirror_lower_triangle(square: Floats) -> None:
    for start in range(0, len(square), BLOCK):
        end = start + BLOCK
        corner = np.tril(square[start:end, start:end])
        square[start:end, start:end] = corner + np.tril(corner, -1).T
        square[start:end, end:] = square[end:, start:end].T
