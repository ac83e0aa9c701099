"""Reviews and games as two tables: what files become, what the graph holds and what training reads."""

from dataclasses import dataclass, field

import polars as pl

# `at` is milliseconds since 1970 in UTC, and `liked` is the rating on 0..1.
REVIEWS = pl.Schema(
    {
        "user": pl.String,
        "game": pl.String,
        "rating": pl.Float64,
        "liked": pl.Float64,
        "hours": pl.Float64,
        "at": pl.Int64,
    }
)

# A game has one list of keywords of each kind. A null, here or in a detail, says nothing; an empty list says "none".
KINDS = ("category", "tag", "maker")
DETAILS = pl.Schema(
    {
        "title": pl.String,
        "description": pl.String,
        "url": pl.String,
        "image": pl.String,
        "price": pl.Float64,
        "year": pl.Int64,
        "edition_of": pl.String,
    }
)
GAMES = pl.Schema({"id": pl.String(), **DETAILS, **dict.fromkeys(KINDS, pl.List(pl.String))})


@dataclass(frozen=True)
class Dataset:
    """`games` has one row for each game, reviewed or not. The order of `reviews` is their order of arrival."""

    reviews: pl.DataFrame = field(default_factory=REVIEWS.to_frame)
    games: pl.DataFrame = field(default_factory=GAMES.to_frame)
