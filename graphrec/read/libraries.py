"""One player's library: games by id or title, and any hours, ratings and dates."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl

from graphrec.core.ids import as_ids
from graphrec.core.merge import merge_reviews
from graphrec.errors import InputError, file_errors
from graphrec.options import Id
from graphrec.progress import SILENT
from graphrec.read import files
from graphrec.read.column_choices import ColumnChoice
from graphrec.read.column_names import KEY, REVIEW_ROLES, usual_role
from graphrec.read.column_roles import find_roles
from graphrec.read.file_formats import encoding_of
from graphrec.read.files import Note
from graphrec.read.parsed_table import parse_table
from graphrec.read.pipeline import DEFAULTS, TableReader
from graphrec.read.raw_table import RawTable
from graphrec.read.reading import Reading
from graphrec.read.table import Table
from graphrec.read.table_roles import COLUMNS_SHOWN
from graphrec.system.text import counted

type LibrarySource = str | PathLike[str] | IO[bytes] | pl.DataFrame | Iterable[Id]

LARGEST_FILE = 50_000_000
MOST_GAMES = 100_000
NAME = "the library"
# The column that is added for the user.
OWNER = "(owner)"
NAMING_ROLES = ("game", "title")
# A header is looked for in so many lines.
TOP_LINES = 10

# The first bytes of zip and xlsx, gzip, xls and Parquet.
_BINARY = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"PAR1")
_JSON = re.compile(r'\s*(\{\s*["\'}]|\[\s*[\[{"\]\d])')
_SEPARATOR = re.compile(r"[,;\t|]")
_ENDS_IN_A_NUMBER = re.compile(r".+[,;\t|]\s*\d{1,5}(\.\d+)?")
_LIST_OF_IDS = re.compile(r"\d+([,; ]+\d+)+")
_OPINION = re.compile(r"time|hour|min|rat(ed|ing)|score", re.IGNORECASE)
# The reader's advice is of options that only `load` has.
_ADVICE = re.compile(r"(?:, or add|(?<=\.)\s[^.\n]*?) --(?:column|scale|dates|enc).*")


class Owned(NamedTuple):
    """A game of a library. A bare name may be an id or a title, and so is both."""

    id: str | None
    title: str | None
    # The rating on 0..1.
    liked: float | None = None
    hours: float | None = None


def read_library(source: LibrarySource, note: Note) -> list[Owned]:
    """Each game once, the oldest first, as a load orders one user's reviews."""
    try:
        owned = _read(source, note)
    except InputError as error:
        message = _ADVICE.sub("", str(error))
        raise InputError(message.removesuffix(".") + ".") from error
    if not owned:
        raise InputError(
            "The library has no games. "
            "Steam's file is empty if the profile's game details are private."
        )
    if len(owned) > MOST_GAMES:
        raise InputError(f"A library can have at most {MOST_GAMES:,} games.")
    return owned


def _read(source: LibrarySource, note: Note) -> list[Owned]:
    reader = TableReader(choices=[])
    if isinstance(source, pl.DataFrame):
        return _from_tables(reader.read_sources([source]), note)
    if isinstance(source, str | PathLike):
        name = files.name_of(Path(source))
        with file_errors(), files.opened(Path(source)) as file:
            file.seek(0)
            data = file.read(LARGEST_FILE + 1)
    elif hasattr(source, "read"):
        name = NAME
        data = source.read(LARGEST_FILE + 1)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        return _from_names(as_ids("library", source))
    else:
        data = None
    if not isinstance(data, bytes):
        raise InputError(
            "library takes a path, a binary file, a frame, or a list of titles and ids."
        )
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name} has over {LARGEST_FILE:,} bytes, which is the limit.")

    if (names := _bare_names(name, data)) is not None:
        return _from_names(names)
    return _from_tables(reader.read_files(name, [(name, io.BytesIO(data))]), note)


def _from_names(names: Iterable[str]) -> list[Owned]:
    distinct = dict.fromkeys(name.strip() for name in names)
    return [Owned(name, name) for name in distinct if name]


