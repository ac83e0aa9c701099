"""The one shape that every format is read into: columns of text, with line numbers."""

import json
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import polars as pl

from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.column_choices import ColumnChoice, ColumnChooser
from graphrec.read.column_clues import strong_clues
from graphrec.read.column_names import KEY, Roles, usual_roles
from graphrec.read.column_values import is_short
from graphrec.read.layouts import TOTAL, Matrix

# No file's column can have this name, as names are stripped of spaces.
LINE = " line"
# Lines are numbered through a series, with each file starting this much later.
LINES_PER_FILE = 2**32
PADDING = " \t\r\n\0\xa0\u200b\ufeff"
SAMPLE_ROWS = 1000
# Python's values are turned into a frame so many at a time.
BUFFERED_CELLS = 100_000
_as_json = json.JSONEncoder(default=str, ensure_ascii=False, skipkeys=True).encode


class Broken(NamedTuple):
    """Stands in for a row that gave no cells."""

    reason: str
    text: str


class RawTable:
    """The rows of a file, a sheet, or a series of like files.

    The `sample` has the first rows of every column. Later rows keep only the columns
    that may have a role, so that review text never piles up in memory.
    """

    def __init__(self, chooser: ColumnChooser, format: str) -> None:
        self.chooser = chooser
        self.format = format
        self.header: list[str] = []
        self.header_line = 1
        # None if the file names its columns. Else the roles that their shape shows.
        self.layout: Roles | None = None
        self.matrix: Matrix | None = None
        # The line, reason and text of each row that gave no cells of data.
        self.broken: list[tuple[int, str, str]] = []
        # Whether it may hold notes and no data, as one sheet of several may.
        self.may_be_notes = False
        # Whether its files are of a series.
        self.in_series = False
        self.sample = pl.DataFrame()
        self.files: list[str] = []
        # What is added to the line numbers of the present file.
        self.file_start = 0
        self._kept: set[str] | None = None
        self._lines: list[int] = []
        self._buffer: dict[str, list[Any]] = {}
        self._pieces: list[pl.DataFrame] = []

    @property
    def name(self) -> str:
        return self.chooser.table

    @property
    def named_roles(self) -> Roles:
        """The roles that the columns' usual names suggest, or the layout."""
        return self.layout or usual_roles(self.header)

    def locate(self, line: int) -> tuple[str, int]:
        """The file that a line of the table is in, and its number there."""
        file, line = divmod(line, LINES_PER_FILE)
        return self.files[file] if len(self.files) > 1 else self.name, line

    def place(self, line: int) -> str:
        return "{}, line {}".format(*self.locate(line))

    def keeps(self, column: str) -> bool:
        """Whether `add` wants the column. A new one joins the header."""
        if column not in self.header:
            self.header.append(column)
            check_width(self.name, len(self.header))
        kept = self._kept
        return kept is None or column in kept or bool(self.chooser.role_of(column))

    def add(self, lines: Sequence[int], columns: Mapping[str, list[Any]]) -> None:
        """Add rows of the present file."""
        for name, values in columns.items():
            buffered = self._buffer.setdefault(name, [])
            buffered += [None] * (len(self._lines) - len(buffered))
            buffered += values
        start = self.file_start
        self._lines += [start + line for line in lines] if start else lines
        has_sample = not self._pieces and len(self._lines) >= SAMPLE_ROWS
        if has_sample or len(self._lines) * len(self._buffer) >= BUFFERED_CELLS:
            self._flush()

    def add_frame(self, frame: pl.DataFrame, first_line: int) -> None:
        """Add rows of the present file, which are on one line each."""
        start = self.file_start + first_line
        columns = {LINE: pl.int_range(start, start + len(frame), eager=True)}
        for column in frame:
            if self.keeps(name := column_name(column.name)):
                columns[name] = series_as_text(column)
        self._flush(pl.DataFrame(columns))

    def reject(self, line: int, row: Broken) -> None:
        self.broken.append((self.file_start + line, row.reason, row.text[:500]))
        broken = len(self.broken)
        if broken % limits.HOPELESS_ROWS == 0 and broken > sum(map(len, self._pieces)):
            raise InputError(f"{self.first_broken} Most rows are malformed.")

    @property
    def first_broken(self) -> str:
        line, reason, text = self.broken[0]
        return f"{self.place(line)}: {reason} ({text})."

    @cached_property
    def cells(self) -> pl.DataFrame:
        """The kept columns, trimmed and null if empty. Ask only after the last row."""
        for name in filter(self.keeps, self.header):
            self._buffer.setdefault(name, [])
        self._flush()
        pieces, self._pieces = self._pieces, []
        columns = pl.concat(pieces, how="diagonal", rechunk=False).get_columns()
        del pieces
        # Left in pieces, they would all be copied at once by the first filter.
        return pl.DataFrame([column.rechunk(in_place=True) for column in columns])

    def data_rows(self) -> pl.DataFrame:
        """The cells without blank rows. Each file's last row of totals is `broken`."""
        cells = self.cells
        content = [name for name in cells.columns if name not in (LINE, KEY)]
        known = [name for name in content if self.chooser.role_of(name)]
        telling = known if len(known) > 1 else content
        if telling and all(cells[name].has_nulls() for name in telling):
            cells = cells.filter(pl.any_horizontal(pl.col(telling).is_not_null()))
        file_ends = [(at + 1) * LINES_PER_FILE for at in range(len(self.files))]
        ends = cells[LINE].search_sorted(pl.Series(file_ends, dtype=pl.Int64)).unique()
        last_rows = cells[ends.filter(ends > 0).sort() - 1]
        says_total = pl.any_horizontal(False, pl.exclude(LINE).str.contains(TOTAL))
        totals = last_rows.filter(says_total)[LINE]
        self.broken += [(line, "totals row", "") for line in totals]
        if len(totals):
            cells = cells.filter(~pl.col(LINE).is_in(totals.implode()))
        first_lines = cells[LINE].head(SAMPLE_ROWS).implode()
        self.sample = self.sample.filter(pl.col(LINE).is_in(first_lines))
        return cells

    def _flush(self, *following: pl.DataFrame) -> None:
        """Make one piece of the buffered rows and any frames that follow them."""
        columns = {LINE: pl.Series(self._lines, dtype=pl.Int64)}
        for name, values in self._buffer.items():
            values += [None] * (len(self._lines) - len(values))
            columns[name] = as_text(values)
        self._lines = []
        self._buffer = {}
        cells = pl.concat([pl.DataFrame(columns), *following], how="diagonal")
        trimmed = pl.exclude(LINE).str.strip_chars(PADDING).replace("", None)
        cells = cells.with_columns(trimmed)
        if self._kept is None:
            self.sample = cells.head(SAMPLE_ROWS)
            self._kept = self._promising_columns()
        kept = [name for name in cells.columns if name == LINE or self.keeps(name)]
        self._pieces.append(cells[kept])

    def _promising_columns(self) -> set[str]:
        """Those without a usual name that may yet get a role."""
        given = [self.named_roles, self.chooser.chosen(self.header)]
        taken: set[str] = set().union(*given)
        kept = {KEY}.union(*(columns for roles in given for columns in roles.values()))
        unknown = [name for name in self.sample.columns[1:] if name not in kept]
        for clue in strong_clues("user" in taken):
            if clue.is_wanted(taken):
                kept.update(filter(clue.names, unknown))
        # Any short column may be a catalogue's id, and a lone one a log's game.
        if "user" not in taken or (len(unknown) == 1 and "game" not in taken):
            kept.update(name for name in unknown if is_short(self.sample[name]))
        return kept


