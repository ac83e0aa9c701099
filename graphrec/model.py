"""What training learns."""

from dataclasses import dataclass
from typing import NamedTuple

from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats
from graphrec.results import HeldOut

# A weight or a prior (a, b) means a + b * ln(length of the history).
Pair = tuple[float, float]

# Entries of the lists are whole multiples of this, which Neo4j stores in a fraction of the space.
LIST_UNIT = 1e-4


class Memory(NamedTuple):
    """How much of a history counts: the `whole` newest reviews towards `together`, all alike, and the `recent` newest
    towards the other parts, each `decay` times as much as the one after it."""

    recent: int
    whole: int
    decay: float


IN_ORDER = Memory(12, 50, 0.7)
IN_ANY_ORDER = Memory(200, 200, 1.0)


@dataclass(frozen=True)
class Model:
    """Arrays with one row for each of `games`, which are in the order of their ids. It holds nothing about any user."""

    games: list[str]
    # A game's vector when it is in a history, and when it is a candidate. Each has length 1, or 0 where unknown.
    source: Floats
    target: Floats
    prior: Floats
    # [i, j] is how strongly having game i speaks for game j.
    lists: dict[str, csr_array]
    # The entries of `next` where someone did review j after i. The others rest on the reverse order alone.
    followed: csr_array
    # Games that had no reviews, and so took their place from games like them.
    borrowed: Flags
    weights: dict[str, Pair]
    # The prior of a game that is loaded after training.
    unseen_prior: Pair
    memory: Memory
    reviews: int
    held_out: HeldOut | None = None
