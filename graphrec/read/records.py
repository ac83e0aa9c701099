"""Named values to a table: JSON, JSON Lines, Python literals, rows and data frames."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import msgspec
import polars as pl

from graphrec.core.dataset import KEYWORD_KINDS
from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.column_names import ROLE_OF, plain_name, usual_role
from graphrec.read.nested_json import Unnester
from graphrec.read.python_literals import literal_value
from graphrec.read.raw_table import (
    LINE,
    SAMPLE_ROWS,
    Destination,
    RawTable,
    column_name,
    series_as_text,
)

# Comments and Markdown fences at the start of a text.
PREAMBLE = re.compile(r"(?:\s*(?://|```).*)*\s*")
# A second object at the left margin and in no list, or a line after a whole object.
SECOND_RECORD = re.compile(
    r"\{.*[^\[\s]\s*\n(?s:.*?)^\{|\{.*\}\s*\n\s*[^\s\]}]", re.MULTILINE
)
# Small batches are freed before the garbage collector starts to revisit them.
BATCH = 500
_decode = msgspec.json.Decoder().decode


class BadDocumentError(InputError):
    """A JSON document gave no rows, so that a series can do without it."""


def is_json(head: str) -> bool:
    return bool(re.match(r"\{\s*(u?[\"'}]|\d+:|$)|\[\s*[\[{\]]", _body(head)))


def is_json_lines(head: str) -> bool:
    body = _body(head).rstrip()
    return "\n" in body and bool(SECOND_RECORD.match(body))


def _body(document: str) -> str:
    preamble = PREAMBLE.match(document)
    return document[preamble.end() if preamble else 0 :]


def parsed(line: str) -> Any:
    """The value of JSON, even with NaN, or of a Python literal as older sets hold."""
    try:
        return json.loads(line)
    except ValueError as error:
        if len(line) > limits.LITERAL_LINE:
            raise
        try:
            return literal_value(line)
        except (ValueError, SyntaxError, TypeError, MemoryError):
            raise error from None


def from_json_lines(destination: Destination, lines: Iterable[str]) -> None:
    rest = iter(lines)
    first_line = next(rest)
    unnester = Unnester(destination.chooser())
    try:
        first_rows = unnester.rows(parsed(first_line), {})
    except ValueError:
        first_rows = []
    table = destination.table("JSON Lines", shape=_shape(unnester, first_rows))
    from_records(table, _decoded(table, chain([first_line], rest)))


def _shape(unnester: Unnester, rows: list[Any]) -> tuple[bool, bool]:
    """Whether rows name a user, and anything at all. A series is split by this."""
    subjects = unnester.subjects(rows[0] if rows and isinstance(rows[0], dict) else ())
    return "user" in subjects, bool(subjects)


def _decoded(table: RawTable, lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            yield number, _decode(line)
        except msgspec.DecodeError:
            if PREAMBLE.fullmatch(line):
                continue
            try:
                yield number, parsed(line.rstrip().removesuffix(","))
            except ValueError as error:
                table.reject(number, "not JSON", str(error).replace("line 1 ", ""))


def from_json(destination: Destination, document: str) -> None:
    """Read one document, in which a record's number serves as its line."""
    body = _body(document)
    # Empty lines in place of the preamble keep the line numbers of errors right.
    blank_lines = "\n" * document.count("\n", 0, len(document) - len(body))
    try:
        value = parsed(blank_lines + body.rstrip("`\n "))
    except ValueError as error:
        raise BadDocumentError(
            f"{destination.file} is not valid JSON, or is cut short: {error}"
        ) from error
    unnester = Unnester(destination.chooser())
    for part, rows in unnester.parts(value).items():
        table = destination.table("JSON", part, _shape(unnester, rows))
        _add_rows(table, list(enumerate(rows, 1)))


def from_records(table: RawTable, records: Iterable[tuple[int, Any]]) -> None:
    """Read records, each with its line."""
    unnester = Unnester(table.chooser)
    rest = iter(records)
    while batch := list(islice(rest, BATCH)):
        values = [value for _, value in batch]
        are_dicts = set(map(type, values)) == {dict}
        if not (are_dicts and unnester.are_flat(values)):
            batch = [(at, row) for at, each in batch for row in unnester.rows(each, {})]
        _add_rows(table, batch)


def _add_rows(table: RawTable, rows: list[tuple[int, Any]]) -> None:
    for start in range(0, len(rows), BATCH):
        lines, records = [], []
        for line, row in rows[start : start + BATCH]:
            if isinstance(row, (dict, Mapping)):
                lines.append(line)
                records.append(row)
            else:
                table.reject(line, "not a record", "expected named values")
        table.add(lines, dict(_columns(table, records)))


def _columns(
    table: RawTable, records: list[Mapping[Any, Any]], prefix: str = ""
) -> Iterator[tuple[str, list[Any]]]:
    """The kept columns. Some objects' fields are columns too, as in `user.id`."""
    for key in dict.fromkeys(chain.from_iterable(records)):
        name = prefix + column_name(key)
        if not prefix and _may_have_fields(name):
            values = [record.get(key) for record in records]
            if isinstance(next(filter(None, values), None), Mapping):
                objects = [each if isinstance(each, Mapping) else {} for each in values]
                if table.chooser.role_of(name) not in ("user", "game"):
                    objects = [_usual_fields(name, each) for each in objects]
                if any(objects):
                    yield from _columns(table, objects, f"{name}.")
                    continue
        if table.keeps(name):
            yield name, [record.get(key) for record in records]


@lru_cache(4096)
def _may_have_fields(name: str) -> bool:
    """Whether it starts a usual name, as "metacritic" starts "metacritic.score"."""
    # Keywords come as objects too, whose keys are the keywords.
    if usual_role(name) in KEYWORD_KINDS:
        return False
    return any(usual.startswith(plain_name(name)) for usual in ROLE_OF)


def _usual_fields(name: str, fields: Mapping[Any, Any]) -> Mapping[Any, Any]:
    return {key: fields[key] for key in fields if usual_role(f"{name}.{key}")}


def from_frame(table: RawTable, frame: pl.LazyFrame) -> None:
    schema = frame.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    may_hold_records = any(
        dtype.is_nested() and usual_role(name) in (None, "user", "game")
        for name, dtype in schema.items()
    )
    if may_hold_records and not Unnester(table.chooser).is_review(scalars):
        from_records(table, enumerate(frame.collect().iter_rows(named=True), 1))
        return
    # The first rows show which columns are worth reading for the rest.
    for first, length in ((0, SAMPLE_ROWS), (SAMPLE_ROWS, None)):
        kept = [name for name in schema if table.keeps(column_name(name))]
        rows = frame.slice(first, length).select(pl.selectors.by_name(kept)).collect()
        first_line = table.offsets[-1] + first + 1
        lines = pl.int_range(first_line, first_line + len(rows), eager=True)
        cells = {column_name(each.name): series_as_text(each) for each in rows}
        table.add_cells(pl.DataFrame({LINE: lines.cast(pl.UInt32), **cells}))
