"""The one way in. A load takes these steps:

files.py, file_formats.py   paths to bytes, and bytes to a `RawTable` of text
column_roles.py             the role of each column of a table
table_roles.py              which tables are reviews, and which games
parsed_table.py             text to values, and the rows to skip
reading.py                  all tables to one `Dataset` that fits the store
"""

import io
import zipfile
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import polars as pl
from python_calamine import CalamineError

from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.progress import SILENT, Progress
from graphrec.read import file_formats, files, limits, records
from graphrec.read.column_choices import ColumnChoice, covers
from graphrec.read.file_series import series_names
from graphrec.read.parsed_table import parse_table
from graphrec.read.rating_scales import ScaleChoice
from graphrec.read.raw_table import Destination, RawTable
from graphrec.read.reading import Reading
from graphrec.read.table_roles import assign_roles
from graphrec.system.text import counted


@dataclass(frozen=True)
class Rows:
    """Rows from a program, of text, numbers, booleans, dates, lists and None."""

    name: str
    rows: Iterable[Mapping[str, Any]]


type Source = str | Path | pl.DataFrame | Rows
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
    """Read and check files, folders, "-" for standard input, frames and rows."""
    if isinstance(sources, str | Path | pl.DataFrame | Rows):
        sources = [sources]
    choices = [ColumnChoice.parse(typed) for typed in options.get("columns", ())]
    typed_scales = options.get("scale") or ()
    if isinstance(typed_scales, str):
        typed_scales = [typed_scales]
    scales = tuple(map(ScaleChoice.parse, typed_scales))

    reader = TableReader(choices, scales, options.get("encoding"), progress)
    raw = reader.read_sources(sources)
    _check_options_apply(raw, choices, scales)
    with progress.step("Recognising columns"):
        with_roles = assign_roles(raw, options.get("dates"), reader.notes.append)
    tables = []
    cells = sum(len(table.cells) * len(table.roles) for table in with_roles)
    with progress.step("Checking values", cells) as advance:
        for table in with_roles:
            with _explained(table.raw.name):
                tables.append(parse_table(table, options, advance))
    return Reading(tuple(tables), scales, tuple(dict.fromkeys(reader.notes)))


def _check_options_apply(
    tables: Sequence[RawTable],
    choices: Sequence[ColumnChoice],
    scales: Sequence[ScaleChoice],
) -> None:
    used = [choice for t in tables for choice, _ in t.chooser.matches(t.header)]
    for choice in choices:
        if choice not in used:
            found = "; ".join(f"{t.name} has {', '.join(t.header)}" for t in tables)
            raise InputError(
                f"--column {choice.typed} matches no column of any file. {found}"
            )
    for file, scale in scales:
        if not any(covers(file, table.name) for table in tables):
            names = ", ".join(table.name for table in tables)
            raise InputError(
                f"--scale {file}:{scale} matches no file. The files are {names}"
            )


