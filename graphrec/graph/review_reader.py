"""Reading users and their reviews into a table, a page at a time."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import polars as pl

from graphrec.core.dataset import REVIEWS, Dataset
from graphrec.graph.database import READER_THREADS, Database
from graphrec.graph.invalid_values import naming_invalid_values
from graphrec.graph.table_reader import read_games
from graphrec.progress import SILENT, Progress

# The server holds a whole page in its heap.
PAGE_REVIEWS = 30_000
PAGE_USERS = 2000
NO_NODES = [0, -1]
# `user` is a place in the page's list of users.
PAGE = pl.Schema({**REVIEWS, "user": pl.UInt32(), "order": pl.Int64()})


class StoredReviews(NamedTuple):
    # Each user's are next to each other and in order, and have the column `order`.
    reviews: pl.DataFrame
    # The ids of the users who were found, with or without reviews.
    users: pl.Series


def read_dataset(database: Database, progress: Progress = SILENT) -> Dataset:
    # Reviews are read first, so that one which is written meanwhile finds its game.
    reviews = read_reviews(database, progress=progress).reviews.drop("order")
    return Dataset(reviews, read_games(database))


def read_reviews(
    database: Database, users: list[str] | None = None, progress: Progress = SILENT
) -> StoredReviews:
    """The reviews of these users, or of all."""
    pages = list(_all_pages(database) if users is None else _pages_of(users))
    read = []
    with (
        progress.step("Reading the store", len(pages)) as advance,
        naming_invalid_values(lambda: database),
        ThreadPoolExecutor(READER_THREADS) as pool,
    ):
        for page in pool.map(partial(_read_page, database), pages):
            read.append(page)
            advance(1)
    # polars repeats the setup of a lookup for each chunk, so the pages are joined up.
    return StoredReviews(
        pl.concat([page.reviews for page in read], rechunk=True),
        pl.concat([page.users for page in read], rechunk=True),
    )


def _all_pages(database: Database) -> Iterable[dict[str, Any]]:
    ((first, last, reviews),) = database.read("data/locate_users")
    nodes = last + 1 - first
    # Users may lie close together in a range that has few of them.
    size = min(math.ceil(nodes * PAGE_REVIEWS / (reviews + 1)), PAGE_REVIEWS)
    for start in range(first, last + 1, size):
        yield {"users": [], "nodes": [start, min(start + size - 1, last)]}


def _pages_of(users: list[str]) -> Iterable[dict[str, Any]]:
    for start in range(0, len(users) or 1, PAGE_USERS):
        yield {"users": users[start : start + PAGE_USERS], "nodes": NO_NODES}


def _read_page(database: Database, page: dict[str, Any]) -> StoredReviews:
    (row,) = database.read("data/read_reviews", **page)
    users = pl.Series("user", row["users"], pl.String)
    if users.has_nulls():
        raise ValueError("A user has no id.")
    # A game without an id makes its list shorter than the others, which fails here.
    reviews = pl.DataFrame([pl.Series(name, row[name], PAGE[name]) for name in PAGE])
    reviews = reviews.sort("user", "order", nulls_last=True, maintain_order=True)
    return StoredReviews(reviews.with_columns(users.gather(reviews["user"])), users)
