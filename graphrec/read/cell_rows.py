"""Rows of cells to a table: CSV and spreadsheets, where the header has to be found."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from graphrec.read import limits
from graphrec.read.column_names import ColumnChooser, headerless
from graphrec.read.raw_table import RawTable, as_text, text

SEPARATORS = {",": "CSV", "\t": "TSV", ";": "CSV with semicolons", "|": "CSV with bars"}
TOP = 50
Row = tuple[int, Sequence[Any]]


def from_csv(chooser: ColumnChooser, head: str, lines: Iterable[str]) -> RawTable:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE))
    top = head[:500_000].split("\n")[:TOP]
    separator = max(SEPARATORS, key=lambda separator: _fit(chooser, top, separator))
    table = RawTable(chooser, SEPARATORS[separator])
    return from_rows(table, _split(table, lines, separator))


def _fit(
    chooser: ColumnChooser, top: list[str], separator: str
) -> tuple[int, int, int]:
    """The right separator shows the most known names or, failing that, gives the most rows of one width."""
    rows = list(csv.reader(top, delimiter=separator, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count, width = max(
        ((count, width) for width, count in widths.items()), default=(0, 0)
    )
    return max(map(chooser.score, rows), default=0), count, width


def _split(table: RawTable, lines: Iterable[str], separator: str) -> Iterator[Row]:
    # Without `strict`, one stray quote swallows the rows after it and says nothing.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    while True:
        try:
            for cells in reader:
                if cells:
                    yield done + 1, cells
                done = reader.line_num
            return
        except csv.Error as error:
            for line in range(done + 1, reader.line_num + 1):
                table.reject(
                    line,
                    "stray quote",
                    f"in the row that starts on line {done + 1}: {error}",
                )
            done = reader.line_num


def from_rows(table: RawTable, rows: Iterator[Row]) -> RawTable:
    top = list(islice((row for row in rows if not _blank(row[1])), TOP))
    if not top:
        return table
    table.check_width(max(len(cells) for _, cells in top))
    start = _find_header(
        table,
        [(line, [(text(cell) or "").strip() for cell in cells]) for line, cells in top],
    )
    width = len(table.header)
    wanted = table.wanted()
    lines: list[int] = []
    flat: list[Any] = []

    def flush() -> None:
        table.add(
            lines, {name: as_text(flat[at::width]) for name, at in wanted.items()}
        )
        lines.clear()
        flat.clear()

    # One flat list of cells is sliced into columns far faster than a list of rows is turned.
    for line, cells in chain(top[start:], rows):
        if len(cells) != width:
            if len(cells) < width or not _blank(cells[width:]):
                _reject(table, line, cells, show=len(wanted) == width)
                continue
            cells = cells[:width]
        lines.append(line)
        flat += cells
        if len(flat) > 100_000:
            flush()
    flush()
    return table


def _blank(cells: Sequence[Any]) -> bool:
    return not "".join(map(str, cells)).strip()


def _reject(table: RawTable, line: int, cells: Sequence[Any], show: bool) -> None:
    """Cells are shown only if the file has no unread column, which might hold a review's text."""
    if not _blank(cells) and not str(cells[0]).startswith("```"):
        reason = "too few cells" if len(cells) < len(table.header) else "too many cells"
        shown = ": " + ", ".join(map(str, cells)) if show else ""
        table.reject(
            line, reason, f"{len(cells)} cells, not {len(table.header)}{shown}"
        )


def _find_header(table: RawTable, top: list[tuple[int, list[str]]]) -> int:
    """Set the table's header, and give the index in `top` of its first row of data."""
    rows = [cells for _, cells in top]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    scores = [table.chooser.score(row) for row in rows]
    first = next(at for at, row in enumerate(rows) if len(row) == width)
    at = scores.index(max(scores)) if max(scores) > 1 else first
    layout = None if scores[at] > 1 else headerless(rows[first:])
    table.header_line = top[at][0]
    if not layout and (scores[at] or _words_above_numbers(rows[at:])):
        table.header = _distinct(
            rows[at][: max(end for end, name in enumerate(rows[at], 1) if name)]
        )
        return at + 1
    table.header = _distinct([""] * width)
    table.layout = {
        role: [name] for role, name in zip(layout or (), table.header, strict=False)
    }
    return 0 if len(rows[0]) > 1 else first


def _words_above_numbers(rows: list[list[str]]) -> bool:
    columns = zip(*(row for row in rows[1:] if len(row) == len(rows[0])), strict=True)
    numbered = any(all(re.search(r"\d", cell) for cell in column) for column in columns)
    return numbered and not re.search(r"\d", "".join(rows[0]))


def _distinct(names: list[str]) -> list[str]:
    """Call a column by its position if it has no name of its own."""
    first = {name: at for at, name in reversed(list(enumerate(names, 1)))}
    return [
        name if name and first[name] == at else f"column {at}"
        for at, name in enumerate(names, 1)
    ]
