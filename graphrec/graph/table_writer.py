"""Writing a dataset into the graph, and above all its games.

Whoever calls these functions must hold the `data` lock.
"""

from collections.abc import Iterator
from typing import Any

import polars as pl

from graphrec.core.dataset import DETAILS, Dataset, keyword_links
from graphrec.core.difference import game_difference, total
from graphrec.core.game_fields import DERIVED_FIELDS
from graphrec.core.platforms import platforms_of
from graphrec.core.stock import is_sold_out
from graphrec.core.titles.listings import DERIVED, listings_of
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.graph.database import Batch, ChangeCounts, Database
from graphrec.graph.hand_additions import bring_back
from graphrec.graph.hiding import apply_hiding
from graphrec.graph.properties import OWN_PROPERTIES
from graphrec.graph.review_writer import Importer, import_reviews, write_reviews
from graphrec.graph.state import read_state, update_state
from graphrec.graph.table_reader import (
    read_games,
    read_listings,
    read_titles_and_keywords,
)
from graphrec.graph.trends import index_dates
from graphrec.progress import SILENT, Progress
from graphrec.results import Changes

# Below this many reviews, the importer does not make up for starting Neo4j twice.
FEWEST_IMPORTED = 2_000_000
BATCH_GAMES = 1000
# For rows that each set a few properties of one node.
BATCH_SMALL_ROWS = 10_000


def write_dataset(
    database: Database,
    arrived: Dataset,
    progress: Progress = SILENT,
    importer: Importer | None = None,
) -> Changes:
    """Merge a dataset into the store.

    Each game and each user is written whole or not at all, so an interrupted call is
    completed by making it again. What was set aside comes back, and counts as added.
    """
    state = read_state(database)
    with progress.step("Comparing with the store"):
        ids = arrived.games["id"].to_list()
        todo = game_difference(
            arrived, read_games(database, ids if state.games else [])
        )
        if state.set_aside:
            bring_back(database, "Game", ids)
    write_games(database, todo.games, progress)
    _write_stock(database, todo.stock)
    apply_hiding(database)
    are_all_new = not (state.users or state.set_aside)
    if importer and are_all_new and len(arrived.reviews) >= FEWEST_IMPORTED:
        changes = import_reviews(database, importer, arrived.reviews, progress)
    else:
        changes = write_reviews(database, state, arrived.reviews, progress)
    index_dates(database)
    return total([todo.changes, changes])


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
