"""Users, games, keywords and reviews, to and from tables."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from graphrec.dataset import DETAILS, FORGOTTEN, GAMES, KINDS, REVIEWS, Dataset, keyword_links, listings_of
from graphrec.editions import plain_title, words
from graphrec.graph.database import Database
from graphrec.graph.forgetting import fingerprint
from graphrec.merge import difference
from graphrec.progress import SILENT, Progress
from graphrec.results import Changes

BATCH_REVIEWS = 20_000
BATCH_GAMES = 2000
LISTINGS = pl.Schema({**dict.fromkeys(("id", "title", "edition_of", "work"), pl.String()), "hidden": pl.Boolean()})


def read_table(database: Database, name: str, schema: pl.Schema, **parameters: Any) -> pl.DataFrame:
    columns = zip(*map(tuple.__iter__, database.read(name, **parameters)), strict=True)
    return pl.DataFrame([pl.Series(*named, dtype=schema[named[0]]) for named in zip(schema, columns)] or None, schema)  # noqa: B905


def read_reviews(database: Database, users: list[str] | None = None) -> tuple[pl.DataFrame, pl.Series]:
    """The reviews of some or all users, with `order` and in it, and the ids of those users who exist."""
    lists = {name: pl.List(kind) for name, kind in {**REVIEWS, "order": pl.Int64()}.items() if name != "user"}
    table = read_table(database, "read_reviews", pl.Schema({"user": pl.String(), **lists}), users=users)
    return table.filter(pl.col("game").list.len() > 0).explode(*lists), table["user"]


def read_games(database: Database, games: list[str] | None = None) -> pl.DataFrame:
    return read_table(database, "read_games", GAMES, games=games)


def read_listings(database: Database) -> pl.DataFrame:
    return read_table(database, "read_listings", LISTINGS)


def read_dataset(database: Database) -> Dataset:
    reviews, _ = read_reviews(database)  # Before the games, so that a review written meanwhile finds its game.
    return Dataset(reviews.drop("order"), read_games(database))


def write_dataset(database: Database, arrived: Dataset, progress: Progress = SILENT) -> Changes:
    """Merge a dataset into the store. The caller holds the `data` lock.

    Each game and each user is written whole or not at all, so an interrupted call is completed by making it again.
    """
    welcome = _without_forgotten(database, arrived)
    with progress.step("Comparing with the store"):
        games = read_games(database, welcome.games["id"].to_list())
        todo = difference(welcome, games, *read_reviews(database, welcome.reviews["user"].unique().to_list()))
    with progress.step("Writing games", len(todo.games)) as advance:
        write_keywords(database, keyword_links(todo.games).select("key", "name", kind=pl.col("kinds").list.first()))
        for batch in todo.games.iter_slices(BATCH_GAMES):
            database.write("write_games", changes=(0, len(batch)), rows=_game_rows(batch))
            advance(len(batch))
        if any(welcome.games[kind].count() for kind in KINDS):
            database.write("delete_idle_keywords")
        if welcome.games["title"].count() or welcome.games["edition_of"].count():
            _group_editions(database)
    with progress.step("Writing reviews", len(todo.reviews_of_new_users) + len(todo.reviews_of_known_users)) as advance:
        for rows, count in _user_rows(todo.reviews_of_new_users.drop("order")):
            database.write("create_reviews", changes=(count, 0), rows=rows)
            advance(count)
        for rows, count in _user_rows(todo.reviews_of_known_users):
            database.write("merge_reviews", changes=(count, 0), rows=rows)
            advance(count)
    return replace(todo.changes, forgotten=len(arrived.reviews) - len(welcome.reviews))


def write_keywords(database: Database, keywords: pl.DataFrame) -> None:
    for batch in keywords.unique("key", keep="first", maintain_order=True).iter_slices(BATCH_REVIEWS):
        database.write("write_keywords", rows=batch.to_dicts())


def set_games(database: Database, values: pl.DataFrame) -> None:
    for batch in values.iter_slices(BATCH_REVIEWS):
        database.write("set_games", rows=batch.to_dicts())


def _without_forgotten(database: Database, arrived: Dataset) -> Dataset:
    """Leave out what a forgotten user did before being forgotten, and so all of it that has no date."""
    gone = read_table(database, "read_forgotten", FORGOTTEN)
    if gone.is_empty():
        return arrived
    when = dict(gone.iter_rows())
    since = {user: when[mark] for user in arrived.reviews["user"].unique() if (mark := fingerprint(user)) in when}
    forgotten = pl.col("user").replace_strict(since, default=None, return_dtype=pl.Int64)
    return replace(arrived, reviews=arrived.reviews.filter(forgotten.is_null() | (pl.col("at") > forgotten)))


def _game_rows(games: pl.DataFrame) -> list[dict[str, Any]]:
    links = keyword_links(games).group_by("id").agg(links=pl.struct("key", "kinds"))
    rows = games.select("id", details=pl.struct(DETAILS.names())).join(links, on="id", how="left").to_dicts()
    for row in rows:
        details = row["details"] = {name: value for name, value in row["details"].items() if value is not None}
        if title := details.get("title"):
            details.update(words=words(title), plain_title=plain_title(title))
    return rows


def _user_rows(reviews: pl.DataFrame) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """Batches of whole users, each user a row of lists, and how many reviews a batch holds."""
    filled = [column.name for column in reviews if column.count()]
    if not filled:
        return
    users = reviews.select(filled).group_by("user", maintain_order=True).agg(pl.all())
    batch = pl.col("game").list.len().cum_sum() // BATCH_REVIEWS
    for part in users.with_columns(batch=batch).partition_by("batch", include_key=False):
        yield part.to_dicts(), int(part["game"].list.len().sum())


def _group_editions(database: Database) -> None:
    """Bring every game's `work` up to date. One new title can move the games that are editions of it."""
    listings = read_listings(database)
    due = listings.with_columns(due=listings_of(listings)["work"])
    set_games(database, due.filter(pl.col("work").ne_missing(pl.col("due"))).select("id", work="due"))
