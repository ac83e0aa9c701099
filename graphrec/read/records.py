"""Named values to a table: JSON, JSON Lines, Python literals, query rows and data frames."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import msgspec
import polars as pl

from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.column_names import ROLE_OF, ColumnChooser, plain_name
from graphrec.read.raw_table import RawTable, as_text, batches, series_as_text, text

ASIDES = re.compile(r"\A(?:\s*(?://|```).*)*\s*")
_decode = msgspec.json.Decoder().decode


def is_json(head: str) -> bool:
    return bool(re.match(r"\{\s*(u?[\"'}]|$)|\[\s*[\[{\]]", ASIDES.sub("", head)))


def is_json_lines(head: str) -> bool:
    """A single document has no second object at the left margin, unless it has opened a list first."""
    return bool(
        re.match(
            r"\{.*[^\[\s]\s*\n(?s:.*?)^\{|\{.*\}\s*\n\s*[^\s\]}]",
            ASIDES.sub("", head),
            re.MULTILINE,
        )
    )


def parsed(line: str) -> Any:
    """The value of JSON, of JSON with NaN as Python writes it, or of a Python literal as older sets hold."""
    try:
        return json.loads(line)
    except ValueError as error:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(
                    line.strip() if len(line) <= limits.LITERAL_LINE else ""
                )
        except (ValueError, SyntaxError, TypeError, MemoryError):
            raise error from None


def from_json_lines(chooser: ColumnChooser, lines: Iterable[str]) -> RawTable:
    table = RawTable(chooser, "JSON Lines")
    return from_records(table, _decoded(table, lines))


def _decoded(table: RawTable, lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            yield number, _decode(line)
        except msgspec.DecodeError:
            if ASIDES.fullmatch(line):
                continue
            try:
                yield number, parsed(line.rstrip().removesuffix(","))
            except ValueError as error:
                table.reject(number, "not JSON", str(error).replace("line 1 ", ""))


def from_json(chooser: ColumnChooser, document: str) -> Iterator[RawTable]:
    """A list of records, one record, or an object that holds such lists. A record's number serves as its line."""
    try:
        value = parsed(
            ASIDES.sub(lambda aside: "\n" * aside[0].count("\n"), document).rstrip(
                "`\n "
            )
        )
    except ValueError as error:
        raise InputError(
            f"{chooser.table} is not valid JSON, or is cut short: {error}"
        ) from error
    lists = {
        key: rows
        for key, rows in (value.items() if isinstance(value, dict) else ())
        if isinstance(rows, list)
        and rows
        and isinstance(rows[0], dict)
        and chooser.score(map(str, rows[0])) > 1
    }
    for key, rows in lists.items():
        yield from_records(RawTable(chooser.within(key), "JSON"), enumerate(rows, 1))
    if not lists:
        yield from_records(
            RawTable(chooser, "JSON"),
            enumerate(value if isinstance(value, list) else [value], 1),
        )


def from_records(table: RawTable, records: Iterable[tuple[int, Any]]) -> RawTable:
    # Small batches are freed before the garbage collector starts to revisit them.
    for batch in batches(records, 500):
        kept = [
            pair
            for pair in batch
            if isinstance(pair[1], dict | Mapping) or _reject(table, pair[0])
        ]
        rows = [row for _, row in kept]
        table.add([line for line, _ in kept], dict(_columns(table, rows)))
    return table


def _reject(table: RawTable, line: int) -> bool:
    table.reject(line, "not a record", "expected an object with named values")
    return False


def _columns(
    table: RawTable, rows: list[Mapping[Any, Any]], prefix: str = ""
) -> Iterator[tuple[str, pl.Series]]:
    """The wanted columns. The values of a user's or game's own object are columns too, as in `user.id`."""
    for key in dict.fromkeys(chain.from_iterable(rows)):
        name = prefix + (text(key) or "").strip()
        if (
            not prefix
            and ROLE_OF.get(plain_name(name)) in ("user", "game")
            and isinstance(rows[0].get(key), Mapping)
        ):
            inner: list[Mapping[Any, Any]] = [
                row[key] if isinstance(row.get(key), Mapping) else {} for row in rows
            ]
            yield from _columns(table, inner, f"{name}.")
        elif table.chooser.wants(name, table.position(name)):
            yield name, as_text([row.get(key) for row in rows])


def from_frame(table: RawTable, frame: pl.LazyFrame) -> RawTable:
    names = {name.strip(): name for name in frame.collect_schema()}
    wanted = {
        short: name
        for short, name in names.items()
        if table.chooser.wants(short, table.position(short))
    }
    cells = frame.select(wanted.values()).collect()
    table.add(
        range(1, len(cells) + 1),
        {short: series_as_text(cells[name]) for short, name in wanted.items()},
    )
    return table
