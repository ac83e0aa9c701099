"""What must be written for a store to take in a dataset, and what that changes."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import NamedTuple

import polars as pl

from graphrec.core.dataset import (
    GAMES,
    KEYWORD_KINDS,
    REVIEWS,
    Dataset,
    by_whole_users,
)
from graphrec.core.merge import REVIEW, differing_games, merge_games, merge_reviews
from graphrec.results import Changes


class GameDifference(NamedTuple):
    # Those that are new or have changed.
    games: pl.DataFrame
    # The `id` and `stock` of the games of which nothing else has changed.
    stock: pl.DataFrame
    changes: Changes


class ReviewDifference(NamedTuple):
    """Each user's reviews are next to each other, and have their `order`."""

    of_new_users: pl.DataFrame
    of_known_users: pl.DataFrame
    changes: Changes


def game_difference(arrived: Dataset, stored: pl.DataFrame) -> GameDifference:
    """Compare a dataset's games with those of them that are stored."""
    merged = merge_games(stored, arrived.games)
    games = differing_games(stored, merged)
    stock = (
        merged.select("id", "stock")
        .join(stored, on=["id", "stock"], how="anti", nulls_equal=True)
        .join(games, on="id", how="anti")
    )
    changed, added = len(games) + len(stock), len(merged) - len(stored)
    reviewed_ids = arrived.reviews.lazy().select(id="game").unique()
    reviewed = merged.join(reviewed_ids.collect(engine="streaming"), "id", "semi")
    has_keywords = pl.sum_horizontal(pl.col(KEYWORD_KINDS).list.len()) > 0
    changes = Changes(
        games_added=added,
        games_updated=changed - added,
        games_known=len(merged) - changed,
        games_reviewed=len(reviewed),
        with_title=reviewed["title"].count(),
        with_keywords=len(reviewed.filter(has_keywords)),
    )
    return GameDifference(games, stock, changes)


def review_difference(
    arrived: pl.DataFrame,
    stored: pl.DataFrame,
    known_users: pl.Series,
    latest: int | None = None,
) -> ReviewDifference:
    """Compare reviews with the stored ones of their users.

    `latest` is that of `merge_reviews`.
    """
    merged = merge_reviews(stored, arrived, latest=latest)
    is_known = merged["user"].is_in(known_users.implode())
    changed = merged.filter(is_known).join(
        stored, on=merged.columns, how="anti", nulls_equal=True, maintain_order="left"
    )
    added = len(merged) - len(stored)
    # A review that only moved in its user's order does not count as updated.
    revised = changed.join(stored, on=REVIEWS.names(), how="anti", nulls_equal=True)
    updated = len(revised.join(stored, on=REVIEW, how="semi"))
    distinct = len(merged) if stored.is_empty() else arrived.n_unique(REVIEW)
    users = int((merged["order"] == 0).sum())
    changes = Changes(
        reviews_added=added,
        reviews_updated=updated,
        reviews_known=distinct - added - updated,
        duplicates=len(arrived) - distinct,
        users_added=users - len(known_users),
        users_known=len(known_users),
    )
    return ReviewDifference(merged.filter(~is_known), changed, changes)


def difference_from_nothing(
    reviews: pl.DataFrame, latest: int | None = None
) -> ReviewDifference:
    nothing = merge_reviews(REVIEWS.to_frame())
    return review_difference(reviews, nothing, nothing["user"], latest)


def changes_to_empty_store(arrived: Dataset) -> Changes:
    differences = map(difference_from_nothing, by_whole_users(arrived.reviews))
    of_reviews = [each.changes for each in differences]
    return total([game_difference(arrived, GAMES.to_frame()).changes, *of_reviews])


def total(changes: Iterable[Changes]) -> Changes:
    return Changes(*map(sum, zip(*map(astuple, changes), strict=True)))
