"""What each table of a load is, seen beside the others: reviews, games or neither."""

import re
from collections.abc import Sequence

import polars as pl

from graphrec.errors import InputError
from graphrec.read import column_values as values
from graphrec.read import file_series, layouts, role_hints
from graphrec.read.cell_rows import TOP_ROWS
from graphrec.read.column_choices import ColumnChoice, ColumnChooser
from graphrec.read.column_names import (
    KEY,
    REVIEW_ROLES,
    plain_name,
    usual_role,
    usual_roles,
)
from graphrec.read.column_roles import TableRoles
from graphrec.read.files import Note
from graphrec.read.numbers import as_ids
from graphrec.read.raw_table import LINE, RawTable

USERS_FILE = re.compile(r"(?i)(.*[_ -])?(users?|customers|players|members)(_export)?")
# A table of users may have these as well as a catalogue.
NAMES_OF_ANYTHING = {"id", "name", "url", "image", "tags"}
COLUMNS_SHOWN = 30
LEAST_SPARSE_COLUMNS = 2


def assign_roles(
    raw: Sequence[RawTable], date_order: str | None, note: Note
) -> list[TableRoles]:
    """The tables that hold reviews or games. Any other is passed over, or refused."""
    _spare_all_but_logs(raw)
    for each in raw:
        each.chooser.has_company = len(raw) > 1
    tables = [TableRoles(each, date_order, note) for each in raw]
    logs = [table for table in tables if "user" in table.roles and table.game]
    others = [table for table in tables if table not in logs]
    games = _ids(logs if others else [], "game")
    passed = []
    for table in others:
        if len(tables) > 1 and _lists_users(table, logs, games):
            table.note("passed over, as it lists users and no games.")
            passed.append(table)
            continue
        if "user" not in table.roles:
            _find_reviewed_ids(table, games)
        if table.game and not table.lacks_user:
            _make_catalogue(table)
        elif logs and _is_lookup(table):
            hint = role_hints.guess_missing(table, games) if table.game else ""
            advice = f" If it holds reviews, add {hint}" if hint else ""
            table.note(f"passed over, as {_problem(table)}.{advice}")
            passed.append(table)
        else:
            raise _refusal(table, tables)
    if passed and len(passed) == len(tables):
        raise _refusal(tables[0], tables)
    usable = [table for table in tables if table not in passed]
    for table in usable:
        role_hints.point_out_unused(table)
    return usable


def _spare_all_but_logs(tables: Sequence[RawTable]) -> None:
    """Keep a choice that is plainly meant for the reviews off the other tables.

    That is one with no FILE, which names the user or goes by position.
    """
    spared = [each for each in tables if each.chooser.choices and _is_no_log(each)]
    for table in spared if len(spared) < len(tables) else ():
        table.chooser.choices = [
            choice
            for choice in table.chooser.choices
            if choice.file or not (choice.role == "user" or choice.column.isdigit())
        ]


def _is_no_log(table: RawTable) -> bool:
    """Whether it has one row for each user, or for each game that it describes."""
    roles = table.layout or usual_roles(table.header)
    if _is_named_for_users(table):
        key = roles.get("user", table.header)[0]
    elif roles.keys() & {"user", "hours", "minutes"}:
        return False
    elif roles.keys() - {*REVIEW_ROLES, "game"}:
        key = roles.get("game", roles.get("title", table.header))[0]
    else:
        return False
    return key in table.cells and values.are_distinct(table.cells[key])


def _is_named_for_users(table: RawTable) -> bool:
    return bool(USERS_FILE.fullmatch(file_series.stem(table.name)))


def _ids(tables: Sequence[TableRoles], role: str) -> pl.Series:
    columns = [t.column(t.roles[role][0]) for t in tables if role in t.roles]
    ids = [as_ids(column.drop_nulls().unique()).alias("id") for column in columns]
    return pl.concat([pl.Series("id", dtype=pl.String), *ids]).unique()


def _share_held(cells: pl.Series, ids: pl.Series) -> float:
    """The share of the ids that the column holds."""
    return float(ids.is_in(as_ids(cells).implode()).sum() / max(1, len(ids)))


def _lists_users(
    table: TableRoles, logs: Sequence[TableRoles], games: pl.Series
) -> bool:
    """Whether it has a row for each user, and nothing that names a game."""
    is_named_so = _is_named_for_users(table.raw)
    key = table.roles.get("user", [table.game or table.raw.header[0]])[0]
    if table.game in table.chosen or key not in table.cells:
        return False
    if not values.are_distinct(table.column(key)):
        return False
    if "user" in table.roles:
        is_telling = len(table.cells) > 1 and "rating" not in table.roles
        return is_named_so or (is_telling and bool(logs))
    # Its "id" and "name" would pass for a game's.
    names = {
        plain_name(column)
        for role in table.roles.keys() - REVIEW_ROLES
        for column in table.roles[role]
    }
    if not names <= NAMES_OF_ANYTHING:
        return False
    if is_named_so or _share_held(table.column(key), games) > 0.5:
        return is_named_so
    return _share_held(table.column(key), _ids(logs, "user")) > values.NEARLY_ALL


