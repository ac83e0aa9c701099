"""Reading games, and any statement's rows, into tables."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import polars as pl

from graphrec.core.dataset import DETAILS, GAMES, KEYWORD_KINDS
from graphrec.core.game_fields import DERIVED_FIELDS
from graphrec.core.titles.listings import DERIVED
from graphrec.graph.database import Database
from graphrec.graph.invalid_values import naming_invalid_values

LISTINGS = pl.Schema(
    {"id": pl.String(), "title": pl.String(), **DERIVED, "hidden": pl.Boolean()}
)


def read_games(database: Database, games: list[str] | None = None) -> pl.DataFrame:
    """The games with these ids, or all."""
    parameters = {"games": games, "details": DETAILS.names(), "kinds": KEYWORD_KINDS}
    return _read_packed_table(database, "data/read_games", GAMES, **parameters)


def read_titles_and_keywords(database: Database) -> pl.DataFrame:
    """Every game, without the other details."""
    schema = pl.Schema({name: GAMES[name] for name in ("id", "title", *KEYWORD_KINDS)})
    parameters = {"games": None, "details": ["title"], "kinds": KEYWORD_KINDS}
    return _read_packed_table(database, "data/read_games", schema, **parameters)


def read_listings(database: Database) -> pl.DataFrame:
    """Every game's title, its derived fields such as its work, and `hidden`."""
    derived = [field.property for field in DERIVED_FIELDS]
    with naming_invalid_values(lambda: database):
        ((rows,),) = database.read("data/read_listings", derived=derived)
        return _table(rows, LISTINGS)


def read_table(
    database: Database, name: str, schema: pl.Schema, **parameters: Any
) -> pl.DataFrame:
    """A statement's rows. The first column is an id, which every row must have."""
    with naming_invalid_values(lambda: database):
        records = database.read(name, **parameters)
        # A Record is a tuple, but its own iterator is slow.
        return _table(map(tuple.__iter__, records), schema)


def _read_packed_table(
    database: Database, name: str, schema: pl.Schema, **parameters: Any
) -> pl.DataFrame:
    """As `read_table`, for a statement that packs each row into one list.

    That lets parameters choose the columns.
    """
    with naming_invalid_values(lambda: database):
        return _table((row for (row,) in database.read(name, **parameters)), schema)


def _table(rows: Iterable[Iterable[Any]], schema: pl.Schema) -> pl.DataFrame:
    columns = list(zip(*rows, strict=True))
    if not columns:
        return schema.to_frame()
    typed = zip(schema.items(), columns, strict=True)
    series = [_series(name, values, dtype) for (name, dtype), values in typed]
    if series[0].has_nulls():
        raise ValueError("A row has no id.")
    return pl.DataFrame(series)


def _series(name: str, values: Sequence[Any], dtype: pl.DataType) -> pl.Series:
    if not isinstance(dtype, pl.List):
        return pl.Series(name, values, dtype)
    # polars would make a series of each list. Making one flat series and grouping it
    # by row is ten times as fast.
    flat = pl.Series(name, list(chain.from_iterable(values)), dtype.inner).to_frame()
    rows = pl.DataFrame({"size": list(map(len, values))}).with_row_index("row")
    filled_rows = rows.filter(pl.col("size") > 0)
    row_of_each = filled_rows.select(pl.col("row").repeat_by("size").explode())
    lists = flat.hstack(row_of_each).group_by("row").agg(name)
    joined = rows.join(lists, on="row", how="left", maintain_order="left")
    return joined[name].fill_null([])
