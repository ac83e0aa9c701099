"""The data to evaluate on, which is the same from files as from a store."""

from dataclasses import dataclass

import polars as pl

from graphrec.core.dataset import Dataset
from graphrec.core.merge import merge_reviews
from graphrec.core.scale import Scale
from graphrec.core.titles.listings import listings_of
from graphrec.errors import InputError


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


def as_stored(source: str, arrived: Dataset, scale: Scale | None) -> EvaluationData:
    """Merge repeated reviews and group editions, as loading does."""
    if arrived.reviews.is_empty():
        raise InputError(
            f"There are no reviews in {source}. "
            "Name a file with a user and a game in each row."
        )
    reviews = merge_reviews(arrived.reviews).drop("order")
    return EvaluationData(
        source=source,
        dataset=Dataset(reviews, arrived.games),
        listings=listings_of(arrived.games),
        scale=scale,
        duplicates=len(arrived.reviews) - len(reviews),
    )