@dataclass(frozen=True)
class Destination:
    """Gives one file the tables to write to, which it shares with its series."""

    file: str
    # The file's own name, or a pattern such as reviews/*.json.
    series: str
    choices: Sequence[ColumnChoice]
    tables: dict[Hashable, RawTable]

    def chooser(self, part: str = "") -> ColumnChooser:
        name = f"{self.series}/{part}" if part else self.series
        return ColumnChooser(name, self.choices)

    def table(self, format: str, part: str = "", shape: Hashable = None) -> RawTable:
        """`part` names a sheet or a JSON key. Files of one `shape` share a table."""
        key = (self.series, format, part, shape)
        if key not in self.tables:
            self.tables[key] = RawTable(self.chooser(part), format)
        table = self.tables[key]
        table.in_series = self.series != self.file
        table.file_start = len(table.files) * LINES_PER_FILE
        table.files.append(self.file)
        # A table goes by its series once it has a second file.
        name = self.series if len(table.files) > 1 else self.file
        table.chooser.table = f"{name}/{part}" if part else name
        return table


@lru_cache(4096, typed=True)
def column_name(key: Any) -> str:
    """The key as text. It is quoted if polars would take it for a pattern."""
    name = (text(key) or "").strip()
    is_pattern = name == "*" or (name.startswith("^") and name.endswith("$"))
    return f'"{name}"' if is_pattern else name


def check_width(name: str, width: int) -> None:
    if width > limits.COLUMNS:
        raise InputError(
            f"{name} has more than {limits.COLUMNS:,} columns. "
            "Give it one review or game to a row."
        )


def as_text(values: Sequence[Any]) -> pl.Series:
    """Python values as a CSV file would hold them, with lists as JSON."""
    # Integers past 64 bits and halves of surrogate pairs need the slow way.
    with suppress(TypeError, OverflowError, UnicodeError):
        # A series of text refuses any other value, so those need no looking for.
        if values and isinstance(values[0], str):
            return pl.Series(values, dtype=pl.String)
        types: set[Any] = set(map(type, values)) - {type(None)}
        if len(types) == 1 and types <= {str, int, float, bool}:
            return series_as_text(pl.Series(values, dtype=types.pop()))
    return pl.Series(map(text, values), dtype=pl.String)


def series_as_text(series: pl.Series) -> pl.Series:
    if series.dtype.is_nested() or series.dtype in (pl.Object, pl.Binary, pl.Duration):
        return as_text(series.to_list())
    if series.dtype.is_float():
        return series.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if isinstance(series.dtype, pl.Datetime):
        return series.dt.epoch("ms").cast(pl.Datetime("ms")).cast(pl.String)
    return series.cast(pl.String)


def text(value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(value, float):
        return None if value != value else repr(value).removesuffix(".0")
    if isinstance(value, (bool, list, tuple, dict)):
        value = "[]" if value == [] else _as_json(value)
    elif isinstance(value, bytes):
        value = value.decode(errors="replace")
    written = str(value)
    if written.isascii():
        return written
    # Python 2 wrote characters past U+FFFF as two surrogates.
    return written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
