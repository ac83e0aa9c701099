"""Writing tables of games and reviews into the graph.

Whoever calls these functions must hold the `data` lock.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from graphrec.core.dataset import DETAILS, GAMES, Dataset, keyword_links
from graphrec.core.game_fields import DERIVED_FIELDS
from graphrec.core.merge import VALUES, Difference, difference
from graphrec.core.platforms import platforms_of
from graphrec.core.stock import is_sold_out
from graphrec.core.titles.listings import DERIVED, listings_of
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.graph.database import Batch, ChangeCounts, Database
from graphrec.graph.hand_additions import bring_back, bring_back_properties
from graphrec.graph.hiding import apply_hiding
from graphrec.graph.properties import OWN_PROPERTIES
from graphrec.graph.state import read_state, update_state
from graphrec.graph.table_reader import (
    read_games,
    read_listings,
    read_reviews,
    read_titles_and_keywords,
)
from graphrec.graph.trends import index_dates
from graphrec.progress import SILENT, Progress
from graphrec.results import Changes

# A batch has a tenth of the reviews, within these bounds. A larger one touches each
# game less often, and a smaller one suits a server with a small heap.
BATCH_REVIEWS = 10_000
LARGEST_BATCH_REVIEWS = 25_000
BATCH_GAMES = 1000
# For rows that each set a few properties of one node.
BATCH_SMALL_ROWS = 10_000


def write_dataset(
    database: Database, arrived: Dataset, progress: Progress = SILENT
) -> Changes:
    """Merge a dataset into the store.

    Each game and each user is written whole or not at all, so an interrupted call is
    completed by making it again.
    """
    with progress.step("Comparing with the store"):
        todo = _compare(database, arrived)
    write_games(database, todo.games, progress)
    _write_stock(database, todo.stock)
    apply_hiding(database)
    _write_reviews(database, todo, progress)
    index_dates(database)
    return todo.changes


def write_games(database: Database, games: pl.DataFrame, progress: Progress) -> None:
    """Write these games, and then update the whole catalogue's derived fields."""
    state = read_state(database)
    if games.is_empty() and not state.regrouping:
        return
    with progress.step("Writing games", len(games)) as advance:
        update_state(database, regrouping=True)
        first_kind = pl.col("kinds").list.first()
        keywords = keyword_links(games).select("key", "name", kind=first_kind)
        write_keywords(database, keywords)
        database.write_all("data/write_games", _game_batches(games), advance)
        database.write("data/delete_idle_keywords")
        _update_derived_fields(database, read_games(database) if state.games else games)
        database.write("model/list_unseen_games")
        update_state(database, regrouping=None)


def write_platforms(database: Database) -> None:
    """Give each stored game the keys of its platforms."""
    games = read_titles_and_keywords(database)
    keys = pl.Series(platforms_of(games), dtype=pl.List(pl.String))
    rows = games.select("id", platform_keys=keys).filter(keys.list.len() > 0)
    _set_games(database, rows)


def _write_stock(database: Database, stock: pl.DataFrame) -> None:
    """No model depends on stock, so this counts as no change since training."""
    marks = pl.Series(map(_sold_out_mark, stock["stock"]), dtype=pl.Boolean)
    _set_games(database, stock.with_columns(sold_out=marks))
    database.write("data/count_sold_out")


def _sold_out_mark(stock: str | None) -> bool | None:
    """As with `hidden`, only the games that are kept out have the property."""
    return True if stock and is_sold_out(stock) else None


def write_review(database: Database, review: pl.DataFrame) -> None:
    """Make one review, of a game that exists, its user's newest."""
    games = pl.DataFrame([{"id": review["game"].item()}], GAMES)
    todo = _compare(database, Dataset(review, games), latest=review["at"].item())
    _write_reviews(database, todo, SILENT)


def _compare(
    database: Database, arrived: Dataset, latest: int | None = None
) -> Difference:
    """What must be written to merge a dataset into the store.

    Its users and games that were set aside are brought back, and count as added.
    """
    state = read_state(database)
    game_ids = arrived.games["id"].to_list()
    user_ids = arrived.reviews["user"].unique().to_list()
    games = read_games(database, game_ids if state.games else [])
    reviews, known_users = read_reviews(database, user_ids if state.users else [])
    returned_users = []
    if state.set_aside:
        bring_back(database, "Game", game_ids)
        returned_users = bring_back(database, "User", user_ids)
    users = pl.concat([known_users, pl.Series(returned_users, dtype=pl.String)])
    todo = difference(arrived, games, reviews, users, latest)
    changes = replace(
        todo.changes,
        users_added=todo.changes.users_added + len(returned_users),
        users_known=len(known_users),
    )
    return replace(todo, changes=changes)


