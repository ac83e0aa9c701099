"""Reviews and games as two tables: what files become, and what training reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import polars as pl

from graphrec.core.game_fields import GAME_FIELDS
from graphrec.core.scale import Scale
from graphrec.core.tastes import link_weights

LONGEST_ID = 500
# Work that takes many times the memory of its reviews takes about this many at a time.
REVIEWS_AT_ONCE = 2_000_000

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

# A `liked` with no rating was implied by an event. This one is that of a game that was
# only looked at, which counts as little as a middling review.
VIEWED = 0.5

# A game has one list of keywords of each kind. A null, here or in a detail, says
# nothing; an empty list says "none".
KEYWORD_KINDS = ("category", "tag", "maker")
DETAILS = pl.Schema({each.name: each.type for each in GAME_FIELDS})
GAMES = pl.Schema(
    {"id": pl.String(), **DETAILS, **dict.fromkeys(KEYWORD_KINDS, pl.List(pl.String))}
)
# A forgotten user's fingerprint, when they were forgotten, and those dates of their
# reviews that lay `ahead` of that moment.
FORGOTTEN = pl.Schema(
    {"hash": pl.String(), "at": pl.Int64(), "ahead": pl.List(pl.Int64)}
)


@dataclass(frozen=True)
class Dataset:
    # In their order of arrival.
    reviews: pl.DataFrame = field(default_factory=REVIEWS.to_frame)
    # One row for each game, reviewed or not.
    games: pl.DataFrame = field(default_factory=GAMES.to_frame)


def users_of(reviews: pl.DataFrame) -> pl.Series:
    """Each user's id once, in the order of their first reviews."""
    ids = reviews["user"]
    return ids.filter(ids.ne_missing(ids.shift())).unique(maintain_order=True)


def by_whole_users(reviews: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The reviews in pieces that share no user. Each keeps their order."""
    pieces = len(reviews) // REVIEWS_AT_ONCE + 1
    if pieces == 1:
        yield reviews
        return
    piece_of_row = (reviews["user"].hash() % pieces).cast(pl.UInt16)
    for piece in range(pieces):
        yield reviews.filter(piece_of_row == piece)


def on_scale(scale: Scale) -> pl.Expr:
    """Whether the rating lies on the scale. Some sites write a thumb down as -1."""
    lowest = -1 if scale is Scale.thumbs else 0
    return pl.col("rating").is_between(lowest, scale.ends[1])


def liking(scale: pl.Expr) -> pl.Expr:
    """The rating on 0..1, or null where it is off its scale."""
    cases = []
    for each in Scale:
        low, high = each.ends
        liked = ((pl.col("rating") - low) / (high - low)).clip(0, 1)
        cases.append(pl.when(scale == each.value, on_scale(each)).then(liked))
    return pl.coalesce(cases)


def in_alphabetical_order(games: pl.DataFrame) -> pl.DataFrame:
    """The games, with each kind of their keywords sorted."""
    return games.with_columns(
        pl.col(KEYWORD_KINDS).list.eval(
            pl.element().sort_by(pl.element().str.to_lowercase())
        )
    )


def keyword_links(games: pl.DataFrame, by: str = "id") -> pl.DataFrame:
    """A row for each game and keyword: tags in their order, categories, then makers.

    The columns are `by`, `key` (the name in lower case), `name`, the `kinds` that it
    came as, and its `weight` as a taste.
    """
    columns = (
        games.select(by, name=kind, kinds=pl.lit(kind)).explode("name")
        for kind in ("tag", "category", "maker")
    )
    key = pl.col("name").str.to_lowercase()
    keyed = pl.concat(columns).drop_nulls().with_columns(key=key)
    links = keyed.group_by(by, "key", maintain_order=True).agg(
        pl.col("name").first(), pl.col("kinds").unique().sort()
    )
    return links.with_columns(link_weights(links, by))
