"""The files in which a load's skipped rows are kept, so that they can be mended.

They must hold nothing of a user who has been forgotten.
"""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import polars as pl

from graphrec.api.connection import Connection
from graphrec.core.ids import fingerprint
from graphrec.results import FileSummary
from graphrec.system.atomic_files import draft_of
from graphrec.system.folders import dated_file, delete_older
from graphrec.system.text import csv_cell

FILES_KEPT = 10
# The home's copy of the forgotten users' fingerprints. A dry run has no server to ask.
FINGERPRINTS = "forgotten.txt"
# A skipped row's text is "column=value, column=value". If its cells did not fit the
# columns, it is "...: cell, cell".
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
        if not _belongs_to(row, forgotten):
            rows.append({name: _safe(value) for name, value in row.items()})
    if not rows:
        return None
    path = dated_file(connection.folder("skipped"), ".csv")
    _write(path, rows)
    delete_older(path, FILES_KEPT)
    return path


def purge_skipped(connection: Connection, fingerprints: Iterable[str]) -> None:
    """Delete the skipped rows of newly forgotten users.

    `fingerprints` are those of all users whom the store has forgotten.
    """
    forgotten = set(fingerprints)
    known = _known_fingerprints(connection.home)
    if forgotten == known:
        return
    newly_forgotten = forgotten - known
    for path in connection.home.glob("skipped/*.csv"):
        with path.open(newline="", encoding="utf-8", errors="replace") as file:
            rows = list(csv.DictReader(file))
        kept = [row for row in rows if not _belongs_to(row, newly_forgotten)]
        if not kept:
            path.unlink()
        elif len(kept) < len(rows):
            _write(path, kept)
    # A service may be unable to write to its home. Then it has no skipped rows either.
    with suppress(OSError), draft_of(connection.folder() / FINGERPRINTS) as draft:
        draft.write_text("".join(f"{each}\n" for each in forgotten), encoding="ascii")


def _known_fingerprints(home: Path) -> set[str]:
    path = home / FINGERPRINTS
    if not path.is_file():
        return set()
    return set(path.read_text(encoding="ascii", errors="replace").split())


def _belongs_to(row: dict[str, str], fingerprints: set[str]) -> bool:
    """Whether a row may be that of a user with one of these fingerprints."""
    if not fingerprints:
        return False
    ids = {row["user"]} if row.get("user") else _possible_ids(row.get("text") or "")
    # A file may hold the id 77 as 77.0, and ours put an apostrophe before some ids.
    ids |= {each.removesuffix(".0").removeprefix("'") for each in ids}
    return not fingerprints.isdisjoint(map(fingerprint, ids))


def _possible_ids(text: str) -> set[str]:
    """Every piece of a row that could be a user's id, where no column is the user's."""
    cells = text.partition(": ")[2].split(", ")
    ids = {value for _column, value in NAMED_VALUE.findall(text)}
    ids.update(cells)
    ids.update(map(", ".join, pairwise(cells)))  # An id may be "Smith, Ann".
    for whole in cells:
        ids.update(piece.strip() for piece in OTHER_SEPARATORS.split(whole))
    return ids


def _safe(value: Any) -> Any:
    return csv_cell(value) if isinstance(value, str) else value


def _write(path: Path, rows: list[dict[str, str]]) -> None:
    with draft_of(path) as draft, draft.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
