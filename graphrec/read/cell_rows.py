"""Rows of cells to a table: CSV and spreadsheets, where the header has to be found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import polars as pl

from graphrec.read import json_text, layouts, records
from graphrec.read.column_choices import ColumnChooser
from graphrec.read.column_names import GAME_LISTS, Roles, plain_name
from graphrec.read.csv_rows import CsvRows, Row
from graphrec.read.raw_table import (
    BUFFERED_CELLS,
    Broken,
    Destination,
    RawTable,
    check_width,
    column_name,
    text,
)

SEPARATORS = {
    ",": "CSV",
    "\t": "TSV",
    ";": "CSV with semicolons",
    "|": "CSV with bars",
    "::": "CSV with ::",
}
# The header and the separator are looked for in so many rows and characters.
TOP_ROWS = 50
TOP_CHARACTERS = 500_000
LIST_CELL = re.compile(r"^\[|[|;]")


def from_csv(destination: Destination, head: str, blocks: Iterable[str]) -> None:
    top = head[:TOP_CHARACTERS].split("\n", TOP_ROWS)[:TOP_ROWS]
    chooser = destination.chooser()
    shown = [each for each in SEPARATORS if any(each in line for line in top)]
    separator = max(shown or ",", key=lambda each: _fit(chooser, top, each))
    rows = CsvRows(blocks, separator)
    table = from_rows(destination, SEPARATORS[separator], rows)
    for line, error in rows.unsplit:
        table.reject(line, Broken("stray quote", error))


def _fit(chooser: ColumnChooser, top: list[str], separator: str) -> tuple[int, ...]:
    """The right separator shows the most known names, or else most rows of a width."""
    rows = [cells for _, cells in CsvRows(top, separator)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count, width = max(((n, width) for width, n in widths.items()), default=(0, 0))
    # Two colons on every row are no chance, as the bars between genres may be.
    return max(map(chooser.score, rows), default=0), count, len(separator), width


def from_rows(
    destination: Destination, format: str, source: Iterable[Row], part: str = ""
) -> RawTable:
    rows = iter(source)
    top = list(islice((row for row in rows if not _is_blank(row[1])), TOP_ROWS))
    if not top:
        return destination.table(format, part)
    check_width(destination.file, max(len(cells) for _, cells in top))
    texts = [_texts(cells) for _, cells in top]
    chooser = destination.chooser(part)
    names, layout, start = _find_header(chooser, texts, f"{format} {destination.file}")
    rows = chain(top[start:], rows)
    data = [cells for cells in texts[start:] if len(cells) > 1]
    if games := _game_list(chooser, names, data):
        unpacked = ((line, _as_record(names, cells, games)) for line, cells in rows)
        return records.from_records(destination, format, unpacked, part)
    matrix = layouts.matrix_of(chooser, names, data) if layout is None else None
    if matrix and matrix.melted_header:
        rows = _melted(rows, names)
        names = matrix.melted_header
        format += f", with a column for each {names[1]}"
    elif isinstance(source, CsvRows):
        source.width = len(names)
    table = destination.table(format, part, shape=tuple(names))
    table.header_line = top[start - 1 if layout is None else start][0]
    table.layout = layout
    table.matrix = matrix
    table.header = names
    _add_rows(table, rows)
    return table


def _melted(rows: Iterable[Row], header: Sequence[str]) -> Iterator[Row]:
    """A row of (first cell, column's name, number) for each filled cell of a matrix."""
    for line, (first, *cells) in rows:
        if not re.match(layouts.TOTAL, str(first)):
            for name, cell in zip(header[1:], cells, strict=False):
                if cell and not layouts.GAP.fullmatch((text(cell) or "").strip()):
                    yield line, (first, name, cell)


def _game_list(chooser: ColumnChooser, names: list[str], rows: list[list[str]]) -> str:
    """The column in which each cell is a user's games, as in [10, 20] or 10|20."""
    for name, *cells in zip(names, *rows, strict=False):
        if plain_name(name) in GAME_LISTS and any(map(LIST_CELL.search, cells)):
            return name if "user" in map(chooser.role_of, names) else ""
    return ""


def _as_record(names: list[str], cells: Sequence[Any], games: str) -> Any:
    record = dict(zip(names, cells, strict=False))
    cell = (text(record.get(games)) or "").strip()
    if not cell.startswith("["):
        return record | {games: re.findall("[^|;]+", cell)}
    try:
        return record | {games: json_text.parsed(cell)}
    except ValueError as error:
        return Broken("not JSON", f"{games}: {error}")


def _add_rows(table: RawTable, rows: Iterable[Row]) -> None:
    width = len(table.header)
    lines: list[int] = []
    # One flat list is sliced into columns far faster than a list of rows is turned.
    flat: list[Any] = []

    def flush() -> None:
        kept = {name: at for at, name in enumerate(table.header) if table.keeps(name)}
        table.add(lines, {name: flat[at::width] for name, at in kept.items()})
        lines.clear()
        flat.clear()

    for line, cells in rows:
        if len(cells) != width:
            if cells and isinstance(frame := cells[0], pl.DataFrame):
                flush()
                frame.columns = table.header
                table.add_frame(frame, first_line=line)
                continue
            if len(cells) < width or not _is_blank(cells[width:]):
                _reject(table, line, cells)
                continue
            cells = cells[:width]
        lines.append(line)
        flat += cells
        if len(flat) > BUFFERED_CELLS:
            flush()
    flush()


def _texts(cells: Sequence[Any]) -> list[str]:
    return [(text(cell) or "").strip() for cell in cells]


def _is_blank(cells: Sequence[Any]) -> bool:
    return not any(_texts(cells))


def _reject(table: RawTable, line: int, cells: Sequence[Any]) -> None:
    if _is_blank(cells) or str(cells[0]).startswith("```"):
        return
    width = len(table.header)
    reason = "too few cells" if len(cells) < width else "too many cells"
    detail = f"{len(cells)} cells, not {width}"
    # An unknown column might hold a review's text.
    if table.layout or all(map(table.chooser.role_of, table.header)):
        detail += ": " + ", ".join(map(str, cells)).rstrip()
    table.reject(line, Broken(reason, detail))


def _find_header(
    chooser: ColumnChooser, rows: list[list[str]], origin: str
) -> tuple[list[str], Roles | None, int]:
    """The columns' names, their layout if no row names them, and the first row of data.

    The header is the row with most known names, or the first of the commonest width.
    """
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    scores = [chooser.score(row) for row in rows]
    first = next(at for at, row in enumerate(rows) if len(row) == width)
    # One known name beats only a row that is mostly empty, as a title is.
    is_title = 2 * sum(map(bool, rows[first])) <= width and width > 2
    at = scores.index(max(scores)) if max(scores) > (0 if is_title else 1) else first
    known = () if scores[at] > 1 else layouts.headerless(rows[first:], origin)
    if not known and (scores[at] or _has_words_above_numbers(rows[at:])):
        names = rows[at]
        while not names[-1] and not _is_mostly_filled(rows[at + 1 :], len(names) - 1):
            names = names[:-1]
        return _distinct(names), None, at + 1
    names = _distinct([field.name for field in known] or [""] * width)
    layout: Roles = {}
    for name, field in zip(names, known, strict=False):
        if field.role:
            layout.setdefault(field.role, []).append(name)
    return names, layout, 0 if len(rows[0]) > 1 else first


def _is_mostly_filled(rows: list[list[str]], column: int) -> bool:
    return 2 * sum(any(row[column : column + 1]) for row in rows) > len(rows)


def _has_words_above_numbers(rows: list[list[str]]) -> bool:
    first, *others = rows
    columns = zip(*(row for row in others if len(row) == len(first)), strict=True)
    numbered = any(all(re.search(r"\d", cell) for cell in cells) for cells in columns)
    # A matrix that was saved with its index has nothing in the corner.
    has_empty_corner = not first[0] and all(first[1:]) and all(row[0] for row in others)
    return (numbered and not re.search(r"\d", "".join(first))) or has_empty_corner


def _distinct(names: list[str]) -> list[str]:
    """Call a column by its position if it has no name of its own."""
    distinct: dict[str, None] = {}
    for position, name in enumerate(map(column_name, names), 1):
        distinct[name if name and name not in distinct else f"column {position}"] = None
    return list(distinct)
