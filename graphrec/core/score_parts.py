"""The parts of a score, each declared once. docs/model.md has the whole formula.

Storage, training, the matrix ranking and explanations all follow this table. A new neighbour list needs a row here,
its table in learn/training.py, and its term in cypher/recommend.cypher.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """Training starts from the `usual` weight, and learns the one for popularity 1, which is at `least` so much.

    At popularity 0 the weight is `taste_factor` times the learned one, plus a + b * ln(length of the history) for
    a `taste_bonus` of (a, b).
    """

    name: str
    usual: float
    least: float = 0.0
    taste_factor: float = 1.0
    taste_bonus: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class NeighbourPart(Part):
    """A part that adds up the neighbour lists of the user's games.

    With a `saturation` the sum x counts ln(1 + saturation * x), so that a second sign adds less than the first.
    `whole_history` takes each game by its weight, and not by its share of the present taste.
    """

    saturation: float = 0.0
    whole_history: bool = False


NEXT = NeighbourPart("next", usual=1.2, taste_factor=0.9, saturation=30)
TOGETHER = NeighbourPart(
    "together", usual=0.5, taste_factor=0.9, saturation=30, whole_history=True
)
TEXT = NeighbourPart("text", usual=2.5, taste_factor=0.4)
VECTOR = Part("vector", usual=4.5)
KEYWORDS = Part("keywords", usual=1.0, taste_bonus=(13.0, -1.7))
QUALITY = Part(
    "quality", usual=1.0, least=0.3, taste_factor=0.3, taste_bonus=(0.55, 0.0)
)
# The last part has no weight of its own. It is a blend of priors, which training weighs one by one.
POPULAR = "popular"

NEIGHBOUR_PARTS = (NEXT, TOGETHER, TEXT)
WEIGHTED_PARTS = (*NEIGHBOUR_PARTS, VECTOR, KEYWORDS, QUALITY)

NEIGHBOUR_NAMES = tuple(part.name for part in NEIGHBOUR_PARTS)
PARTS = (*(part.name for part in WEIGHTED_PARTS), POPULAR)
