"""The data to evaluate on, which is the same from files as from a store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from graphrec.core.dataset import Dataset
from graphrec.core.merge import REVIEW, merge_reviews
from graphrec.core.scale import Scale
from graphrec.core.titles.listings import listings_of
from graphrec.errors import InputError
from graphrec.evaluate.given_lists import GivenLists
from graphrec.evaluate.splits import Holdout
from graphrec.methods.training_data import TrainingData


@dataclass(frozen=True)
class EvaluationData:
    # Where the data came from, in words for the protocol.
    source: str
    # Its reviews are distinct, and each user's come oldest first.
    dataset: Dataset
    # As `listings_of` gives them.
    listings: pl.DataFrame
    scale: Scale | None
    # How many repeated reviews were merged.
    duplicates: int = 0
    # The reviews that the caller wants held out. `dataset` may have them too.
    held_out: pl.DataFrame | None = None
    lists: Sequence[GivenLists] = ()
    # Of the source's users, it has one in so many.
    one_in: int = 1

    @property
    def all_reviews(self) -> pl.DataFrame:
        """The user and game of each review, held out or not."""
        pairs = self.dataset.reviews.select(REVIEW)
        if self.held_out is None:
            return pairs
        return pl.concat([pairs, self.held_out.select(REVIEW)]).unique()

    def sampled(self, one_in: int) -> "EvaluationData":
        """The data of one user in so many, who are drawn by their ids."""
        if one_in == 1:
            return self
        reviews = _of_one_in(one_in, self.dataset.reviews)
        return replace(
            self,
            source=f"one user in {one_in} of {self.source}",
            dataset=replace(self.dataset, reviews=reviews),
            one_in=one_in,
        )

    def holding_out(self, arrived: Dataset) -> "EvaluationData":
        """The data with these reviews to hold out."""
        held_out = merge_reviews(_of_one_in(self.one_in, arrived.reviews)).drop("order")
        return replace(self._with_games_of(arrived), held_out=held_out)

    def training_on(self, arrived: Dataset) -> "EvaluationData":
        """The data with these reviews in place of its own."""
        data = self._with_games_of(arrived)
        reviews = merge_reviews(arrived.reviews).drop("order")
        return replace(data, dataset=Dataset(reviews, data.dataset.games))

    def _with_games_of(self, arrived: Dataset) -> "EvaluationData":
        games = self.dataset.games
        new_games = arrived.games.join(games, on="id", how="anti")
        listings = [self.listings, listings_of(new_games)]
        return replace(
            self,
            dataset=Dataset(self.dataset.reviews, pl.concat([games, new_games])),
            listings=pl.concat(listings, how="diagonal_relaxed"),
        )

    def training_data(self, holdout: Holdout, seed: int) -> TrainingData:
        """What methods may see. Of held-out reviews, that is only whose they are."""
        shown = Dataset(holdout.shown, self.dataset.games)
        users = holdout.held_out["user"].sort()
        return TrainingData(shown, self.scale, seed, self.listings, users)


def _of_one_in(one_in: int, reviews: pl.DataFrame) -> pl.DataFrame:
    return reviews.filter(pl.col("user").hash() % one_in == 0)


def as_stored(
    source: str, arrived: Dataset, scale: Scale | None, one_in: int = 1
) -> EvaluationData:
    """Merge repeated reviews and group editions, as loading does."""
    if arrived.reviews.is_empty():
        raise InputError(
            f"There are no reviews in {source}. "
            "Name a file with a user and a game in each row."
        )
    data = EvaluationData(source, arrived, listings_of(arrived.games), scale)
    data = data.sampled(one_in)
    rows = data.dataset.reviews
    reviews = merge_reviews(rows).drop("order")
    dataset = Dataset(reviews, arrived.games)
    return replace(data, dataset=dataset, duplicates=len(rows) - len(reviews))
