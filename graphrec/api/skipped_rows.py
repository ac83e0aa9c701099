"""The home's files of skipped rows, which hold nothing of forgotten users."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import polars as pl

from graphrec.api.connection import Connection
from graphrec.core.ids import fingerprint
from graphrec.results import FileSummary
from graphrec.system.atomic_files import draft_of
from graphrec.system.folders import dated_file, delete_older
from graphrec.system.text import cell

FILES_KEPT = 10
# The home's copy of the store's fingerprints, for a dry run, which has no server to ask.
FINGERPRINTS = "forgotten.txt"
# A skipped row's text is "column=value, column=value" or, if its cells do not fit the columns, "...: cell, cell".
NAMED_VALUE = re.compile(r"(?:^|, )([^=,]*)=(.*?)(?=, [^=,]*=|$)")
OTHER_SEPARATORS = re.compile(r"[,;|\t]|\\t")


def keep_skipped(
    connection: Connection, skipped: pl.DataFrame, files: Iterable[FileSummary]
) -> Path | None:
    """Write a load's skipped rows to a new file, if there are any."""
    user_columns = {file.name: file.columns.get("user") for file in files}
    forgotten = _known_fingerprints(connection.home)
    rows = []
    for row in skipped.iter_rows(named=True):
        values = dict(NAMED_VALUE.findall(row["text"] or ""))
        row["user"] = values.get(user_columns.get(row["file"])) or values.get("user")
        if not _is_of(row, forgotten):
            rows.append(
                {
                    name: cell(value) if isinstance(value, str) else value
                    for name, value in row.items()
                }
            )
    if not rows:
        return None
    path = dated_file(connection.folder("skipped"), ".csv")
    _write(path, rows)
    delete_older(path, FILES_KEPT)
    return path


def purge_skipped(connection: Connection, fingerprints: Iterable[str]) -> None:
    """Given all of the store's fingerprints, take the rows of the newly forgotten out of the files."""
    forgotten, known = set(fingerprints), _known_fingerprints(connection.home)
    if forgotten == known:
        return
    for path in connection.home.glob("skipped/*.csv"):
        with path.open(newline="", encoding="utf-8", errors="replace") as file:
            rows = list(csv.DictReader(file))
        newly = forgotten - known
        kept = [row for row in rows if not _is_of(row, newly)]
        if not kept:
            path.unlink()
        elif len(kept) < len(rows):
            _write(path, kept)
    # A service may have no home that it can write to, and then it keeps no skipped rows either.
    with suppress(OSError), draft_of(connection.folder() / FINGERPRINTS) as draft:
        draft.write_text("".join(f"{each}\n" for each in forgotten), encoding="ascii")


def _known_fingerprints(home: Path) -> set[str]:
    path = home / FINGERPRINTS
    return (
        set(path.read_text(encoding="ascii", errors="replace").split())
        if path.is_file()
        else set()
    )


def _is_of(row: dict[str, str], forgotten: set[str]) -> bool:
    """A row whose user could not be told is taken to be of anyone whom it names."""
    if not forgotten:
        return False
    if row.get("user"):
        names = {row["user"]}
    else:
        text = row.get("text") or ""
        cells = text.partition(": ")[2].split(", ")
        names = {value for _, value in NAMED_VALUE.findall(text)}
        names.update(
            cells, map(", ".join, pairwise(cells))
        )  # An id may be "Smith, Ann".
        names.update(
            part.strip() for whole in cells for part in OTHER_SEPARATORS.split(whole)
        )
    # A file may hold the id 77 as 77.0, and our own files put an apostrophe before what looks like a formula.
    names |= {name.removesuffix(".0").removeprefix("'") for name in names}
    return not forgotten.isdisjoint(map(fingerprint, names))


def _write(path: Path, rows: list[dict[str, str]]) -> None:
    with draft_of(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
