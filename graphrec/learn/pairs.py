"""Which games users reviewed close to one another."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.operations import added_up, inverse, matrix, scaled
from graphrec.core.histories import Histories
from graphrec.core.model import Memory

# Reviews further apart in a history than this are no pair.
REACH = 20
# A pair counts this many times as much for each review that lies between its two.
DECAY = 0.85
# A pair also counts this much for the opposite order.
REVERSE = 0.5
# It takes about ten million reviews to have more pairs than this. Most of them are then
# chance, and only cost memory and time.
MOST_PAIRS = 16_000_000


class Pairs:
    """Games by games, with weighted counts of the users who have both.

    `following[i, j]` adds up DECAY ** (reviews in between) over the users who reviewed
    i and later j, and REVERSE times that over those who reviewed j and later i.
    `preceding` is its transpose. Where histories have no order, all pairs count 1.
    """

    def __init__(self, histories: Histories, memory: Memory) -> None:
        self.in_order = memory.ordered
        self._reverse = REVERSE if self.in_order else 1
        decay = DECAY if self.in_order else 1
        before = added_up(_before(piece, decay) for piece in histories.pieces())
        before = _strongest_pairs(before)
        self.following = before.T.tocsr() + self._reverse * before
        self.preceding = self._with_values(self.following.T.tocsr().data)

    def either(self) -> csr_array:
        """The symmetric matrix in which both orders count alike."""
        total = self.following.data + self.preceding.data
        return self._with_values(total / (1 + self._reverse))

    def steps(self) -> Floats:
        """For each game, the weight of the reviews before it, less those after it."""
        excess: Floats = self.preceding.sum(axis=1) - self.following.sum(axis=1)
        return excess / (1 - REVERSE)

    def _with_values(self, values: Floats) -> csr_array:
        # The entries of `following` lie symmetrically and are sorted, so all of these
        # matrices can share its index arrays.
        like = self.following
        return csr_array((values, like.indices, like.indptr), like.shape)


def _before(histories: Histories, decay: float) -> csr_array:
    """[j, i] adds up decay ** (reviews in between) over users who had i before j."""
    reviews = np.arange(len(histories.game))
    shape = histories.games, len(reviews)
    reviews_of_game = matrix(1, histories.game, reviews, shape)
    # Transposing sorts each row, and sorted rows add up several times as fast.
    return (reviews_of_game @ _later_games(histories, decay)).T.tocsr()


def _strongest_pairs(before: csr_array) -> csr_array:
    """Up to MOST_PAIRS entries: those that are the largest for their two games."""
    if before.nnz <= MOST_PAIRS:
        return before
    factors = inverse(np.sqrt(before.sum(axis=0) + before.sum(axis=1)))
    strength = scaled(before, factors, factors).data
    before.data[strength < np.partition(strength, -MOST_PAIRS)[-MOST_PAIRS]] = 0
    before.eliminate_zeros()
    return before


def _later_games(histories: Histories, decay: float) -> csr_array:
    """Reviews by games: the user's next REACH games, each fading by `decay`."""
    # There are up to REACH entries for each review, so 32 bits save much memory.
    reviews = np.arange(len(histories.game), dtype=np.int32)
    sizes = np.minimum(histories.later_reviews, REACH)
    starts = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    # For each entry, how many reviews lie between the two.
    gaps = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], sizes)
    games = histories.game.astype(np.int32)[np.repeat(reviews + 1, sizes) + gaps]
    weights = decay ** np.arange(REACH, dtype=np.float32)
    return csr_array((weights[gaps], games, starts), (len(reviews), histories.games))


def with_several_reviews(histories: Histories) -> Histories:
    """The histories that are long enough to have a pair."""
    return histories.only(histories.length[histories.user] > 1)
