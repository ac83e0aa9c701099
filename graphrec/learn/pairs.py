"""Which games people reviewed close to one another."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.learn.histories import Histories
from graphrec.learn.matrices import matrix
from graphrec.model import IN_ORDER, Memory

# Reviews further apart in a history than this are no pair.
REACH = 20
DECAY = 0.8
REVERSE = 0.5


class Pairs:
    """At [i, j], `after` adds up DECAY ** (reviews in between) over the users who reviewed i and later j.

    `before` is the same for j and later i. Where histories have no order, all pairs count alike.
    """

    def __init__(self, histories: Histories, memory: Memory) -> None:
        self.in_order = memory == IN_ORDER
        self._reverse = REVERSE if self.in_order else 1
        reviews, sizes = np.arange(len(histories.game), dtype=np.int32), np.minimum(histories.back, REACH)
        starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        gaps = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
        games = histories.game.astype(np.int32)[np.repeat(reviews + 1, sizes) + gaps]
        weights = (DECAY if self.in_order else 1) ** np.arange(REACH, dtype=np.float32)
        later = csr_array((weights[gaps], games, starts), (len(reviews), histories.games))
        # Transposing sorts each row, and sorted rows add up several times as fast.
        before = (matrix(1, histories.game, reviews, later.shape[::-1]) @ later).T.tocsr()
        # As the two halves of one complex matrix they share their places, and any blend of them is cheap.
        self._both = before.T.tocsr() + np.complex64(1j) * before

    def blend(self, after: float, before: float) -> csr_array:
        """It has zeros among its entries where either weight is 0."""
        both = self._both
        return csr_array((after * both.data.real + before * both.data.imag, both.indices, both.indptr), both.shape)

    def either(self) -> csr_array:
        return self.blend(1, 1)

    def following(self) -> csr_array:
        """What follows each game, with some credit for the reverse order."""
        return self.blend(1, self._reverse)

    def preceding(self) -> csr_array:
        return self.blend(self._reverse, 1)
