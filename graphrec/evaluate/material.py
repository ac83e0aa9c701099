"""The data to evaluate on, which is the same from files as from a store."""

from dataclasses import dataclass

import polars as pl

from graphrec.core.listings import listings_of
from graphrec.dataset import Dataset
from graphrec.errors import InputError
from graphrec.merge import merge_reviews
from graphrec.scale import Scale


@dataclass(frozen=True)
class Material:
    """Distinct reviews, each user's oldest first. `listings` has each game's `id`, `work` and `hidden`."""

    source: str
    dataset: Dataset
    listings: pl.DataFrame
    scale: Scale | None
    duplicates: int = 0


def as_stored(source: str, arrived: Dataset, scale: Scale | None) -> Material:
    """Merge repeated reviews and group editions, as loading does."""
    if arrived.reviews.is_empty():
        raise InputError(f"There are no reviews in {source}. Name a file with a user and a game in each row.")
    reviews = merge_reviews(arrived.reviews).drop("order")
    listings = listings_of(arrived.games)
    return Material(source, Dataset(reviews, arrived.games), listings, scale, len(arrived.reviews) - len(reviews))