class TableReader:
    """Reads sources into raw tables, and gathers `notes` for the user."""

    def __init__(
        self,
        choices: Sequence[ColumnChoice],
        scales: Sequence[ScaleChoice] = (),
        encoding: str | None = None,
        progress: Progress = SILENT,
    ) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise InputError(
                f"--encoding {encoding}: no such encoding. "
                "Try utf-8, utf-16 or windows-1252."
            ) from error
        self.choices = choices
        self.encoding = encoding
        self.progress = progress
        self.notes: list[str] = []
        self._named_files = [each.file for each in choices if each.file]
        self._named_files += [each.file for each in scales if each.file]

    def read_sources(self, sources: Iterable[Source]) -> list[RawTable]:
        tables = []
        # A shell may have spelled out a series as thousands of paths.
        for are_files, run in groupby(sources, key=_is_file):
            if are_files:
                for series, paths in _by_series([Path(str(each)) for each in run]):
                    tables += self._with_data(series, self.read_series(series, paths))
            else:
                tables += [table for each in run for table in self._read_other(each)]
        return tables

    def _read_other(self, source: Source) -> list[RawTable]:
        if isinstance(source, str | Path):
            with _explained(str(source)):
                groups = _by_series(files.listed(Path(source), self.notes.append))
            tables = [table for group in groups for table in self.read_series(*group)]
            return self._with_data(str(source), tables)
        name = source.name if isinstance(source, Rows) else "data frame"
        into = Destination(name, name, self.choices, {})
        if isinstance(source, Rows):
            records.from_records(into, "rows", enumerate(source.rows, 1))
        else:
            records.from_frame(into, name, source.lazy())
        return self._with_data(name, list(into.tables.values()))

    def read_series(self, series: str, paths: Sequence[Path]) -> list[RawTable]:
        """The tables of one file or archive, or of many like files."""
        size = sum(path.stat().st_size for path in paths if path.is_file()) or None
        opened = ((files.name_of(path), files.opened(path)) for path in paths)
        with self.progress.step(f"Reading {Path(series).name}", size) as advance:
            return self.read_files(series, opened, advance)

    def read_files(
        self,
        series: str,
        opened: Iterable[tuple[str, AbstractContextManager[IO[bytes]]]],
        advance: Callable[[int], None] = lambda _: None,
    ) -> list[RawTable]:
        tables: dict[Hashable, RawTable] = {}
        failures = []
        count = 0
        note = self.notes.append
        for name, opening in opened:
            with _explained(name), opening as file:
                for member in files.unpacked(name, series, file, advance, note):
                    count += 1
                    own = self._series_of(member)
                    into = Destination(member.name, own, self.choices, tables)
                    try:
                        file_formats.read(into, member.stream, self.encoding, note)
                    except file_formats.BadDocumentError as error:
                        if own == member.name:
                            raise
                        failures.append(error)
        if len(failures) > limits.MALFORMED_SHARE * count:
            raise failures[0]
        if failures:
            note(f"Passed over {counted(len(failures), 'broken file')}: {failures[0]}")
        return list(tables.values())

    def _series_of(self, member: files.Member) -> str:
        """A file that an option singles out is read apart from its series."""
        is_apart = any(
            covers(file, member.name) and not covers(file, member.series)
            for file in self._named_files
        )
        return member.name if is_apart else member.series

    def _with_data(self, source: str, tables: list[RawTable]) -> list[RawTable]:
        """Pass over the tables that hold notes, unless the source has nothing else."""
        if not tables:
            raise InputError(f"{source} holds no table.")
        kept = [table for table in tables if not _holds_notes(table)]
        kept = kept or [max(tables, key=lambda table: len(table.header))]
        for table in tables:
            if table not in kept:
                what = f"{table.name}: passed over, as it has"
                if others := len(table.files) - 1:
                    what = f"{table.files[0]} and {others:,} more: passed over, with"
                self.notes.append(f"{what} no columns of reviews or games.")
            elif not table.header and table.broken:
                raise InputError(f"{table.first_broken} No row could be read.")
            elif not table.header:
                raise InputError(
                    f"{table.name} is empty: it has no header and no rows."
                )
        return kept


def _is_file(source: Source) -> bool:
    return isinstance(source, str | Path) and not Path(source).is_dir()


def _by_series(paths: Sequence[Path]) -> list[tuple[str, list[Path]]]:
    groups: dict[str, list[Path]] = {}
    names = series_names([files.name_of(path) for path in paths])
    for series, path in zip(names, paths, strict=True):
        groups.setdefault(series, []).append(path)
    return list(groups.items())


def _holds_notes(table: RawTable) -> bool:
    """Whether it is a sheet or a text with no data, or an API's answer with none."""
    is_named = any(choice.file for choice in table.chooser.choices)
    if is_named or table.layout or table.chooser.score(table.header) > 1:
        return False
    file = table.files[0].lower()
    is_answer = file.endswith(".json") or table.in_series
    has_no_rows = len(table.cells) <= len(table.files)
    return table.may_be_notes or file.endswith(".txt") or (is_answer and has_no_rows)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn each way in which a library gives up on a file into a message."""
    try:
        yield
    except RecursionError as error:
        raise InputError(
            f"{name}: values are nested too deeply. The limit is a few hundred levels."
        ) from error
    except DAMAGE as error:
        raise InputError(
            f"{name} is damaged or cut short ({error}). Download or export it again."
        ) from error
    # zipfile raises RuntimeError for a password, and for a compression that it lacks.
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {name}: {cause}.") from error
