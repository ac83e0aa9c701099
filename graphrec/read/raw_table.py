"""The one shape that every format is read into: the wanted columns, as text, with line numbers."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

import polars as pl

from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.column_names import ColumnChooser, Roles

# No file's column can have this name, as names are stripped of spaces.
LINE = " line"
PADDING = " \t\r\n\0\xa0\u200b\ufeff"
T = TypeVar("T")
_as_json = json.JSONEncoder(default=str, ensure_ascii=False, skipkeys=True).encode


@dataclass
class RawTable:
    """`broken` has the line, reason and text of each row that could not be split into cells.

    `layout` is None if the file names its columns. An `optional` table, such as one sheet of several, may be notes.
    """

    chooser: ColumnChooser
    format: str
    optional: bool = False
    header: list[str] = field(default_factory=list)
    header_line: int = 1
    layout: Roles | None = None
    broken: list[tuple[int, str, str]] = field(default_factory=list)
    parts: list[pl.DataFrame] = field(default_factory=list)
    loose: list[pl.DataFrame] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.chooser.table

    def position(self, column: str) -> int:
        """The column's position from 1. A new one joins the header, as any record may bring more names."""
        if column not in self.header:
            self.header.append(column)
            self.check_width(len(self.header))
        return self.header.index(column) + 1

    def check_width(self, width: int) -> None:
        if width > limits.COLUMNS:
            raise InputError(
                f"{self.name} has more than {limits.COLUMNS:,} columns. Give it one review or game a row."
            )

    def wanted(self) -> dict[str, int]:
        """The index of each column that may have a role."""
        return {
            name: at
            for at, name in enumerate(self.header)
            if self.layout or self.chooser.wants(name, at + 1)
        }

    def add(self, lines: Iterable[int], columns: dict[str, pl.Series]) -> None:
        self.loose.append(
            pl.DataFrame({LINE: pl.Series(lines, dtype=pl.UInt32), **columns})
        )
        if sum(map(len, self.loose)) >= 50_000:
            self._pack()

    def reject(self, line: int, reason: str, text: str) -> None:
        self.broken.append((line, reason, text[:500]))
        if len(self.broken) % 100_000 == 0 and len(self.broken) > sum(
            map(len, self.parts)
        ):
            line, reason, text = self.broken[0]
            raise InputError(
                f"{self.name}: most rows are malformed. The first is line {line}: {reason} ({text})."
            )

    def take_cells(self) -> pl.DataFrame:
        """Hand over the cells, trimmed and null if empty."""
        self._pack()
        parts, self.parts = self.parts, []
        return pl.concat(parts, how="diagonal", rechunk=False)

    def _pack(self) -> None:
        """Trimming copies, so it is done a piece at a time and the table is never held twice."""
        empty = pl.DataFrame(
            schema={LINE: pl.UInt32, **dict.fromkeys(self.wanted(), pl.String)}
        )
        piece = pl.concat([empty, *self.loose], how="diagonal", rechunk=True)
        self.parts.append(
            piece.with_columns(
                pl.exclude(LINE).str.strip_chars(PADDING).replace("", None)
            )
        )
        self.loose.clear()


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def as_text(values: Sequence[Any]) -> pl.Series:
    """Python values as a CSV file would hold them, with lists as JSON."""
    types: set[Any] = set(map(type, values)) - {type(None)}
    try:
        if len(types) == 1 and types <= {str, int, float, bool}:
            return series_as_text(pl.Series(values, dtype=types.pop()))
    except (TypeError, OverflowError, UnicodeError):
        pass  # Integers past 64 bits and halves of surrogate pairs need the slow way.
    return pl.Series(
        [None if value is None else text(value) for value in values], dtype=pl.String
    )


def series_as_text(series: pl.Series) -> pl.Series:
    if series.dtype.is_nested() or series.dtype in (pl.Object, pl.Binary, pl.Duration):
        return as_text(series.to_list())
    if series.dtype.is_float():
        return series.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if isinstance(series.dtype, pl.Datetime):
        return series.dt.epoch("ms").cast(pl.Datetime("ms")).cast(pl.String)
    return series.cast(pl.String)


def text(value: Any) -> str | None:
    if isinstance(value, float):
        return None if value != value else repr(value).removesuffix(".0")
    if isinstance(value, (bool, list, tuple, dict)):
        value = "[]" if value == [] else _as_json(value)
    elif isinstance(value, bytes):
        value = value.decode(errors="replace")
    # Python 2 wrote characters past U+FFFF as two surrogates.
    written = str(value)
    return (
        written
        if written.isascii()
        else written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
