"""What every method does. A method is a dataclass whose fields are its options."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TypeVar

from graphrec.arrays import Floats, Ints
from graphrec.methods.training_data import TrainingData, UserBatch

Number = TypeVar("Number", int, float)
Parts = dict[str, Floats]
Reasons = list[str | None]


def between(low: Number, high: Number, default: Number) -> Number:
    """A numeric option."""
    return field(default=default, metadata={"range": (low, high)})


@dataclass
class Method(ABC):
    """Fitted once, it answers for anyone from their reviews alone, so also for people it was not fitted on."""

    def lacks(self, data: TrainingData) -> str | None:
        """What the method needs and the data does not have."""
        return None

    def fit(self, data: TrainingData) -> None:
        self.data = data

    @abstractmethod
    def parts(self, people: UserBatch) -> Parts:
        """Named parts that add up to the scores, each with a row for each person and a column for each game.

        A game of which the method knows nothing scores 0.
        """

    @abstractmethod
    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        """What speaks for each of `games`, which has a row for each person: row after row, and None for nothing."""


@dataclass
class RatingMethod(Method):
    @abstractmethod
    def predict(self, people: UserBatch) -> Floats:
        """The rating that each person would give each game."""


def lacking_ratings(data: TrainingData) -> str | None:
    return None if data.rated else "ratings"


def lacking_keywords(data: TrainingData) -> str | None:
    return None if data.catalogue.has.nnz else "keywords"
