"""Everyone's reviews as flat arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import matrix
from graphrec.core.constants import CONSTANTS
from graphrec.core.enjoyment import IS_ENJOYED, IS_GRADED, review_weight
from graphrec.core.model import Memory


class Taste(NamedTuple):
    """A row for each user: each game's share of their present taste, and its weight in their whole history."""

    recent: csr_array
    whole: csr_array


@dataclass(frozen=True)
class Histories:
    """One entry for each review, grouped by user and oldest first. `at` is in days, and NaN where unknown."""

    user: Ints
    game: Ints
    weight: Floats
    enjoyed: Flags
    graded: Flags
    at: NDArray[np.float64]
    users: int
    games: int

    @classmethod
    def of(
        cls, reviews: pl.DataFrame, users: pl.Series, games: pl.Series
    ) -> "Histories":
        """Number the reviews' users and games by their places in `users` and `games`."""
        table = reviews.select(
            places(pl.col("user"), users),
            places(pl.col("game"), games),
            weight=review_weight().cast(pl.Float32),
            enjoyed=IS_ENJOYED,
            graded=IS_GRADED,
            at=pl.col("at") / 86_400_000,
        ).sort("user", maintain_order=True)
        user, game, weight, enjoyed, graded, at = (
            column.to_numpy() for column in table
        )
        return cls(user, game, weight, enjoyed, graded, at, len(users), len(games))

    def only(self, keep: Flags | Ints) -> "Histories":
        user, game, weight, enjoyed = (
            self.user[keep],
            self.game[keep],
            self.weight[keep],
            self.enjoyed[keep],
        )
        return Histories(
            user,
            game,
            weight,
            enjoyed,
            self.graded[keep],
            self.at[keep],
            self.users,
            self.games,
        )

    @cached_property
    def positive(self) -> "Histories":
        """The reviews that training learns likeness from: all but the bad ones, unless there are no others."""
        keep = self.weight > 0
        return self if keep.all() or not keep.any() else self.only(keep)

    @cached_property
    def length(self) -> Ints:
        return np.bincount(self.user, minlength=self.users)

    @cached_property
    def log_length(self) -> Floats:
        return np.log(np.maximum(self.length, 1), dtype=np.float32)

    def dial(self, popularity: float | None) -> Floats:
        """Each user's popularity: the one that was asked for, or else one that rises with their reviews."""
        if popularity is not None:
            return np.full(self.users, popularity, np.float32)
        rising = CONSTANTS.dial_for_one_review + CONSTANTS.dial_rise * self.log_length
        return np.minimum(rising, CONSTANTS.dial_highest, dtype=np.float32)

    @cached_property
    def last(self) -> Ints:
        """Where each user's newest review is."""
        return np.cumsum(self.length) - 1

    @cached_property
    def back(self) -> Ints:
        """How many reviews the same user wrote after each one."""
        return self.last[self.user] - np.arange(len(self.user))

    @cached_property
    def count(self) -> Floats:
        """How many reviews each game has."""
        return np.bincount(self.game, minlength=self.games).astype(np.float32)

    @cached_property
    def owned(self) -> csr_array:
        return matrix(1, self.user, self.game, (self.users, self.games))

    @cached_property
    def _heaviest_last(self) -> Ints:
        return np.lexsort((np.abs(self.weight), self.user))

    def taste(self, memory: Memory, users: Ints) -> Taste:
        counted = np.minimum(self.length[users], memory.whole)
        row = np.repeat(np.arange(len(users)), counted)
        back = np.arange(len(row)) - np.repeat(np.cumsum(counted) - counted, counted)
        review, shape = self.last[users][row] - back, (len(users), self.games)
        if not memory.ordered:
            review = self._heaviest_last[review]
        recent = back < memory.recent
        fading = self.weight[review[recent]] * memory.decay ** back[recent]
        liked = np.bincount(row[recent], fading.clip(0), len(users))
        # Shares of what is liked add up to 1, but a bad review never counts for more than its own weight.
        fading /= np.where(
            fading > 0, liked[row[recent]], np.maximum(liked, 1)[row[recent]]
        )
        return Taste(
            matrix(fading, row[recent], self.game[review[recent]], shape),
            matrix(self.weight[review], row, self.game[review], shape),
        )


def places(ids: pl.Expr, among: pl.Series) -> pl.Expr:
    """Each id's position in `among`, and null for one that is not there."""
    return ids.replace_strict(
        among, pl.int_range(len(among), eager=True), default=None, return_dtype=pl.Int64
    )
