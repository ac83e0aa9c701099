"""The files of `--among` and `--exclude`, which name games, or users and games."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from graphrec.errors import InputError
from graphrec.read import stock_cells
from graphrec.read.column_choices import ColumnChoice
from graphrec.read.column_names import plain_name, usual_role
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


class _CodeOrStock(ColumnChoice):
    """Has these columns kept, and their names taken as signs of a header."""

    def names(self, column: str) -> bool:
        return _is_code(column) or _is_stock(column)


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


def _is_code(column: str) -> bool:
    return bool(CODE_NAME.fullmatch(plain_name(column)))


def _is_stock(column: str) -> bool:
    return usual_role(column) == "stock" or bool(
        STOCK_NAME.fullmatch(plain_name(column))
    )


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
    roles = {role: each for role, each in table.named_roles.items() if role != "stock"}
    users = [name for name in roles.get("user", ()) if plain_name(name) != "author"]
    user = {"user": users[0]} if users else {}
    if user and plain_name(roles.get("game", [""])[0]) == "id":
        # Beside a user, it is the row's.
        del roles["game"]
    codes = [column for column in header if _is_code(column)]
    if named := roles.get("game") or codes:
        return user | {"game": named[0]}
    others = [column for column in header if not _is_stock(column)]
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
    answers = {}
    terms = stock_cells.selling_terms(cells, table.header)
    qualifiers = stock_cells.qualifiers(cells, table.header)
    for column in list(filter(_is_stock, table.header)) or qualifiers[:1]:
        stock = stock_cells.stock(cells, [column, *terms, *qualifiers])
        sold_out = stock_cells.sold_out(stock)
        for row in (stock.is_not_null() & sold_out.is_null()).arg_true():
            raise InputError(
                f'{table.place(cells[LINE][row])}: "{stock[row]}" under {column} '
                "does not say whether the game is in stock.\nWrite a number, yes or no."
            )
        if stock.count():
            answers[column] = sold_out
    if not answers:
        return []
    is_out = pl.DataFrame(answers).max_horizontal().fill_null(True)
    return cells[LINE].filter(is_out).to_list()