def _write_reviews(database: Database, todo: Difference, progress: Progress) -> None:
    by_statement = {
        "data/create_reviews": todo.reviews_of_new_users.drop("order"),
        "data/merge_reviews": todo.reviews_of_known_users,
    }
    reviewed = pl.concat(reviews["game"] for reviews in by_statement.values())
    with progress.step("Writing reviews", len(reviewed)) as advance:
        (found,) = database.read("data/locate_games", games=reviewed.unique().to_list())
        game_as_element_id = pl.col("game").replace_strict(
            found["ids"], found["nodes"], return_dtype=pl.String
        )
        for name, reviews in by_statement.items():
            batches = _review_batches(reviews.with_columns(game_as_element_id))
            database.write_all(name, batches, advance)
        bring_back_properties(database)


def write_keywords(database: Database, keywords: pl.DataFrame) -> None:
    """Add the keywords that are new. Of several spellings, the first is kept."""
    distinct = keywords.unique("key", keep="first", maintain_order=True)
    for batch in distinct.iter_slices(BATCH_SMALL_ROWS):
        database.write("data/write_keywords", rows=batch.to_dicts())


def _game_batches(games: pl.DataFrame) -> Iterator[Batch]:
    blank_link = dict.fromkeys(OWN_PROPERTIES["HAS_KEYWORD"])
    for batch in games.iter_slices(BATCH_GAMES):
        parameters = {"rows": _game_rows(batch), "blank_link": blank_link}
        yield Batch(parameters, len(batch), ChangeCounts(games=len(batch)))


def _game_rows(games: pl.DataFrame) -> list[dict[str, Any]]:
    """The rows that data/write_games.cypher takes."""
    links = (
        keyword_links(games)
        .with_columns(position=pl.int_range(pl.len()).over("id"))
        .group_by("id")
        .agg(links=pl.struct("key", "kinds", "position", "weight"))
    )
    table = games.select("id", details=pl.struct(DETAILS.names()))
    rows = table.join(links, on="id", how="left", maintain_order="left").to_dicts()
    for row, platforms in zip(rows, platforms_of(games), strict=True):
        # A null would remove a detail that an earlier load gave.
        given = row["details"].items()
        details = {name: value for name, value in given if value is not None}
        if title := details.get("title"):
            details.update(words=words(title), plain_title=plain_title(title))
        details["platform_keys"] = platforms or None
        details["sold_out"] = _sold_out_mark(details.get("stock"))
        row["details"] = details
    return rows


def _review_batches(reviews: pl.DataFrame) -> Iterator[Batch]:
    """Batches of whole users. Each user's reviews must be next to each other."""
    if reviews.is_empty():
        return
    size = min(max(len(reviews) // 10, BATCH_REVIEWS), LARGEST_BATCH_REVIEWS)
    filled_columns = [column.name for column in reviews if column.count()]
    users_first_row = pl.col("index").min().over("user")
    numbered = reviews.with_row_index().select(
        *filled_columns, batch=users_first_row // size
    )
    for batch in numbered.partition_by("batch", include_key=False):
        changes = ChangeCounts(reviews=len(batch))
        yield Batch(_review_parameters(batch), len(batch), changes)


def _review_parameters(reviews: pl.DataFrame) -> dict[str, Any]:
    """The reviews as one list for each column, as data/create_reviews.cypher says."""
    runs_of_users = reviews["user"].rle().struct.unnest()
    place_in_games = pl.col("game").rank("dense") - 1
    columns = reviews.drop("user").with_columns(place_in_games)
    return {
        "users": runs_of_users["value"].to_list(),
        "bounds": [0, *runs_of_users["len"].cum_sum()],
        "games": reviews["game"].unique().sort().to_list(),
        **dict.fromkeys(VALUES),  # An empty column is sent as one null.
        **columns.to_dict(as_series=False),
    }


def _update_derived_fields(database: Database, games: pl.DataFrame) -> None:
    """Update every game's kind, work and series. One new title can change others'."""
    wanted = listings_of(games).select("id", *DERIVED)
    stored = read_listings(database)
    changed = wanted.join(stored, on=wanted.columns, how="anti", nulls_equal=True)
    changed = changed.rename({field.name: field.property for field in DERIVED_FIELDS})
    _set_games(database, changed)


def _set_games(database: Database, rows: pl.DataFrame) -> None:
    for batch in rows.iter_slices(BATCH_SMALL_ROWS):
        database.write("data/set_games", rows=batch.to_dicts())
