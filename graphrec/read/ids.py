"""Files that only name games, or users and games: what is in stock, or what was sent before."""

from pathlib import Path

import polars as pl

from graphrec.errors import InputError
from graphrec.progress import SILENT
from graphrec.read.columns import Choice, Chooser
from graphrec.read.meaning import as_ids
from graphrec.read.pipeline import DEFAULTS, file_tables
from graphrec.read.table import Table


def read_ids(path: Path) -> list[str | tuple[str, str]]:
    """Each row's game or, if the file has users, (user, game). Without usual names, the columns are those in order."""
    by_position = [Choice.parse("ignore=1"), Choice.parse("ignore=2")]  # Keeps them whatever they are called.
    tables = file_tables(path, by_position, DEFAULTS, SILENT, SILENT.note)
    return [row for table in tables if table.header for row in _rows(table)]


def _rows(table: Table) -> list[str | tuple[str, str]]:
    for line, reason, text in table.broken:
        raise InputError(f"{table.name}, line {line}: {reason} ({text}).")
    cells = table.take_cells()
    roles = Chooser(table.name, []).roles(table.header, table.layout, [], [])
    if "game" in roles:
        cells = cells.select(roles[role][0] for role in ("user", "game") if role in roles)
    elif roles or len(table.header) > 2:
        raise InputError(f"{table.name}: no column holds game ids. Found: {', '.join(table.header)}. Call it `game`.")
    else:
        cells = cells.select(table.header)
        if table.layout is None:  # What looked like a header may be the first id, and an unknown id does no harm.
            cells = pl.concat([pl.DataFrame([table.header], cells.schema, orient="row"), cells])
    # graphrec's own CSV puts an apostrophe before what a spreadsheet would run.
    columns = [as_ids(column).str.replace(r"^'([=+@-])", "$1") for column in cells.drop_nulls()]
    return columns[0].to_list() if len(columns) == 1 else list(zip(*columns, strict=True))
