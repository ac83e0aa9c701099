"""The data that methods are fitted on, and the batches of users that they score."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import matrix, row_numbers
from graphrec.arrays.parallel import in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import Dataset
from graphrec.core.enjoyment import review_weight
from graphrec.core.histories import Histories, places
from graphrec.core.scale import Scale

Weighting = Literal["raw", "centred", "liked"]
Feedback = Literal["graded", "plain"]

# What a game named with --disliked counts, where a review counts 1.
DISLIKED_WEIGHT = -0.5
# The most users in a batch, and the most cells in a dense array over them.
BATCH_USERS = 256
BATCH_CELLS = 2**23


@dataclass(frozen=True)
class UserBatch:
    """Some users' reviews, as user-by-game matrices."""

    # 1 for each review, or DISLIKED_WEIGHT for a game named with --disliked.
    owned: csr_array
    # It has the same entries as `owned`, and NaN for a review with no rating.
    ratings: csr_array
    # It has the same entries too, with each review's `review_weight`.
    enjoyment: csr_array
    # Each user's number in the training data, or -1 for one who is not in it.
    rows: Ints
    # The lowest and the highest rating of the scale.
    ends: tuple[int, int]
    # The mean of all ratings in the training data.
    usual_rating: float

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: Ints) -> "UserBatch":
        return replace(
            self,
            owned=self.owned[some],
            ratings=self.ratings[some],
            enjoyment=self.enjoyment[some],
            rows=self.rows[some],
        )

    def _with_values(self, values: ArrayLike) -> csr_array:
        """A matrix with a value for each review. Zeros stay in it as entries."""
        data = np.asarray(values, np.float32)
        owned = self.owned
        return csr_array((data, owned.indices, owned.indptr), owned.shape)

    @cached_property
    def filled_ratings(self) -> Floats:
        """Each review's rating, or the usual rating where it has none."""
        ratings = self.ratings.data
        filled = np.where(np.isnan(ratings), self.usual_rating, ratings)
        return filled.astype(np.float32)

    @cached_property
    def given_ratings(self) -> csr_array:
        """Only the ratings that were given. A rating of 0 is an entry too."""
        table = self.ratings.tocoo()
        kept = ~np.isnan(table.data)
        return matrix(table.data[kept], table.row[kept], table.col[kept], table.shape)

    @cached_property
    def mean(self) -> Floats:
        """Each user's mean rating, or the usual rating if they gave none."""
        counts = np.diff(self.given_ratings.indptr)
        means = self.given_ratings.sum(axis=1) / np.maximum(counts, 1)
        return np.where(counts, means, self.usual_rating).astype(np.float32)

    @cached_property
    def liked(self) -> csr_array:
        """1 for each review, unless it is rated below the middle of the scale."""
        is_low = self.ratings.data < sum(self.ends) / 2
        return self._with_values(~is_low)

    @cached_property
    def disliked(self) -> csr_array:
        return self._with_values(1 - self.liked.data)

    def feedback(self, feedback: Feedback) -> csr_array:
        """Who has what: "graded" by rating and hours, or as "plain" ones."""
        return self.enjoyment if feedback == "graded" else self.owned

    def weights(self, weighting: Weighting) -> csr_array:
        """What each review counts.

        "raw" is its rating, "centred" that less the user's mean, and "liked" 1 or 0.
        Under the first and the last, a game named with --disliked is negative.
        """
        if weighting == "centred":
            means = self.mean[row_numbers(self.owned)]
            return self._with_values(np.nan_to_num(self.ratings.data - means))
        if weighting == "liked":
            values, highest = self.liked.data, 1
        else:
            values, highest = self.filled_ratings, self.ends[1]
        is_against = self.owned.data < 0
        against = DISLIKED_WEIGHT * highest
        return self._with_values(np.where(is_against, against, values))


def rating_on(scale: Scale | None) -> pl.Expr:
    """A review's rating: as given, or converted if it came on another scale."""
    low, high = (scale or Scale.thumbs).ends
    converted = low + (high - low) * pl.col("liked")
    is_on_scale = (pl.col("rating").clip(low, high) - converted).abs() < 1e-6
    return pl.when(is_on_scale).then("rating").otherwise(converted)


class TrainingData:
    """A dataset as matrices.

    Data with no `scale` has no ratings, and every review then counts as 1 on 0..1.
    `more_users` are numbered too, even if they have no review.
    """

    def __init__(
        self,
        dataset: Dataset,
        scale: Scale | None = None,
        seed: int = 0,
        listings: pl.DataFrame | None = None,
        more_users: pl.Series | None = None,
    ) -> None:
        reviews = dataset.reviews
        self.dataset = dataset
        self.scale = scale
        self.seed = seed
        self._ends = (scale or Scale.thumbs).ends
        self.catalogue = Catalogue(dataset.games, listings)
        # The ids. A user's number is their position here.
        users = [reviews["user"]] + ([] if more_users is None else [more_users])
        self.users = pl.concat(users).unique(maintain_order=True)
        self.histories = Histories.of(reviews, self.users, self.catalogue.ids)
        # Whether any review has a rating.
        self.rated = reviews["liked"].count() > 0
        # Whether any has a rating, hours or an event that says how much it was liked.
        self.graded = self.rated or reviews["hours"].count() > 0
        self.mean_rating: float = self._ends[1]
        if self.rated:
            self.mean_rating = reviews.select(rating_on(self.scale).mean()).item()
        self.everyone = self.batch_of(reviews, self.users)
        # A cache for costly fits that several methods use, such as item2vec's vectors.
        self.shared: dict[Hashable, Any] = {}

    def batch_of(self, reviews: pl.DataFrame, users: pl.Series) -> UserBatch:
        """A batch with a row for each of `users`, made from these reviews.

        An optional column `disliked` flags the games that were named with --disliked.
        """
        is_against = pl.col("disliked") if "disliked" in reviews else pl.lit(False)
        user, game, rating, enjoyment, owned = reviews.select(
            places(pl.col("user"), users),
            places(pl.col("game"), self.catalogue.ids),
            rating=rating_on(self.scale).fill_null(np.nan),
            enjoyment=review_weight(),
            owned=pl.when(is_against).then(DISLIKED_WEIGHT).otherwise(1),
        )
        shape = (len(users), self.catalogue.size)
        numbers = users.to_frame("user").select(places(pl.col("user"), self.users))
        return UserBatch(
            owned=matrix(owned, user, game, shape),
            ratings=matrix(rating, user, game, shape),
            enjoyment=matrix(enjoyment, user, game, shape),
            rows=numbers.to_series().fill_null(-1).to_numpy(),
            ends=self._ends,
            usual_rating=self.mean_rating,
        )

    def batches(self, users: Ints, most: int = BATCH_USERS) -> Iterator[UserBatch]:
        """The users in batches whose dense rows of games or keywords fit in memory."""
        widest_row = max(self.catalogue.has.shape)
        size = max(1, min(most, BATCH_USERS, BATCH_CELLS // widest_row))
        return (self.everyone[some] for some in in_pieces(users, size))
