"""Which games people reviewed close to one another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.operations import matrix
from graphrec.core.histories import Histories
from graphrec.core.model import Memory

# Reviews further apart in a history than this are no pair.
REACH = 20
DECAY = 0.8
REVERSE = 0.5


class Pairs:
    """`following[i, j]` adds up DECAY ** (reviews in between) over the users who reviewed i and later j, and REVERSE
    times that for j and later i. `preceding` is its transpose. Where histories have no order, all pairs count alike.
    """

    def __init__(self, histories: Histories, memory: Memory) -> None:
        self.in_order = memory.ordered
        self._reverse = REVERSE if self.in_order else 1
        reviews, sizes = (
            np.arange(len(histories.game), dtype=np.int32),
            np.minimum(histories.back, REACH),
        )
        starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
        gaps = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
        games = histories.game.astype(np.int32)[np.repeat(reviews + 1, sizes) + gaps]
        weights = (DECAY if self.in_order else 1) ** np.arange(REACH, dtype=np.float32)
        later = csr_array(
            (weights[gaps], games, starts), (len(reviews), histories.games)
        )
        # Transposing sorts each row, and sorted rows add up several times as fast.
        before = (
            matrix(1, histories.game, reviews, later.shape[::-1]) @ later
        ).T.tocsr()
        self.following = before.T.tocsr() + self._reverse * before
        self.preceding = self._valued(self.following.T.tocsr().data)

    def _valued(self, values: NDArray[Any]) -> csr_array:
        """The places are symmetric and sorted, so every matrix here shares them."""
        return csr_array(
            (values, self.following.indices, self.following.indptr),
            self.following.shape,
        )

    def either(self) -> csr_array:
        """Both orders alike."""
        return self._valued(
            (self.following.data + self.preceding.data) / (1 + self._reverse)
        )

    def steps(self) -> Floats:
        """How much more came before each game than after it."""
        return (self.preceding.sum(axis=1) - self.following.sum(axis=1)) / (1 - REVERSE)  # type: ignore[no-any-return]
