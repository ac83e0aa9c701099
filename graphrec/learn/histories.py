"""Everyone's reviews as flat arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.learn.matrices import matrix, shares
from graphrec.model import Memory

# How much a bad review counts. recommend.cypher has the same number.
BAD_REVIEW = 0.5


@dataclass(frozen=True)
class Histories:
    """One entry for each review, grouped by user and oldest first. `at` is in days, and NaN where unknown."""

    user: Ints
    game: Ints
    approval: Floats
    at: NDArray[np.float64]
    users: int
    games: int

    @classmethod
    def of(cls, reviews: pl.DataFrame, users: pl.Series, games: pl.Series) -> "Histories":
        """Number the reviews' users and games by their places in `users` and `games`."""
        table = reviews.select(
            places(pl.col("user"), users),
            places(pl.col("game"), games),
            approval=pl.when(pl.col("liked") < 0.5).then(BAD_REVIEW).otherwise(1).cast(pl.Float32),
            at=pl.col("at") / 86_400_000,
        ).sort("user", maintain_order=True)
        user, game, approval, at = (column.to_numpy() for column in table)
        return cls(user, game, approval, at, len(users), len(games))

    def only(self, keep: Flags | Ints) -> "Histories":
        return Histories(self.user[keep], self.game[keep], self.approval[keep], self.at[keep], self.users, self.games)

    @cached_property
    def length(self) -> Ints:
        return np.bincount(self.user, minlength=self.users)

    @cached_property
    def log_length(self) -> Floats:
        return np.log(np.maximum(self.length, 1), dtype=np.float32)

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

    def taste(self, memory: Memory, users: Ints) -> tuple[csr_array, csr_array]:
        """For some users, each game's share of their present taste, and its weight in their whole history."""
        counted = np.minimum(self.length[users], memory.whole)
        row = np.repeat(np.arange(len(users)), counted)
        back = np.arange(len(row)) - np.repeat(np.cumsum(counted) - counted, counted)
        review, shape = self.last[users][row] - back, (len(users), self.games)
        recent = back < memory.recent
        fading = self.approval[review[recent]] * memory.decay ** back[recent]
        return (
            shares(matrix(fading, row[recent], self.game[review[recent]], shape)),
            matrix(self.approval[review], row, self.game[review], shape),
        )


def places(ids: pl.Expr, among: pl.Series) -> pl.Expr:
    """Each id's position in `among`, and null for one that is not there."""
    return ids.replace_strict(among, pl.int_range(len(among), eager=True), default=None, return_dtype=pl.Int64)
