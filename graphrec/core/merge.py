"""What a store holds after new rows arrive. Merging them again changes nothing."""

import polars as pl

from graphrec.core.dataset import (
    DETAILS,
    GAMES,
    KEYWORD_KINDS,
    REVIEWS,
    VIEWED,
    Dataset,
    keyword_links,
)
from graphrec.system.clock import latest_credible

REVIEW = ["user", "game"]
VALUES = ["rating", "liked", "hours", "at"]


def merge_reviews(*arrivals: pl.DataFrame, latest: int | None = None) -> pl.DataFrame:
    """One review for each user and game, numbered for each user in the column `order`.

    Reviews are ordered by date, with ties and undated ones in order of arrival. A date
    after `latest`, which is tomorrow unless given, counts as none.
    """
    date = pl.when(pl.col("at") <= (latest or latest_credible())).then("at")
    rows = pl.concat(table.select(REVIEWS.names()) for table in arrivals)
    rows = rows.with_row_index("arrival")
    is_repeated = rows.select(pl.struct(REVIEW).is_duplicated()).to_series()
    combined = _combined(rows.filter(is_repeated), date).select(rows.columns)
    rows = pl.concat([rows.filter(~is_repeated), combined]).sort("arrival")
    latest_so_far = date.cum_max().forward_fill().over("user")
    user_arrival = pl.col("arrival").min().over("user")
    ordered = rows.sort(user_arrival, date.fill_null(latest_so_far), "arrival")
    return ordered.select(*REVIEWS, order=pl.int_range(pl.len()).over("user"))


def _combined(repeats: pl.DataFrame, date: pl.Expr) -> pl.DataFrame:
    """One row for each user and game. The latest wins, and any date beats none.

    What the winner leaves blank is kept from the others. A view gives way to any other
    row, and a `liked` that an event implied gives way to a rating.
    """
    hours = pl.col("hours")
    is_rated = pl.col("rating").is_not_null()
    is_view = ~is_rated & hours.is_null() & pl.col("liked").eq_missing(VIEWED)
    if repeats.select(is_view.any()).item():
        repeats = repeats.filter(~is_view | is_view.all().over(REVIEW))
    liked = pl.col("liked")
    # A purchase has 0 hours, and does not undo the play before it.
    played = hours.filter(hours > 0).last()
    return (
        repeats.sort(date, "arrival")
        .with_columns(pl.col("arrival").min().over(*REVIEW, date))
        .group_by(REVIEW)
        .agg(
            pl.col("arrival", "rating", "at").drop_nulls().last(),
            liked=pl.coalesce(liked.filter(is_rated).last(), liked.drop_nulls().last()),
            hours=pl.coalesce(played, hours.max()),
        )
    )


def merge_games(stored: pl.DataFrame, arrived: pl.DataFrame) -> pl.DataFrame:
    """The arrived games, with what they leave unsaid kept from the store."""
    both = arrived.join(
        stored, on="id", how="left", suffix=" stored", maintain_order="left"
    )
    values = (
        pl.coalesce(name, f"{name} stored") for name in (*DETAILS, *KEYWORD_KINDS)
    )
    return both.select("id", *values).cast(GAMES)


def differing_games(stored: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    """The merged games that differ from the stored, in more than their stock.

    Keywords' case does not count.
    """

    def comparable(games: pl.DataFrame) -> pl.DataFrame:
        link = pl.col("key") + "\0" + pl.col("kinds").list.join(" ")
        links = keyword_links(games).group_by("id").agg(links=link.str.join("\0"))
        return games.drop(KEYWORD_KINDS).join(links, on="id", how="left")

    compared = ["id", *(name for name in DETAILS if name != "stock"), "links"]
    changed = comparable(merged).join(
        comparable(stored), on=compared, how="anti", nulls_equal=True
    )
    return merged.join(changed, on="id", how="semi", maintain_order="left")


def k_core(dataset: Dataset, least: int) -> Dataset:
    """The k-core: the largest part in which each user and game has `least` reviews."""
    # As numbers, the ids take a quarter of the memory.
    numbered = dataset.reviews.select(pl.col(REVIEW).rank("dense"))
    pairs = numbered.unique()
    enough = (pl.len().over("user") >= least) & (pl.len().over("game") >= least)
    while len(kept := pairs.filter(enough)) < len(pairs):
        pairs = kept
    is_kept = [numbered[name].is_in(pairs[name].unique().implode()) for name in REVIEW]
    reviews = dataset.reviews.filter(*is_kept)
    is_reviewed = pl.col("id").is_in(reviews["game"].unique().implode())
    return Dataset(reviews, dataset.games.filter(is_reviewed))
