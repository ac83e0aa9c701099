"""What a store holds after new rows arrive. Merging them again changes nothing."""

from dataclasses import dataclass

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
from graphrec.results import Changes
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
    pairs = dataset.reviews.select(REVIEW).unique()
    enough = (pl.len().over("user") >= least) & (pl.len().over("game") >= least)
    while len(kept := pairs.filter(enough)) < len(pairs):
        pairs = kept
    return Dataset(
        dataset.reviews.join(pairs, on=REVIEW, how="semi", maintain_order="left"),
        dataset.games.filter(pl.col("id").is_in(pairs["game"].implode())),
    )


@dataclass(frozen=True)
class Difference:
    """What to write so that a store takes in a dataset. Reviews have their `order`."""

    games: pl.DataFrame
    # The `id` and `stock` of the games of which nothing else has changed.
    stock: pl.DataFrame
    reviews_of_new_users: pl.DataFrame
    reviews_of_known_users: pl.DataFrame
    changes: Changes


def difference(
    arrived: Dataset,
    games: pl.DataFrame,
    reviews: pl.DataFrame,
    users: pl.Series,
    latest: int | None = None,
) -> Difference:
    """Compare a dataset with the stored games, reviews and users that it mentions."""
    merged_games = merge_games(games, arrived.games)
    new_games = differing_games(games, merged_games)
    new_stock = (
        merged_games.select("id", "stock")
        .join(games, on=["id", "stock"], how="anti", nulls_equal=True)
        .join(new_games, on="id", how="anti")
    )
    games_changed = len(new_games) + len(new_stock)
    merged = merge_reviews(reviews, arrived.reviews, latest=latest)
    is_known = pl.col("user").is_in(users.implode())
    changed = merged.filter(is_known).join(
        reviews, on=merged.columns, how="anti", nulls_equal=True, maintain_order="left"
    )
    added = len(merged) - len(reviews)
    # A review that only moved in its user's order does not count as updated.
    revised = changed.join(reviews, on=REVIEWS.names(), how="anti", nulls_equal=True)
    updated = len(revised.join(reviews, on=REVIEW, how="semi"))
    distinct = arrived.reviews.n_unique(REVIEW)
    reviewed_ids = arrived.reviews["game"].unique().implode()
    reviewed = merged_games.filter(pl.col("id").is_in(reviewed_ids))
    has_keywords = pl.sum_horizontal(pl.col(KEYWORD_KINDS).list.len()) > 0
    games_added = len(merged_games) - len(games)
    changes = Changes(
        reviews_added=added,
        reviews_updated=updated,
        reviews_known=distinct - added - updated,
        duplicates=len(arrived.reviews) - distinct,
        forgotten=0,
        users_added=arrived.reviews["user"].n_unique() - len(users),
        users_known=len(users),
        games_added=games_added,
        games_updated=games_changed - games_added,
        games_known=len(merged_games) - games_changed,
        games_reviewed=len(reviewed),
        with_title=reviewed["title"].count(),
        with_keywords=len(reviewed.filter(has_keywords)),
    )
    return Difference(new_games, new_stock, merged.filter(~is_known), changed, changes)


def difference_from_nothing(arrived: Dataset) -> Difference:
    nothing = Dataset()
    return difference(
        arrived, nothing.games, merge_reviews(nothing.reviews), nothing.reviews["user"]
    )
