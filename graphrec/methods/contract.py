"""What every method does. A method is a dataclass whose fields are its options."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from graphrec.arrays import Floats, Ints
from graphrec.methods.training_data import TrainingData, UserBatch

Parts = dict[str, Floats]
Reasons = list[str | None]


def between[Number: (int, float)](
    low: Number, high: Number, default: Number, grid: Sequence[Number] = ()
) -> Number:
    """A dataclass field for a numeric option, with the range that it may be set to.

    `grid` has the values that tuning chooses from, the default among them.
    """
    return field(default=default, metadata={"range": (low, high), "grid": grid})


@dataclass
class Method(ABC):
    """A way to score games for a user.

    Once fitted, it scores from a user's reviews alone, so it also serves users that it
    was not fitted on.
    """

    def lacks(self, data: TrainingData) -> str | None:
        """What the method needs and the data lacks, such as "ratings", or None."""
        return None

    def caveat(self, data: TrainingData) -> str | None:
        """What the user should be told of how the method treats this data, or None."""
        return None

    def fit(self, data: TrainingData) -> None:
        self.data = data

    @abstractmethod
    def parts(self, users: UserBatch) -> Parts:
        """Named user-by-game arrays that add up to the scores.

        A game of which the method knows nothing scores 0.
        """

    @abstractmethod
    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        """Why each game is listed, or None where the method has nothing to say.

        `games` has a row for each user. The result is in the order of `games.ravel()`.
        """


@dataclass
class RatingMethod(Method):
    """A method that also predicts ratings, and so gets an RMSE and an MAE."""

    @abstractmethod
    def predict(self, users: UserBatch) -> Floats:
        """The rating that each user would give each game."""


def lacking_ratings(data: TrainingData) -> str | None:
    return None if data.rated else "ratings"


def lacking_keywords(data: TrainingData) -> str | None:
    return None if data.catalogue.has.nnz else "keywords"
