"""What every method does. A method is a dataclass whose fields are its options."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TypeVar

from graphrec.arrays import Floats, Ints
from graphrec.methods.data import Data, People

Number = TypeVar("Number", int, float)
Parts = dict[str, Floats]
Reasons = list[str | None]


def between(low: Number, high: Number, default: Number) -> Number:
    """A numeric option."""
    return field(default=default, metadata={"range": (low, high)})


@dataclass
class Method(ABC):
    """Fitted once, it answers for anyone from their reviews alone, so also for people it was not fitted on."""

    def lacks(self, data: Data) -> str | None:
        """What the method needs and the data does not have."""
        return None

    def fit(self, data: Data) -> None:
        self.data = data

    @abstractmethod
    def parts(self, people: People) -> Parts:
        """Named parts that add up to the scores, each with a row for each person and a column for each game.

        A game of which the method knows nothing scores 0.
        """

    @abstractmethod
    def reasons(self, people: People, games: Ints) -> Reasons:
        """What speaks for each of `games`, which has a row for each person: row after row, and None for nothing."""


@dataclass
class RatingMethod(Method):
    @abstractmethod
    def predict(self, people: People) -> Floats:
        """The rating that each person would give each game."""


def lacking_ratings(data: Data) -> str | None:
    return None if data.rated else "ratings"


def lacking_keywords(data: Data) -> str | None:
    return None if data.catalogue.has.nnz else "keywords"
