"""A file or frame of lists to a table of text, with a row for each entry or each list.

What its columns mean is for list_columns.py to say.
"""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from graphrec.errors import InputError

GZIP, PARQUET, WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The first of these that the first line holds separates the cells.
SEPARATORS = "\t;,| "
# What `recommend --all --format table` prints for a user, and for one of their entries.
PRINTED_LIST = re.compile(r"^(.+)\nrank +title +score +because *\n.*", re.MULTILINE)
PRINTED_ENTRY = re.compile(r"^ *([\d,]+)   (.+?)   +-?\d+\.\d\d   ", re.MULTILINE)
DAMAGE = (
    ValueError,
    EOFError,
    RecursionError,
    csv.Error,
    gzip.BadGzipFile,
    zlib.error,
    CalamineError,
    pl.exceptions.PolarsError,
)

Record = Mapping[str, Any]


class Table(NamedTuple):
    cells: pl.DataFrame
    # Where this is False, the first row may be the header.
    has_names: bool


def table_of_file(path: Path, encoding: str | None) -> Table:
    data = path.read_bytes()
    try:
        return _table_of_bytes(data, encoding)
    except DAMAGE as error:
        raise InputError(
            f"{path} cannot be read as CSV, JSON, Parquet or xlsx: {error}"
        ) from error


def table_of_frame(frame: pl.DataFrame) -> Table:
    if any(dtype.is_nested() or dtype.is_object() for dtype in frame.dtypes):
        return _table_of_records(frame.iter_rows(named=True))
    return Table(frame.cast(pl.String), has_names=True)


def _table_of_bytes(data: bytes, encoding: str | None) -> Table:
    if data.startswith(GZIP):
        data = gzip.decompress(data)
    if data.startswith(PARQUET):
        return table_of_frame(pl.read_parquet(data))
    if data.startswith(WORKBOOKS):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = workbook.get_sheet_by_index(0, load_merged_cells=False)
        return _table_of_rows(sheet.to_python())

    decoded = UnicodeDammit(
        data, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"]
    )
    text = (decoded.unicode_markup or "").replace("\r\n", "\n").strip("\n")
    if text.lstrip().startswith(("[", "{")):
        return _table_of_records(_records(_json_values(text)))
    if PRINTED_LIST.match(text):
        return _table_of_records(_printed_entries(text))
    first_line = re.sub(r'".*?"', "", text.partition("\n")[0])
    separator = next((each for each in SEPARATORS if each in first_line), ",")
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return _table_of_rows(list(rows))


def _table_of_rows(rows: Sequence[Sequence[object]]) -> Table:
    rows = [row for row in rows if any(row)]
    columns = {
        f"column {place + 1}": [
            str(row[place]) if place < len(row) else None for row in rows
        ]
        for place in range(max(map(len, rows), default=0))
    }
    return Table(pl.DataFrame(columns, dict.fromkeys(columns, pl.String)), False)


def _printed_entries(text: str) -> Iterator[Record]:
    _, *pieces = PRINTED_LIST.split(text)
    for user, table in zip(pieces[::2], pieces[1::2], strict=True):
        for rank, title in PRINTED_ENTRY.findall(table):
            yield {"user": user, "rank": rank.replace(",", ""), "title": title}


def _json_values(text: str) -> Any:
    """The value of a JSON document, or a list of those of JSON Lines."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def _records(value: Any) -> Iterator[Record]:
    """The records of a list of them, of an object around one, or keyed by user."""
    if isinstance(value, list):
        for each in value:
            if not isinstance(each, dict):
                raise ValueError(f"expected named values, and found {each!r:.40}.")
            yield each
    elif any(not isinstance(each, list | dict | None) for each in value.values()):
        yield value
    elif len(value) == 1 and _holds_records(*value.values()):
        # Its one key is a wrapper such as "data", or else the only user.
        yield {"key": next(iter(value)), **value}
    else:
        for user, games in value.items():
            if isinstance(games, list | None):
                yield {"user": user, "games": games or []}
            elif any(isinstance(each, list) for each in games.values()):
                yield {"key": user, **games}
            else:
                yield {"user": user, "games": [*games], "scores": [*games.values()]}


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _flattened(record: Record) -> Iterator[Record]:
    """A row for each element of the record's longest list, and of any as long."""
    lists = {key: each for key, each in record.items() if isinstance(each, list)}
    shared = {key: each for key, each in record.items() if key not in lists}
    length = max(map(len, lists.values()), default=0)
    if not length:
        yield shared
    for place in range(length):
        row = dict(shared)
        for key, elements in lists.items():
            if len(elements) == length:
                row |= _fields(key, elements[place], shared)
        yield from _flattened(row)


def _fields(key: str, element: Any, shared: Record) -> Record:
    """One element of the list under `key`, as named values."""
    match element:
        case dict():
            return {
                f"{key} {name}" if name in shared else name: each
                for name, each in element.items()
            }
        case [game, float(score)]:
            return {key: game, "score": score}
    return {key: element}


def _table_of_records(records: Iterable[Record]) -> Table:
    rows = [row for record in records for row in _flattened(record)]
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [_as_text(row.get(name)) for row in rows] for name in names}
    return Table(pl.DataFrame(columns, dict.fromkeys(columns, pl.String)), True)


def _as_text(value: object) -> str | None:
    if isinstance(value, dict):
        value = value.get("id")
    if value is None:
        return None
    # JSON can spell half a surrogate pair, which is no text.
    return str(value).encode(errors="replace").decode()
