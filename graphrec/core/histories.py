"""Everyone's reviews as flat arrays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.operations import matrix
from graphrec.core.constants import CONSTANTS
from graphrec.core.dataset import REVIEWS_AT_ONCE
from graphrec.core.enjoyment import IS_ENJOYED, IS_GRADED, review_weight
from graphrec.core.model import Memory

MILLISECONDS_PER_DAY = 86_400_000


class Taste(NamedTuple):
    """Two user-by-game matrices that say how much each game counts in a query."""

    # Each game's share of the user's present taste, in which older reviews fade.
    recent: csr_array
    # Each game's review weight, with no fading.
    whole: csr_array


@dataclass(frozen=True)
class Histories:
    """Parallel arrays with an entry for each review, by user and then oldest first."""

    user: Ints
    game: Ints
    # These three are `review_weight`, IS_ENJOYED and IS_GRADED of core/enjoyment.py.
    weight: Floats
    enjoyed: Flags
    graded: Flags
    # In days since 1970, and NaN where unknown.
    at: NDArray[np.float64]
    # How many users and games there are, with or without reviews.
    users: int
    games: int

    @classmethod
    def of(
        cls, reviews: pl.DataFrame, users: pl.Series, games: pl.Series
    ) -> "Histories":
        """Number users and games by their positions in `users` and `games`."""
        # A user's reviews are mostly next to each other, and are then looked up once.
        lengths, ids = reviews["user"].rle().struct.unnest()
        numbers = ids.to_frame().select(places(pl.first(), users).cast(pl.Int32))
        columns = reviews.lazy().select(
            places(pl.col("game"), games).cast(pl.Int32),
            weight=review_weight().cast(pl.Float32),
            enjoyed=IS_ENJOYED,
            graded=IS_GRADED,
            at=pl.col("at") / MILLISECONDS_PER_DAY,
        )
        arrays = {each.name: each.to_numpy() for each in columns.collect()}
        user = np.repeat(numbers.to_series().to_numpy(), lengths.to_numpy())
        histories = cls(user=user, **arrays, users=len(users), games=len(games))
        if (user[:-1] <= user[1:]).all():
            return histories
        return histories.only(np.argsort(user, kind="stable"))

    def only(self, keep: Flags | Ints | slice) -> "Histories":
        """Some of the reviews. Users and games keep their numbers."""
        return Histories(
            user=self.user[keep],
            game=self.game[keep],
            weight=self.weight[keep],
            enjoyed=self.enjoyed[keep],
            graded=self.graded[keep],
            at=self.at[keep],
            users=self.users,
            games=self.games,
        )

    def pieces(self) -> Iterator["Histories"]:
        """The users in groups, for sums that take much memory for each review.

        Each piece numbers its users from 0.
        """
        cuts = np.unique(self.user[REVIEWS_AT_ONCE::REVIEWS_AT_ONCE]).tolist()
        for first, end in pairwise([0, *cuts, self.users]):
            bounds = np.searchsorted(self.user, np.array([first, end], self.user.dtype))
            piece = self.only(slice(*bounds))
            yield replace(piece, user=piece.user - first, users=end - first)

    @cached_property
    def positive(self) -> "Histories":
        """The reviews to learn similarity from: the bad ones go, unless all are bad."""
        keep = self.weight > 0
        return self if keep.all() or not keep.any() else self.only(keep)

    @cached_property
    def length(self) -> Ints:
        """How many reviews each user has."""
        return np.bincount(self.user, minlength=self.users)

    @cached_property
    def log_length(self) -> Floats:
        return np.log(np.maximum(self.length, 1), dtype=np.float32)

    def dial(self, popularity: float | None) -> Floats:
        """Each user's popularity setting. The default rises with their reviews."""
        if popularity is not None:
            return np.full(self.users, popularity, np.float32)
        rising = CONSTANTS.dial_for_one_review + CONSTANTS.dial_rise * self.log_length
        return np.minimum(rising, CONSTANTS.dial_highest, dtype=np.float32)

    @cached_property
    def last(self) -> Ints:
        """The index of each user's newest review."""
        return np.cumsum(self.length) - 1

    @cached_property
    def later_reviews(self) -> Ints:
        """How many reviews the same user wrote after each one."""
        reviews = np.arange(len(self.user), dtype=np.int32)
        return self.last.astype(np.int32)[self.user] - reviews

    @cached_property
    def count(self) -> Floats:
        """How many reviews each game has."""
        return np.bincount(self.game, minlength=self.games).astype(np.float32)

    @cached_property
    def owned(self) -> csr_array:
        """[user, game] is 1 where the user has reviewed the game."""
        return matrix(1, self.user, self.game, (self.users, self.games))

    @cached_property
    def _heaviest_last(self) -> Ints:
        """The reviews' indices, by user and then by the size of their weight."""
        return np.lexsort((np.abs(self.weight), self.user))

    def taste(self, memory: Memory, users: Ints) -> Taste:
        """The taste of each of `users`, from the reviews that `memory` lets count."""
        shape = (len(users), self.games)
        # For each review that counts: its row in the result, and its rank in that
        # row, from 0 for the newest (or the heaviest, where order means nothing).
        counted = np.minimum(self.length[users], memory.whole)
        row = np.repeat(np.arange(len(users)), counted)
        rank = np.arange(len(row)) - np.repeat(np.cumsum(counted) - counted, counted)
        review = self.last[users][row] - rank
        if not memory.ordered:
            review = self._heaviest_last[review]
        weight, game = self.weight[review], self.game[review]

        is_recent = rank < memory.recent
        recent_row = row[is_recent]
        shares = weight[is_recent] * memory.decay ** rank[is_recent]
        liked_total = np.bincount(recent_row, shares.clip(0), len(users))[recent_row]
        # The shares of liked games add up to 1. A bad review is scaled down with them,
        # but never up.
        shares /= np.where(shares > 0, liked_total, np.maximum(liked_total, 1))
        return Taste(
            recent=matrix(shares, recent_row, game[is_recent], shape),
            whole=matrix(weight, row, game, shape),
        )


def places(ids: pl.Expr, among: pl.Series) -> pl.Expr:
    """Each id's position in `among`, and null for one that is not there."""
    positions = pl.int_range(len(among), eager=True)
    return ids.replace_strict(among, positions, default=None, return_dtype=pl.Int64)
