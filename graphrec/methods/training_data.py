"""What methods are fitted on, and whom they are asked about."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import matrix
from graphrec.arrays.parallel import in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import Dataset
from graphrec.core.histories import Histories, places
from graphrec.core.scale import Scale

Weighting = Literal["raw", "centred", "liked"]

# What a game named with --disliked counts, where a review counts 1.
SHUNNED = -0.5
BATCH_USERS = 256
BATCH_CELLS = 2**23


@dataclass(frozen=True)
class UserBatch:
    """Some people's reviews, a row each. `rows` are their places among the fitted users, or -1 for a stranger.

    `owned` holds 1 or SHUNNED for each review. `ratings` has the same entries, and NaN where there is no rating.
    """

    owned: csr_array
    ratings: csr_array
    rows: Ints
    ends: tuple[int, int]
    usual_rating: float

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: Ints) -> "UserBatch":
        return replace(
            self,
            owned=self.owned[some],
            ratings=self.ratings[some],
            rows=self.rows[some],
        )

    def valued(self, values: ArrayLike) -> csr_array:
        """A matrix with a value for each review. Zeros stay in it."""
        return csr_array(
            (np.asarray(values, np.float32), self.owned.indices, self.owned.indptr),
            self.owned.shape,
        )

    @cached_property
    def filled(self) -> Floats:
        """Each review's rating, with the usual one where it has none."""
        return np.where(
            np.isnan(self.ratings.data), self.usual_rating, self.ratings.data
        ).astype(np.float32)

    @cached_property
    def stated(self) -> csr_array:
        """Only the ratings that were given. A rating of 0 is an entry like any other."""
        every = self.ratings.tocoo()
        given = ~np.isnan(every.data)
        return matrix(
            every.data[given], every.row[given], every.col[given], every.shape
        )

    @cached_property
    def mean(self) -> Floats:
        given = np.diff(self.stated.indptr)
        return np.where(
            given, self.stated.sum(axis=1) / np.maximum(given, 1), self.usual_rating
        ).astype(np.float32)

    @cached_property
    def liked(self) -> csr_array:
        """1 for each review that is not rated below the middle of the scale."""
        return self.valued(~(self.ratings.data < sum(self.ends) / 2))

    @cached_property
    def disliked(self) -> csr_array:
        return self.valued(1 - self.liked.data)

    def weights(self, weighting: Weighting) -> csr_array:
        shunned = self.owned.data < 0
        if weighting == "centred":
            return self.valued(
                np.nan_to_num(
                    self.ratings.data - np.repeat(self.mean, np.diff(self.owned.indptr))
                )
            )
        if weighting == "liked":
            return self.valued(np.where(shunned, SHUNNED, self.liked.data))
        return self.valued(np.where(shunned, SHUNNED * self.ends[1], self.filled))


class TrainingData:
    """A dataset as matrices. Without a scale it has no ratings, and every review counts as 1 on 0..1."""

    def __init__(
        self,
        dataset: Dataset,
        scale: Scale | None = None,
        seed: int = 0,
        listings: pl.DataFrame | None = None,
    ) -> None:
        self.dataset, self.seed, self._ends = (
            dataset,
            seed,
            (scale or Scale.thumbs).ends,
        )
        self.catalogue = Catalogue(dataset.games, listings)
        self.users = dataset.reviews["user"].unique(maintain_order=True)
        self.histories = Histories.of(dataset.reviews, self.users, self.catalogue.ids)
        self.rated = dataset.reviews["liked"].count() > 0
        self.mean_rating: float = (
            dataset.reviews.select(self._rating.mean()).item()
            if self.rated
            else self._ends[1]
        )
        self.everyone = self.people(dataset.reviews, self.users)
        # For costly fits that several methods can use.
        self.shared: dict[Hashable, Any] = {}

    @property
    def _rating(self) -> pl.Expr:
        """The rating as given, unless it came on another scale than the store's."""
        low, high = self._ends
        mapped = low + (high - low) * pl.col("liked")
        return (
            pl.when((pl.col("rating").clip(low, high) - mapped).abs() < 1e-6)
            .then("rating")
            .otherwise(mapped)
        )

    def people(self, reviews: pl.DataFrame, users: pl.Series) -> UserBatch:
        """A row for each of `users`. The reviews may have a column `shunned`."""
        shunned = pl.col("shunned") if "shunned" in reviews else pl.lit(False)
        user, game, rating, owned = reviews.select(
            places(pl.col("user"), users),
            places(pl.col("game"), self.catalogue.ids),
            rating=self._rating.fill_null(np.nan),
            owned=pl.when(shunned).then(SHUNNED).otherwise(1),
        )
        shape = len(users), self.catalogue.size
        rows = (
            users.to_frame("user")
            .select(places(pl.col("user"), self.users).fill_null(-1))
            .to_series()
            .to_numpy()
        )
        return UserBatch(
            matrix(owned, user, game, shape),
            matrix(rating, user, game, shape),
            rows,
            self._ends,
            self.mean_rating,
        )

    def batches(self, users: Ints, most: int = BATCH_USERS) -> Iterator[UserBatch]:
        """Few enough people at a time that a dense row of games or keywords for each is small."""
        size = max(
            1, min(most, BATCH_USERS, BATCH_CELLS // max(self.catalogue.has.shape))
        )
        return (self.everyone[some] for some in in_pieces(users, size))
