"""The one way in: sources to bytes, bytes to tables, tables to reviews and games."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl
from python_calamine import CalamineError

from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.progress import SILENT, Progress
from graphrec.read import file_formats, files, records
from graphrec.read.column_names import ColumnChoice, ColumnChooser, covers
from graphrec.read.parsed_table import parse_table
from graphrec.read.rating_scales import ScaleChoice
from graphrec.read.raw_table import RawTable
from graphrec.read.reading import Reading


@dataclass(frozen=True)
class Rows:
    """Rows from a program, of text, numbers, booleans, dates, lists and None."""

    name: str
    rows: Iterable[Mapping[str, Any]]


Source: TypeAlias = str | Path | pl.DataFrame | Rows
DEFAULTS = ReadOptions()
DAMAGE = (
    EOFError,
    zlib.error,
    zipfile.BadZipFile,
    CalamineError,
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
)


def read(
    sources: Iterable[Source] | Source,
    options: ReadOptions = DEFAULTS,
    progress: Progress = SILENT,
) -> Reading:
    """Read and check files, folders, "-" for standard input, frames and rows. Memory grows only with what is kept."""
    _check_encoding(options.get("encoding"))
    choices = [ColumnChoice.parse(typed) for typed in options.get("columns", ())]
    scale = options.get("scale") or ()
    typed_scales = [scale] if isinstance(scale, str) else scale
    scales = tuple(ScaleChoice.parse(typed) for typed in typed_scales)
    notes: list[str] = []
    parsed = []
    for source in (
        [sources] if isinstance(sources, str | Path | pl.DataFrame | Rows) else sources
    ):
        for table in _tables(source, choices, options, progress, notes.append):
            with _explained(table.name):
                parsed.append(parse_table(table, options, notes.append))
    for choice in choices:
        if not choice.used:
            found = "; ".join(
                f"{each.name} has {', '.join(each.header)}" for each in parsed
            )
            raise InputError(
                f"--column {choice.typed} matches no column of any file. {found}"
            )
    for file, chosen in scales:
        if not any(covers(file, each.name) for each in parsed):
            names = ", ".join(each.name for each in parsed)
            raise InputError(
                f"--scale {file}:{chosen} matches no file. The files are {names}"
            )
    return Reading(tuple(parsed), scales, tuple(notes))


def _check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise InputError(
            f"--encoding {encoding}: no such encoding. Try utf-8, utf-16 or windows-1252."
        ) from error


def _tables(
    source: Source,
    choices: list[ColumnChoice],
    options: ReadOptions,
    progress: Progress,
    note: files.Note,
) -> Iterator[RawTable]:
    if isinstance(source, pl.DataFrame):
        yield records.from_frame(
            RawTable(ColumnChooser("data frame", choices), "data frame"), source.lazy()
        )
    elif isinstance(source, Rows):
        table = records.from_records(
            RawTable(ColumnChooser(source.name, choices), "rows"),
            enumerate(source.rows, 1),
        )
        yield from _with_data(source.name, [table], note)
    else:
        with _explained(str(source)):
            paths = files.listed(Path(source), note)
        found = (
            table
            for path in paths
            for table in file_tables(path, choices, options, progress, note)
        )
        yield from _with_data(str(source), found, note)


def file_tables(
    path: Path,
    choices: list[ColumnChoice],
    options: ReadOptions,
    progress: Progress,
    note: files.Note,
) -> Iterator[RawTable]:
    name = "stdin" if str(path) == "-" else str(path).encode(errors="replace").decode()
    with (
        _explained(name),
        files.opened(path) as file,
        progress.step(
            f"Reading {Path(name).name}", file.seek(0, io.SEEK_END)
        ) as advance,
    ):
        for member, stream in files.unpacked(name, file, advance, note):
            for table in file_formats.tables(
                ColumnChooser(member, choices), stream, options.get("encoding"), note
            ):
                table.optional |= member.lower().endswith(".txt")
                yield table


def _with_data(
    source: str, tables: Iterable[RawTable], note: files.Note
) -> Iterator[RawTable]:
    """Pass over parsed and text files that hold notes, unless the source has nothing else."""
    passed, found = [], False
    for table in tables:
        if (
            table.optional
            and not table.layout
            and table.chooser.score(table.header) < 2
            and not _named(table)
        ):
            passed.append(table)
        else:
            found = True
            yield _filled(table)
    if found:
        for table in passed:
            note(
                f"{table.name}: passed over, as it has no columns of reviews or games."
            )
    elif passed:
        yield _filled(max(passed, key=lambda table: len(table.header)))
    else:
        raise InputError(f"{source} holds no table.")


def _named(table: RawTable) -> bool:
    return any(choice.file for choice in table.chooser.mine)


def _filled(table: RawTable) -> RawTable:
    if table.header:
        return table
    for line, reason, text in table.broken:
        raise InputError(
            f"{table.name}, line {line}: {reason} ({text}). No row could be read."
        )
    raise InputError(f"{table.name} is empty: it has no header and no rows.")


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn each way in which a library gives up on a file into a message."""
    try:
        yield
    except RecursionError as error:
        raise InputError(
            f"{name}: values are nested too deeply. The limit is several hundred levels."
        ) from error
    except DAMAGE as error:
        raise InputError(
            f"{name} is damaged or cut short ({error}). Download or export it again."
        ) from error
    # zipfile raises RuntimeError for a password, and for a method of compression that it lacks.
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(
            f"Cannot read {name}: {getattr(error, 'strerror', None) or error}."
        ) from error
