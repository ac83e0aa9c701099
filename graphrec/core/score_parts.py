"""The parts of a score, each declared once. docs/model.md has the whole formula.

Storage, training, the matrix ranking and explanations all follow this table. A new
neighbour part needs a row here, its matrix in learn/training.py, and its term in
cypher/recommend.cypher.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """One term of a score. Training learns its weight at popularity 1.

    At popularity 0 the weight is `taste_factor` times the learned one, plus the
    `taste_bonus`.
    """

    name: str
    # The weight that training starts from.
    usual: float
    # The lowest weight that training may learn.
    least: float = 0.0
    taste_factor: float = 1.0
    # (a, b) means a + b * ln(length of the history).
    taste_bonus: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class NeighbourPart(Part):
    """A part that adds up the rows of the user's games in a neighbour matrix."""

    # Unless this is 0, the sum x counts as ln(1 + saturation * x), so that a second
    # game that points to a candidate adds less than the first.
    saturation: float = 0.0
    # Whether a game counts by its review's weight (`Taste.whole`), rather than by its
    # share of the user's present taste (`Taste.recent`).
    whole_history: bool = False


NEXT = NeighbourPart("next", usual=1.2, taste_factor=0.9, saturation=30)
TOGETHER = NeighbourPart(
    "together",
    usual=0.5,
    taste_factor=0.9,
    taste_bonus=(1.2, 0.55),
    saturation=30,
    whole_history=True,
)
TEXT = NeighbourPart("text", usual=2.5, taste_factor=0.4, taste_bonus=(2.0, 5.0))
VECTOR = Part("vector", usual=4.5)
KEYWORDS = Part("keywords", usual=1.0, taste_bonus=(13.0, -1.7))
QUALITY = Part(
    "quality", usual=1.0, least=0.3, taste_factor=0.3, taste_bonus=(0.55, 0.0)
)
# The last part has no weight of its own. It is a blend of priors, which training
# weighs one by one.
POPULAR = "popular"

NEIGHBOUR_PARTS = (NEXT, TOGETHER, TEXT)
WEIGHTED_PARTS = (*NEIGHBOUR_PARTS, VECTOR, KEYWORDS, QUALITY)

NEIGHBOUR_NAMES = tuple(part.name for part in NEIGHBOUR_PARTS)
PARTS = (*(part.name for part in WEIGHTED_PARTS), POPULAR)
