"""What training learns."""

from dataclasses import dataclass
from typing import NamedTuple

from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats
from graphrec.results import HeldOut

# A weight or a prior (a, b) means a + b * ln(length of the history).
Pair = tuple[float, float]

# Entries of the neighbour lists are whole multiples of this, which Neo4j stores in a fraction of the space.
NEIGHBOUR_UNIT = 1e-4
# The neighbour list that is no part of a score. It holds keyword likeness, to find candidates by.
ALIKE = "alike"
# Counts for pairs of games in the lists: how many users enjoyed both, and how many of them the second one later.
COUNTS = ("players", "followers")

# The columns of a prior. `popular` is LIKELY + LIKELY_SLOPE * ln(length) at popularity 1, and GEM at popularity 0.
# FAME joins LIKELY only for someone with no games at all.
LIKELY, LIKELY_SLOPE, GEM, FAME, QUALITY_SIGNAL = range(5)
PRIOR_COLUMNS = 5


class Memory(NamedTuple):
    """How much of a history counts: the `whole` first reviews towards `together`, and the `recent` first towards the
    other parts, each `decay` times as much as the one before. First come the newest, or the heaviest if not `ordered`.
    """

    recent: int
    whole: int
    decay: float

    @property
    def ordered(self) -> bool:
        return self.decay < 1


IN_ORDER = Memory(12, 50, 0.7)
IN_ANY_ORDER = Memory(200, 200, 1.0)


class Weight(NamedTuple):
    """A part's weight at each end of the popularity dial. Between them it is blended, and it is never below 0."""

    likely: Pair
    taste: Pair


@dataclass(frozen=True)
class Model:
    """Arrays with one row for each of `games`, which are in the order of their ids. It holds nothing about any user."""

    games: list[str]
    # A game's vector when it is in a history, and when it is a candidate. Each has length 1, or 0 where unknown.
    source: Floats
    target: Floats
    prior: Floats
    # Not a row for each game, but one for each direction in which sources differ by platform.
    platform_axes: Floats
    # [i, j] is how strongly having game i speaks for game j. There is one for each list part, and ALIKE.
    neighbours: dict[str, csr_array]
    counts: dict[str, csr_array]
    # Games that had no reviews, and so took their place from games like them.
    borrowed: Flags
    # Games that nothing in the catalogue marks as add-ons, but that behave as such.
    add_on: Flags
    weights: dict[str, Weight]
    # The prior of a game that is loaded after training, to whose quality its reputation is added.
    unseen_prior: list[float]
    memory: Memory
    reviews: int
    # Whether ratings or hours told enjoyed games from merely owned ones.
    graded: bool
    held_out: HeldOut | None = None
