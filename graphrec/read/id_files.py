"""The files of `--among` and `--exclude`, which name games, or users and games."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from graphrec.errors import InputError
from graphrec.read import numbers
from graphrec.read.column_choices import ColumnChoice
from graphrec.read.column_names import plain_name, usual_roles
from graphrec.read.files import name_of
from graphrec.read.numbers import as_ids
from graphrec.read.pipeline import TableReader
from graphrec.read.raw_table import LINE, RawTable

# A code is the game's id if no column has a usual name for that.
CODE_NAME = re.compile(r"(item|game|bar)?code|article(number)?|ref(erence)?|ean|upc")
STOCK_NAME = re.compile(
    r"(is|variant|units|current|total)?"
    r"((in)?stock|qty|quantity|available|availability|inventory|onhand)+"
    r"(level|status|count)?"
)
IN_STOCK = re.compile("yes|y|true|x|instock|lowstock|available")
OUT_OF_STOCK = re.compile(
    "no|n|false|outofstock|soldout|(un|not)available|discontinued"
    "|preorder|(on)?backorder"
)


class _CodeOrStock(ColumnChoice):
    """Has these columns kept, and their names taken as signs of a header."""

    def names(self, column: str) -> bool:
        return _is(CODE_NAME, column) or _is(STOCK_NAME, column)


def read_among(path: Path) -> list[str]:
    """The games of a file, but for those that it shows to be out of stock."""
    games: list[str] = []
    for table, cells in _tables(path):
        rows = _ids(table, cells, may_be_pairs=False)
        with_id = cells.filter(pl.col(LINE).is_in(rows[LINE].implode()))
        sold_out = pl.col(LINE).is_in(_lines_out_of_stock(table, with_id))
        games += rows.filter(~sold_out)["game"].to_list()
    return games


def read_excluded(path: Path) -> list[str | tuple[str, str]]:
    """Each row's game or, if the file has users, (user, game)."""
    excluded: list[str | tuple[str, str]] = []
    for table, cells in _tables(path):
        rows = _ids(table, cells, may_be_pairs=True)
        if "user" in rows:
            excluded += rows.select("user", "game").rows()
        else:
            excluded += rows["game"].to_list()
    return excluded


def _is(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.fullmatch(plain_name(text)))


def _tables(path: Path) -> Iterator[tuple[RawTable, pl.DataFrame]]:
    # The first two columns are kept whatever they are called.
    kept = [
        ColumnChoice.parse("ignore=1"),
        ColumnChoice.parse("ignore=2"),
        _CodeOrStock("", "", "ignore", ""),
    ]
    for table in TableReader(kept).read_series(name_of(path), [path]):
        if table.broken:
            raise InputError(table.first_broken)
        if table.header:
            yield table, table.cells


def _ids(table: RawTable, cells: pl.DataFrame, may_be_pairs: bool) -> pl.DataFrame:
    """The line, `game` and any `user` of each row that has them."""
    columns = _id_columns(table, may_be_pairs)
    has_one_name = len(table.header) == 1 and table.layout is None
    if has_one_name and not table.chooser.score(table.header):
        # What looked like a header may be the first id, and an unknown id does no harm.
        first = pl.DataFrame([(0, *table.header)], cells.schema, orient="row")
        cells = pl.concat([first, cells])
    ids = {role: cells[column] for role, column in columns.items()}
    rows = pl.DataFrame({LINE: cells[LINE], **ids}).drop_nulls()
    # graphrec's own CSV puts an apostrophe before what a spreadsheet would run.
    return rows.with_columns(
        as_ids(rows[role]).str.replace(r"^'([=+@-])", "$1") for role in columns
    )


def _id_columns(table: RawTable, may_be_pairs: bool) -> dict[str, str]:
    header = table.header
    roles = table.layout or usual_roles(header)
    users = [name for name in roles.get("user", ()) if plain_name(name) != "author"]
    user = {"user": users[0]} if users else {}
    if user and plain_name(roles.get("game", [""])[0]) == "id":
        # Beside a user, it is the row's.
        del roles["game"]
    codes = [column for column in header if _is(CODE_NAME, column)]
    if named := roles.get("game") or codes:
        return user | {"game": named[0]}
    others = [column for column in header if not _is(STOCK_NAME, column)]
    if not roles and len(others) == 1 and len(header) <= 2:
        return {"game": others[0]}
    if not roles and len(header) == 2 and table.layout is not None and may_be_pairs:
        return {"user": header[0], "game": header[1]}
    second = "users `user`" if may_be_pairs else "stock `stock`"
    raise InputError(
        f"{table.name}: no column is known to hold game ids. "
        f"Found: {', '.join(header)}.\n"
        f"Give the file a header that calls it `game`, and any column of {second}."
    )


def _lines_out_of_stock(table: RawTable, cells: pl.DataFrame) -> list[int]:
    """The lines on which a column of stock says "none", or all are blank."""
    names = [column for column in table.header if _is(STOCK_NAME, column)]
    columns = [numbers.filled(cells[name]) for name in names]
    answers = [_in_stock(table, each, cells[LINE]) for each in columns if each.count()]
    if not answers:
        return []
    in_stock = pl.DataFrame(answers).min_horizontal().fill_null(False)
    return cells[LINE].filter(~in_stock).to_list()


def _in_stock(table: RawTable, stock: pl.Series, lines: pl.Series) -> pl.Series:
    def in_stock(cell: str) -> bool:
        if amount := re.match(r"[>\s]*(-?\d[\d.,]*)", cell):
            return not amount[1].startswith("-") and bool(amount[1].strip("0.,"))
        if _is(IN_STOCK, cell) or _is(OUT_OF_STOCK, cell):
            return _is(IN_STOCK, cell)
        raise InputError(
            f'{table.name}, line {lines.filter(stock == cell)[0]}: "{cell}" under '
            f"{stock.name} does not say whether the game is in stock.\n"
            "Write a number, yes or no."
        )

    found = numbers.per_value(stock, lambda cells: pl.Series(map(in_stock, cells)))
    return found.alias(stock.name)