def _find_reviewed_ids(table: TableRoles, reviewed: pl.Series) -> None:
    """A catalogue's id is the column that holds the reviewed ids."""
    own = table.roles.get("game", [""])[0]
    own_share = _share_held(table.column(own), reviewed) if own else 0.0
    if reviewed.is_empty() or own in table.chosen or own_share >= 0.5:
        return
    shares = {
        column: _share_held(table.column(column), reviewed)
        for column in table.unused
        if column in table.cells and usual_role(column) in (None, "game")
    }
    best = max(shares, key=shares.__getitem__, default="")
    if not shares.get(best) or not values.are_distinct(table.column(best)):
        return
    # Any column that counts upwards holds some small ids by chance.
    holds_all = shares[best] >= values.NEARLY_ALL
    if holds_all and table.game:
        table.roles["game"] = [best]
        table.note(f"{best} is taken as the games' id, as it holds the reviewed ids.")
    elif not own_share and (holds_all or table.game):
        table.note(
            f"{best} holds {shares[best]:.0%} of the reviewed ids. "
            f"If it is the games' id, add {table.hint('game', best)}"
        )


def _make_catalogue(table: TableRoles) -> None:
    """Drop the roles of reviews, and say so if it looks like a user's library."""
    has_keys = KEY in table.unused
    if has_keys or "minutes" in table.roles or "hours" in table.roles:
        column = KEY if has_keys else role_hints.file_column(table)
        table.note(
            "it names no user, so it gives games and no reviews. "
            f"If the {column} is the user, add {table.hint('user', column)}"
        )
    elif advice := _matrix_advice(table):
        table.note(f"it gives only games. {advice}")
    for role in REVIEW_ROLES:
        table.roles.pop(role, None)


def _is_lookup(table: TableRoles) -> bool:
    """Whether a table that gives no reviews or games seems not meant to."""
    if table.chosen or not table.roles.keys().isdisjoint(REVIEW_ROLES):
        return False
    first_column = table.raw.sample.drop(LINE).to_series()
    return bool(table.game) or (
        len(first_column) > 1 and values.are_distinct(first_column)
    )


def _problem(table: TableRoles) -> str:
    if table.raw.layout is not None and not table.roles:
        return "no header says which column is the user and which the game"
    return f"no column names the {'user' if table.game else 'game'}"


def _refusal(table: TableRoles, tables: Sequence[TableRoles]) -> InputError:
    raw = table.raw
    message = f"{raw.name}, line {raw.header_line}: {_problem(table)}."
    if raw.layout is None:
        found = ", ".join(column[:40] for column in raw.header[:COLUMNS_SHOWN])
        message += f" Found: {found}."
    if advice := _matrix_advice(table):
        return InputError(f"{message}\n{advice}")
    known_games = _ids([other for other in tables if other is not table], "game")
    alike = [t for t in tables if (t.raw.header, t.roles) == (raw.header, table.roles)]
    hints = [role_hints.guess_missing(other, known_games) for other in alike]
    if all(hints):
        return InputError(f"{message}\nIf this guess is right, add {' '.join(hints)}")
    return InputError(f"{message}\nEach row must name a game, and a review its user.")


def _matrix_advice(table: TableRoles) -> str | None:
    """What to do if most unknown columns hold numbers, with gaps."""
    sample = table.raw.sample.drop(LINE)
    sparse = [name for name in table.unused if values.are_sparse_numbers(sample[name])]
    is_wide = len(sparse) >= max(LEAST_SPARSE_COLUMNS, len(table.unused) / 2)
    if (
        len(table.roles) > 1
        or not is_wide
        or sample.width <= layouts.LEAST_MATRIX_COLUMNS
    ):
        return None
    advice = "If it has a column for each game or user, give it one review to a row"
    # Offer the options that would make it a matrix.
    rows = sample.head(TOP_ROWS).fill_null("").rows()
    hints = []
    for role in ("user", "game"):
        chooser = ColumnChooser("", [ColumnChoice.parse(f"{role}=1")])
        is_open = not table.chosen and table.raw.layout is None
        if is_open and layouts.matrix_of(chooser, sample.columns, rows):
            hints.append(table.hint(role, "1"))
    if not hints:
        return f"{advice}."
    return f"{advice}, or say what its first column holds with {' or '.join(hints)}"
