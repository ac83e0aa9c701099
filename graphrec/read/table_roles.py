"""What each table of a load is, seen beside the others: reviews, games or neither."""

import re
from collections.abc import Sequence

import polars as pl

from graphrec.errors import InputError
from graphrec.read import column_clues as clues
from graphrec.read import file_series
from graphrec.read.column_names import (
    KEY,
    REVIEW_ROLES,
    plain_name,
    usual_role,
    words_of,
)
from graphrec.read.column_roles import (
    NOT_OF_THE_GAME,
    REVIEW_TEXT,
    find_roles,
    point_out_unused,
)
from graphrec.read.column_values import NEARLY_ALL, are_distinct
from graphrec.read.files import Note
from graphrec.read.numbers import as_ids, distinct_texts
from graphrec.read.raw_table import RawTable
from graphrec.read.table import Table

USERS_FILE = re.compile(r"(?i)(.*[_ -])?(users?|customers|players|members)(_export)?")
# A table of users may have these as well as a catalogue.
NAMES_OF_ANYTHING = {"id", "name", "url", "image", "tags", "status"}
COLUMNS_SHOWN = 30


def assign_roles(
    raw: Sequence[RawTable], date_order: str | None, note: Note
) -> list[Table]:
    """The tables that hold reviews or games. Any other is passed over, or refused."""
    _spare_all_but_logs(raw)
    for each in raw:
        each.chooser.has_company = len(raw) > 1
    tables = [find_roles(each, date_order, note) for each in raw]
    logs = [table for table in tables if table.has("user") and table.game]
    others = [table for table in tables if table not in logs]
    games = _ids(logs if others else [], "game")
    usable = list(tables)
    for table in others:
        if len(usable) > 1 and _lists_users(table, logs, games):
            table.note("passed over, as it lists users and no games.")
            usable.remove(table)
            continue
        if not table.has("user"):
            _find_reviewed_ids(table, games)
        if table.game and not table.lacks_user:
            _make_catalogue(table)
        elif logs and _is_lookup(table):
            hint = _guess_missing(table, games) if table.game else ""
            advice = f" If it holds reviews, add {hint}" if hint else ""
            table.note(f"passed over, as {_problem(table)}.{advice}")
            usable.remove(table)
        else:
            raise _refusal(table, tables)
    for table in usable:
        point_out_unused(table)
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
    roles = table.named_roles
    describes_games = roles.keys() - {*REVIEW_ROLES, "game"}
    if _is_named_for_users(table):
        key = roles.get("user", table.header)[0]
    elif describes_games and roles.keys().isdisjoint({"user", "hours", "minutes"}):
        key = roles.get("game", roles.get("title", table.header))[0]
    else:
        return False
    return key in table.cells and are_distinct(table.cells[key])


def _is_named_for_users(table: RawTable) -> bool:
    return bool(USERS_FILE.fullmatch(file_series.stem(table.name)))


def _ids(tables: Sequence[Table], role: str) -> pl.Series:
    columns = [table.column(table.best(role)) for table in tables if table.has(role)]
    ids = [as_ids(distinct_texts(column)).alias("id") for column in columns]
    return pl.concat([pl.Series("id", dtype=pl.String), *ids]).unique()


def _share_held(cells: pl.Series, ids: pl.Series) -> float:
    """The share of the ids that the column holds."""
    return float(ids.is_in(as_ids(cells).implode()).sum() / max(1, len(ids)))


def _lists_users(table: Table, logs: Sequence[Table], games: pl.Series) -> bool:
    """Whether it has a row for each user, and nothing that names a game."""
    key = table.column(table.best("user") or table.game or table.raw.header[0])
    if table.game in table.chosen or not are_distinct(key):
        return False
    is_named_so = _is_named_for_users(table.raw)
    if table.has("user"):
        is_rated = usual_role(table.best("rating")) == "rating"
        return is_named_so or bool(logs and len(key) > 1 and not is_rated)
    # Its "id" and "name" would pass for a game's.
    of_games = (table.roles[role] for role in table.roles if role not in REVIEW_ROLES)
    if (
        not {plain_name(c) for columns in of_games for c in columns}
        <= NAMES_OF_ANYTHING
    ):
        return False
    if is_named_so or _share_held(key, games) > 0.5:
        return is_named_so
    return _share_held(key, _ids(logs, "user")) > NEARLY_ALL


