"""Which games people reviewed close to one another."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.learn.histories import Histories
from graphrec.learn.matrices import matrix
from graphrec.model import IN_ORDER, Memory

# Reviews further apart in a history than this are no pair.
REACH = 20
DECAY = 0.8


class Pairs:
    """`after[i, j]` adds up DECAY ** (reviews in between) over the users who reviewed i and later j.

    `before` is the same for j and later i. Where histories have no order, all pairs count alike.
    """

    def __init__(self, histories: Histories, memory: Memory) -> None:
        self.in_order = memory == IN_ORDER
        reviews, sizes = np.arange(len(histories.game), dtype=np.int32), np.minimum(histories.back, REACH)
        starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        gaps = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
        games = histories.game.astype(np.int32)[np.repeat(reviews + 1, sizes) + gaps]
        weights = (DECAY if self.in_order else 1) ** np.arange(REACH, dtype=np.float32)
        later = csr_array((weights[gaps], games, starts), (len(reviews), histories.games))
        # Transposing sorts each row, and sorted rows add up several times as fast.
        self.before = (matrix(1, histories.game, reviews, later.shape[::-1]) @ later).T.tocsr()
        self.after = self.before.T.tocsr()

    def either(self, after: float = 1.0, before: float = 1.0) -> csr_array:
        return after * self.after + before * self.before if self.in_order else self.after + self.before

    def following(self) -> csr_array:
        """What follows each game, with some credit for the reverse order."""
        return self.either(before=0.5)

    def preceding(self) -> csr_array:
        return self.either(after=0.5)
