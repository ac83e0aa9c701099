"""What training learns."""

from dataclasses import dataclass
from typing import NamedTuple

from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats
from graphrec.results import HeldOut

# A weight or a prior (a, b) means a + b * ln(length of the history).
Pair = tuple[float, float]

# Entries of the neighbour matrices are whole multiples of this, as Neo4j stores small
# integers in a fraction of the space of floats.
NEIGHBOUR_UNIT = 1e-4
# The name of the one neighbour matrix that is no part of a score. It holds keyword
# similarity, and serves only to find candidates.
KEYWORD_NEIGHBOURS = "alike"
# The counts that reasons quote for two neighbouring games: how many users enjoyed
# both, and how many of those enjoyed the second one later.
COUNTS = ("players", "followers")

# The columns of `Model.prior`. At popularity 1, the part `popular` is
# LIKELY + LIKELY_SLOPE * ln(length of the history).
LIKELY = 0
LIKELY_SLOPE = 1
# The part `popular` at popularity 0, which holds back the best-known games.
TASTE_PRIOR = 2
# How well known the game is. It counts only in a query with no games at all.
FAME = 3
# The part `quality`, before its weight.
QUALITY_SIGNAL = 4
PRIOR_COLUMNS = 5


class Memory(NamedTuple):
    """How much of a user's history counts.

    Reviews are taken newest first or, if the data is not `ordered`, heaviest first.
    """

    # How many reviews count towards every part but `together`.
    recent: int
    # How many count towards `together`.
    whole: int
    # Each of the recent reviews counts this many times as much as the one before.
    decay: float

    @property
    def ordered(self) -> bool:
        return self.decay < 1


IN_ORDER = Memory(recent=12, whole=50, decay=0.7)
IN_ANY_ORDER = Memory(recent=200, whole=200, decay=1.0)


class Weight(NamedTuple):
    """A part's weight. It is blended between these two, and never below 0."""

    # At popularity 1.
    likely: Pair
    # At popularity 0.
    taste: Pair


@dataclass(frozen=True)
class Model:
    """Arrays with a row for each of `games`. It holds nothing about any user."""

    # The ids, sorted.
    games: list[str]
    # A game's item vector when it is in a history, and when it is a candidate. Each
    # has length 1, or 0 where unknown.
    source: Floats
    target: Floats
    # What a game scores for any query, in the columns LIKELY to QUALITY_SIGNAL.
    prior: Floats
    # Its rows are no games, but the directions in which `source` differs by platform.
    platform_axes: Floats
    # A matrix for each neighbour part and for KEYWORD_NEIGHBOURS, in which [i, j] is
    # how strongly having game i speaks for game j.
    neighbours: dict[str, csr_array]
    # A matrix for each of COUNTS.
    counts: dict[str, csr_array]
    # Cold-start games: they had no reviews, so their rows come from similar games.
    borrowed: Flags
    # Games that nothing in the catalogue marks as add-ons, but that behave as such.
    add_on: Flags
    # By the name of the part.
    weights: dict[str, Weight]
    # The row of `prior` for a game that is loaded after training. The game's
    # reputation is added to its QUALITY_SIGNAL.
    unseen_prior: list[float]
    memory: Memory
    # How many reviews it was trained on.
    reviews: int
    # Whether ratings or hours told enjoyed games from merely owned ones.
    graded: bool
    held_out: HeldOut | None = None
