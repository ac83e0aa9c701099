"""Files that only name games, or users and games: what is in stock, or what was sent before."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from graphrec.errors import InputError
from graphrec.progress import SILENT
from graphrec.read import numbers
from graphrec.read.columns import Choice, Chooser, plain
from graphrec.read.meaning import as_ids
from graphrec.read.pipeline import DEFAULTS, file_tables
from graphrec.read.table import LINE, Table

# Names of columns, spelled as `plain` leaves them. A code is the game's id if no column has a usual name for that.
CODE = re.compile(r"(item|game|bar)?code|article(number)?|ref(erence)?|ean|upc")
STOCK = re.compile(
    r"(is|variant|units|current|total)?((in)?stock|qty|quantity|available|availability|inventory|onhand)+"
    r"(level|status|count)?"
)
IN_STOCK = {"yes", "y", "true", "x", "instock", "lowstock", "available"}
OUT_OF_STOCK = {
    "no",
    "n",
    "false",
    "outofstock",
    "soldout",
    "unavailable",
    "notavailable",
    "discontinued",
}
OUT_OF_STOCK |= {"preorder", "backorder", "onbackorder"}


class _CodeOrStock(Choice):
    """Has these columns kept, and their names taken as signs of a header."""

    def names(self, column: str) -> bool:
        return _is(CODE, column) or _is(STOCK, column)


def read_among(path: Path) -> list[str]:
    """The games of a file, but for those that it shows to be out of stock."""
    games: list[str] = []
    for table, cells in _tables(path):
        rows = _ids(table, cells, may_be_pairs=False)
        out = _out_of_stock(
            table, cells.filter(pl.col(LINE).is_in(rows[LINE].implode()))
        )
        games += rows.filter(~pl.col(LINE).is_in(out))["game"].to_list()
    return games


def read_excluded(path: Path) -> list[str | tuple[str, str]]:
    """Each row's game or, if the file has users, (user, game)."""
    excluded: list[str | tuple[str, str]] = []
    for table, cells in _tables(path):
        rows = _ids(table, cells, may_be_pairs=True)
        excluded += (
            rows.select("user", "game").rows()
            if "user" in rows
            else rows["game"].to_list()
        )
    return excluded


def _is(kind: re.Pattern[str], column: str) -> bool:
    return bool(kind.fullmatch(plain(column)))


def _tables(path: Path) -> Iterator[tuple[Table, pl.DataFrame]]:
    # The first two columns are kept whatever they are called.
    kept = [
        Choice.parse("ignore=1"),
        Choice.parse("ignore=2"),
        _CodeOrStock("", "", "ignore", ""),
    ]
    for table in file_tables(path, kept, DEFAULTS, SILENT, SILENT.note):
        for line, reason, text in table.broken:
            raise InputError(f"{table.name}, line {line}: {reason} ({text}).")
        if table.header:
            yield table, table.take_cells()


def _ids(table: Table, cells: pl.DataFrame, may_be_pairs: bool) -> pl.DataFrame:
    """The line, `game` and any `user` of each row that has them."""
    columns = _id_columns(table, may_be_pairs)
    if (
        len(table.header) == 1
        and table.layout is None
        and not table.chooser.score(table.header)
    ):
        # What looked like a header may be the first id, and an unknown id does no harm.
        cells = pl.concat(
            [pl.DataFrame([(0, *table.header)], cells.schema, orient="row"), cells]
        )
    rows = pl.DataFrame(
        {LINE: cells[LINE], **{role: cells[column] for role, column in columns.items()}}
    ).drop_nulls()
    # graphrec's own CSV puts an apostrophe before what a spreadsheet would run.
    return rows.with_columns(
        as_ids(rows[role]).str.replace(r"^'([=+@-])", "$1") for role in columns
    )


def _id_columns(table: Table, may_be_pairs: bool) -> dict[str, str]:
    roles = Chooser(table.name, []).roles(table.header, table.layout, [], [])
    user = {"user": roles["user"][0]} if "user" in roles else {}
    if named := roles.get("game") or [
        column for column in table.header if _is(CODE, column)
    ]:
        return user | {"game": named[0]}
    others = [column for column in table.header if not _is(STOCK, column)]
    if not roles and len(others) == 1 and len(table.header) <= 2:
        return {"game": others[0]}
    if (
        not roles
        and len(table.header) == 2
        and table.layout is not None
        and may_be_pairs
    ):
        return dict(zip(("user", "game"), table.header, strict=True))
    second = "users `user`" if may_be_pairs else "stock `stock`"
    raise InputError(
        f"{table.name}: no column is known to hold game ids. Found: {', '.join(table.header)}.\n"
        f"Give the file a header that calls it `game`, and any column of {second}."
    )


def _out_of_stock(table: Table, cells: pl.DataFrame) -> list[int]:
    """The lines on which a column of stock says "none", or all are blank."""
    columns = [
        numbers.filled(cells[column]) for column in table.header if _is(STOCK, column)
    ]
    said = pl.DataFrame(
        [_has_some(table, column, cells[LINE]) for column in columns if column.count()]
    )
    return (
        cells[LINE].filter(~said.min_horizontal().fill_null(False)).to_list()
        if said.width
        else []
    )


def _has_some(table: Table, stock: pl.Series, lines: pl.Series) -> pl.Series:
    def has_some(cell: str) -> bool:
        if amount := re.match(r"[>\s]*(-?\d[\d.,]*)", cell):
            return not amount[1].startswith("-") and bool(amount[1].strip("0.,"))
        if plain(cell) in IN_STOCK | OUT_OF_STOCK:
            return plain(cell) in IN_STOCK
        raise InputError(
            f'{table.name}, line {lines.filter(stock == cell)[0]}: "{cell}" under {stock.name} does not say whether '
            "the game is in stock.\nWrite a number, yes or no."
        )

    found = numbers.per_value(
        stock, lambda distinct: pl.Series([has_some(cell) for cell in distinct])
    )
    return found.alias(stock.name)