def _bare_names(file: str, data: bytes) -> list[str] | None:
    """The names in a file that has nothing else, or None for a table.

    As CSV, such a list would lose the titles that have commas.
    """
    if not data or data.startswith(_BINARY):
        return None
    text = data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
    if "\0" in text:
        return None
    if _JSON.match(text):
        # It may be a list of records, or too deep for `json`.
        with suppress(ValueError, RecursionError, InputError):
            if isinstance(value := json.loads(text), list) or not value:
                return as_ids("library", value)
        return None

    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if any(map(_is_header, lines[:TOP_LINES])):
        return None
    if len(lines) == 1 and _LIST_OF_IDS.fullmatch(lines[0]):
        return re.findall(r"\d+", lines[0])
    if len(lines) > 1 and all(map(_ENDS_IN_A_NUMBER.fullmatch, lines)):
        raise InputError(
            f"{file} does not say what its numbers are. "
            "Give it a first line such as title,hours or game,rating."
        )
    names = [_unquoted(line) for line in lines]
    return names[1:] if names and usual_role(names[0]) in NAMING_ROLES else names


def _is_header(line: str) -> bool:
    roles = [usual_role(cell) for cell in _SEPARATOR.split(line)]
    return len(roles) > 1 and any(role in NAMING_ROLES for role in roles)


def _unquoted(line: str) -> str:
    is_quoted = len(line) < csv.field_size_limit() and line[0] == line[-1] == '"'
    return next(csv.reader([line]))[0] if is_quoted else line


def _from_tables(raw: Sequence[RawTable], note: Note) -> list[Owned]:
    """Read the largest table as the reviews of one user."""
    for each in raw:
        if each.broken and not each.header:
            raise InputError(each.first_broken)
    filled = [each for each in raw if each.header and len(each.cells)]
    if not filled:
        return []
    tables = [find_roles(each, None, SILENT.note) for each in filled]
    table = max(tables, key=lambda each: (bool(each.game), len(each.cells)))
    if not table.game and len(table.raw.header) == 1:
        (column,) = table.raw.header
        # In a file, what looked like a header may be the first name.
        is_name = table.raw.layout is None and table.raw.format != "data frame"
        return _from_names([column] * is_name + list(table.column(column).drop_nulls()))
    table = _as_one_users(table)
    unread = [column for column in table.unused if _OPINION.search(column)]
    if unread and not table.has_opinions:
        note(
            f"{unread[0]} was not read. To count it, call it hours, minutes or rating."
        )

    settled = Reading((parse_table(table, DEFAULTS),), (), ()).settle()
    if skipped := len(settled.skipped):
        line, reason = settled.skipped.select("line", "reason").row(0)
        note(f"Skipped {counted(skipped, 'row')}, the first at line {line} ({reason}).")
    titles = dict(settled.dataset.games.select("id", "title").iter_rows())
    reviews = merge_reviews(settled.dataset.reviews).select("game", "liked", "hours")
    has_ids = "game" in table.roles
    return [
        Owned(game if has_ids else None, titles.get(game), liked, hours)
        for game, liked, hours in reviews.iter_rows()
    ]


def _as_one_users(table: Table) -> Table:
    """The table with a user added, so that its columns are read as those of reviews."""
    raw = table.raw
    if not table.game:
        raise InputError(
            f"{raw.name}: no column is known to hold games. "
            f"Found: {', '.join(raw.header[:COLUMNS_SHOWN])}. Call it title or game."
        )
    users = table.roles.get("user") or ([KEY] if KEY in table.unused else [])
    if users and (count := table.column(users[0]).drop_nulls().n_unique()) > 1:
        raise InputError(
            f"{raw.name} has the games of {count:,} users, and a library is one "
            "player's. To store them all, use `graphrec load`."
        )
    # Beside a user, a column such as "name" would be taken for the user's.
    chosen = {
        role: table.roles[role][0] for role in NAMING_ROLES if role in table.roles
    }
    chosen["user"] = OWNER
    raw.chooser.choices = [ColumnChoice("", "", *choice) for choice in chosen.items()]
    raw.header.append(OWNER)
    raw.cells = table.cells.with_columns(pl.lit("you").alias(OWNER))

    table = find_roles(raw, None, SILENT.note)
    kept = (*REVIEW_ROLES, *NAMING_ROLES)
    table.roles = {role: table.roles[role] for role in kept if role in table.roles}
    return table
