"""Named values to a table: JSON, JSON Lines, Python literals, rows and data frames."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

import msgspec
import polars as pl

from graphrec.core.dataset import KEYWORD_KINDS
from graphrec.read.column_names import ROLE_OF, plain_name, usual_role
from graphrec.read.json_text import PREAMBLE, parsed
from graphrec.read.nested_json import Unnester
from graphrec.read.raw_table import (
    SAMPLE_ROWS,
    Broken,
    Destination,
    RawTable,
    column_name,
)

# Small batches are freed before the garbage collector starts to revisit them.
BATCH = 500
# A line's number, and its value.
Numbered = tuple[int, Any]
NO_RECORD = Broken("not a record", "expected named values")
_decode = msgspec.json.Decoder().decode


def decoded(lines: Iterable[str]) -> Iterator[Numbered]:
    """The values of JSON Lines."""
    for number, line in enumerate(lines, 1):
        try:
            yield number, _decode(line)
        except msgspec.DecodeError:
            try:
                if not PREAMBLE.fullmatch(line):
                    yield number, parsed(line.rstrip().removesuffix(","))
            except ValueError as error:
                yield number, Broken("not JSON", str(error).replace("line 1 ", ""))


def from_records(
    into: Destination, format: str, records: Iterator[Numbered], part: str = ""
) -> RawTable:
    unnester = Unnester(into.chooser(part))

    def unnested(batch: list[Numbered]) -> list[Numbered]:
        if unnester.are_rows([value for _, value in batch], {}):
            return batch
        return [(line, row) for line, each in batch for row in unnester.rows(each, {})]

    return _write(
        into, format, part, chain.from_iterable(map(unnested, _batches(records)))
    )


def from_document(into: Destination, document: Any) -> None:
    """Read one JSON value, in which a record's number serves as its line."""
    for part, rows in Unnester(into.chooser()).tables(document).items():
        _write(into, "JSON", part, enumerate(rows, 1))


def _batches(rows: Iterator[Numbered]) -> Iterator[list[Numbered]]:
    return iter(lambda: list(islice(rows, BATCH)), [])


def _write(
    into: Destination, format: str, part: str, rows: Iterator[Numbered]
) -> RawTable:
    batches = _batches(rows)
    top = next(batches, [])
    # Files share a table if their rows agree on naming a user, and anything at all.
    first = next((row for _, row in top if isinstance(row, dict)), {})
    subjects = Unnester(into.chooser(part)).subjects(first)
    table = into.table(format, part, shape=("user" in subjects, bool(subjects)))
    for batch in chain([top], batches):
        _add_rows(table, batch)
    return table


def _add_rows(table: RawTable, rows: list[Numbered]) -> None:
    lines, records = [], []
    for line, row in rows:
        if isinstance(row, (dict, Mapping)):
            lines.append(line)
            records.append(row)
        else:
            table.reject(line, row if isinstance(row, Broken) else NO_RECORD)
    columns: dict[str, list[Any]] = {}
    for key in dict.fromkeys(chain.from_iterable(records)):
        name = column_name(key)
        if _may_have_fields(name) and (fields := _fields(table, key, records)):
            columns |= {path: fields[path] for path in filter(table.keeps, fields)}
        elif table.keeps(name):
            columns[name] = [record.get(key) for record in records]
    table.add(lines, columns)


@lru_cache(4096)
def _may_have_fields(name: str) -> bool:
    """Whether it starts a usual name, as "metacritic" starts "metacritic.score"."""
    # Keywords come as objects too, whose keys are the keywords.
    if usual_role(name) in KEYWORD_KINDS:
        return False
    return any(usual.startswith(plain_name(name)) for usual in ROLE_OF)


def _fields(table: RawTable, key: Any, records: list[Any]) -> dict[str, list[Any]]:
    """The columns, such as `user.id`, that the objects under a key give."""
    if not isinstance(next((r[key] for r in records if r.get(key)), None), dict):
        return {}
    unwrapped = Unnester(table.chooser).unwrapped
    objects = [unwrapped(r[key]) if type(r.get(key)) is dict else {} for r in records]
    is_subject = table.chooser.role_of(column_name(key)) in ("user", "game")
    columns = {}
    for field in dict.fromkeys(chain.from_iterable(objects)):
        path = f"{column_name(key)}.{column_name(field)}"
        if is_subject or usual_role(path):
            columns[path] = [each.get(field) for each in objects]
    return columns


def from_frame(into: Destination, format: str, frame: pl.LazyFrame) -> None:
    schema = frame.collect_schema()
    scalars = [name for name, dtype in schema.items() if not dtype.is_nested()]
    may_hold_records = any(
        dtype.is_nested() and usual_role(name) in (None, "user", "game")
        for name, dtype in schema.items()
    )
    if may_hold_records and not Unnester(into.chooser()).is_review(scalars):
        from_records(into, format, enumerate(frame.collect().iter_rows(named=True), 1))
        return
    table = into.table(format, shape=tuple(schema))
    # The first rows show which columns are worth reading for the rest.
    for first, length in ((0, SAMPLE_ROWS), (SAMPLE_ROWS, None)):
        kept = [name for name in schema if table.keeps(column_name(name))]
        rows = frame.slice(first, length).select(pl.selectors.by_name(kept)).collect()
        table.add_frame(rows, first + 1)