def _find_reviewed_ids(table: Table, reviewed: pl.Series) -> None:
    """A catalogue's id is the column that holds the reviewed ids."""
    own = table.best("game")
    own_share = _share_held(table.column(own), reviewed) if own else 0.0
    if reviewed.is_empty() or own in table.chosen or own_share >= 0.5:
        return
    shares = {
        column: _share_held(table.column(column), reviewed)
        for column in table.unused
        if column in table.cells and usual_role(column) in (None, "game")
    }
    best = max(shares, key=shares.__getitem__, default="")
    if not shares.get(best) or not are_distinct(table.column(best)):
        return
    # Any column that counts upwards holds some small ids by chance.
    holds_all = shares[best] >= NEARLY_ALL
    if holds_all and table.game:
        table.roles["game"] = [best]
        table.note(f"{best} is taken as the games' id, as it holds the reviewed ids.")
    elif not own_share and (holds_all or table.game):
        table.note(
            f"{best} holds {shares[best]:.0%} of the reviewed ids. "
            f"If it is the games' id, add {table.hint('game', best)}"
        )


def _make_catalogue(table: Table) -> None:
    """Drop the roles of reviews, and say so if it looks as if it held some."""
    if KEY in table.unused or table.has("hours", "minutes"):
        column = KEY if KEY in table.unused else _file_column(table)
        table.note(
            "it names no user, so it gives games and no reviews. "
            f"If the {column} is the user, add {table.hint('user', column)}"
        )
    elif advice := _matrix_advice(table):
        table.note(f"it gives only games. {advice}")
    table.drop_review_roles()


def _is_lookup(table: Table) -> bool:
    """Whether a table that gives no reviews or games seems not meant to."""
    if table.chosen or table.has(*REVIEW_ROLES):
        return False
    keys = table.column(table.raw.header[0])
    return bool(table.game) or (len(keys) > 1 and are_distinct(keys))


def _problem(table: Table) -> str:
    if table.raw.layout is not None and not table.roles:
        return "no header says which column is the user and which the game"
    return f"no column names the {'user' if table.game else 'game'}"


def _refusal(table: Table, tables: Sequence[Table]) -> InputError:
    raw = table.raw
    message = f"{raw.name}, line {raw.header_line}: {_problem(table)}."
    if raw.layout is None:
        found = ", ".join(column[:40] for column in raw.header[:COLUMNS_SHOWN])
        message += f" Found: {found}."
    if advice := _matrix_advice(table):
        return InputError(f"{message}\n{advice}")
    known_games = _ids([other for other in tables if other is not table], "game")
    alike = [t for t in tables if (t.raw.header, t.roles) == (raw.header, table.roles)]
    hints = [_guess_missing(other, known_games) for other in alike]
    if all(hints):
        return InputError(f"{message}\nIf this guess is right, add {' '.join(hints)}")
    return InputError(f"{message}\nEach row must name a game, and a review its user.")


def _matrix_advice(table: Table) -> str:
    if table.raw.matrix is None or len(table.roles) > 1:
        return ""
    advice = "If it has a column for each game or user, give it one review to a row"
    hints = " or ".join(table.hint(*option) for option in table.raw.matrix.options)
    return f"{advice}, or add {hints}" if hints else f"{advice}."


def _guess_missing(table: Table, known_games: pl.Series) -> str:
    """The options that would give the table the user or game that it lacks, or ""."""
    free = [column for column in table.unused if _may_name(table, column)]
    if table.game and table.has("minutes") and not table.games_repeat:
        # The other columns of one user's library are more kinds of play time.
        free = []
    starts_like_catalogue = (
        len(free) > 1
        and are_distinct(table.values(free[0]).cells)
        and table.values(free[1]).has_titles()
    )
    is_catalogue = table.describes_games or starts_like_catalogue or len(free) < 2
    is_log = table.has_opinions or not is_catalogue

    def take_best(role: str) -> str:
        def promise(column: str) -> tuple[bool, ...]:
            cells = table.values(column).cells
            are_games = 2 * cells.is_in(known_games.implode()).sum() > len(cells)
            is_no_count = bool(re.search(clues.NO_COUNT, words_of(column)))
            has_clue = bool(re.search(clues.ID_WORDS[role], words_of(column)))
            repeats = 1 < cells.n_unique() < len(cells)
            return (
                has_clue,
                are_games == (role == "game"),
                is_no_count,
                repeats == is_log,
            )

        if not free:
            return table.hint(role, _file_column(table))
        best = max(free, key=promise)
        free.remove(best)
        return table.hint(role, best)

    if table.game:
        if free and plain_name(table.game) in NOT_OF_THE_GAME:
            return f"{take_best('user')} {table.hint('game', table.game)}"
        return take_best("user")
    if table.has("user") or (free and not is_log):
        return take_best("game")
    return f"{take_best('user')} {take_best('game')}" if len(free) > 1 else ""


def _may_name(table: Table, column: str) -> bool:
    """Whether a column may name users or games."""
    is_text = REVIEW_TEXT.fullmatch(plain_name(column))
    if is_text or re.search(clues.EVENT_WORDS, words_of(column)):
        return False
    values = table.values(column)
    return values.may_be_ids() and not values.has_written_dates()


def _file_column(table: Table) -> str:
    return file_series.id_column(table.raw.files) or file_series.FILE_NAME
