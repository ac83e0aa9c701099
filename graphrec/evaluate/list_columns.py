"""Which columns of a table of lists hold the users, games, order and dates.

Systems name them as they please, but the data tells us the users and games. So a name
only makes a column a candidate, and its values decide.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from graphrec.errors import InputError
from graphrec.evaluate.list_files import Table
from graphrec.system.text import quoted

# Each is looked for in the words of a name. The first that is found gives the role.
USUAL_NAMES = {
    "rank": r"\b(rank|ranking|pos|position|place|slot|rn|seq|priority)s?\b"
    r"|^(sort )?order$|^row num",
    "score": r"score|\b(weight|prob|probability|predict\w+|pred|est|similarity"
    r"|confidence|relevance|affinity|strength)s?\b|^(rating|value)$",
    "date": r"^(?!.*(releas|launch|birth|join|sign|regist|open|click|last|play))"
    r".*\b(date|datetime|time|timestamp|ts|day|sent|created|generated)\b",
    "user": r"user|customer|player|member|recipient|subscriber|client|account|buyer"
    r"|reviewer|steam ?id|e ?mail|\buid\b",
    "game": r"game|item|product|sku|asin|\bapp|movie|title|\brec|suggest|\biid\b",
}
ROLES = tuple(USUAL_NAMES)
# A column without a usual name needs this share of known values.
KNOWN_SHARE = 0.5
# What lies between several games in one cell, in the order that they are tried.
WITHIN_A_CELL = ("|", ";", ",", " ")

# The caller's choices, as pairs of a role or "ignore", and a column's name or position.
Choices = Sequence[tuple[str, str]]


def as_ids(cells: pl.Series) -> pl.Series:
    """Cells as a load would store them, and null where they are blank."""
    ids = cells.str.strip_chars().str.normalize("NFC")
    # graphrec's own CSV puts an apostrophe before what a spreadsheet would run.
    ids = ids.str.replace(r"^'([=+@-])", "$1")
    return ids.str.replace(r"^(\d+)\.0$", "$1").replace("", None)


def as_titles(cells: pl.Series) -> pl.Series:
    """Titles without their differences of case and spacing."""
    return as_ids(cells).str.to_lowercase().str.replace_all(r"\s+", " ")


class Known:
    """The users, and the ids and titles of games, that the data has."""

    def __init__(self, users: pl.Series, games: pl.DataFrame) -> None:
        self._users = users.unique()
        self._ids = games["id"]
        self._titles = as_titles(games["title"])

    def users(self, values: pl.Series) -> int:
        return int(values.is_in(self._users.implode()).sum())

    def ids(self, values: pl.Series) -> int:
        return int(values.is_in(self._ids.implode()).sum())

    def games(self, values: pl.Series) -> int:
        is_title = as_titles(values).is_in(self._titles.implode())
        return int((values.is_in(self._ids.implode()) | is_title).sum())


@dataclass(frozen=True)
class Entries:
    # `user`, `game` and `date` as text, with each list in its order.
    rows: pl.DataFrame
    # The columns that were read for each role, in words.
    columns: dict[str, str]


def entries_of(name: str, table: Table, known: Known, chosen: Choices) -> Entries:
    """The entries of the lists."""
    cells = pl.DataFrame(map(as_ids, table.cells))
    if not table.has_names and len(cells) and _has_header(cells, known):
        cells = _under_header(cells)
    if cells.is_empty():
        raise InputError(f"{name} holds no lists.")
    return _Columns(name, cells, known, chosen).entries()


def _has_header(cells: pl.DataFrame, known: Known) -> bool:
    first_row = pl.Series(cells.row(0), dtype=pl.String)
    if known.users(first_row.head(1)):
        return False
    names = (each for each in first_row.drop_nulls() if not re.search(r"\d", each))
    return any(map(_usual_role, names)) or not known.ids(first_row)


def _under_header(cells: pl.DataFrame) -> pl.DataFrame:
    names: list[str] = []
    for name, place in zip(cells.row(0), cells.columns, strict=True):
        names.append(name if name and name not in names else place)
    return cells.slice(1).rename(dict(zip(cells.columns, names, strict=True)))


def _usual_role(column: str) -> str | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column)
    words = " ".join(re.findall(r"[^\W_\d]+", spaced.lower()))
    return next((role for role in ROLES if re.search(USUAL_NAMES[role], words)), None)


def _split(cells: pl.Series, separator: str) -> pl.Series:
    """Cells such as "a|b" or "['a', 'b']" as lists."""
    parts = cells.str.strip_chars("[]{}()").str.split(separator)
    return parts.list.eval(pl.element().str.strip_chars(" \"'"))


def _distinct(values: pl.Series) -> pl.Series:
    return values.drop_nulls().unique()


class _Columns:
    def __init__(
        self, name: str, cells: pl.DataFrame, known: Known, chosen: Choices
    ) -> None:
        self._name, self._cells, self._known = name, cells, known
        columns = [(role, self._column(typed)) for role, typed in chosen]
        self._chosen = dict(columns)
        self._roles = {column: _usual_role(column) for column in cells.columns}
        self._roles |= {column: role for role, column in columns}

    def _column(self, typed: str) -> str:
        for place, column in enumerate(self._cells.columns, 1):
            if typed.casefold() in (column.casefold(), str(place)):
                return column
        raise InputError(f'{self._name} has no column "{typed}". {self._found}')

    @property
    def _found(self) -> str:
        return f"Found: {', '.join(self._cells.columns)}."

    def _named(self, role: str | None) -> list[str]:
        if role in self._chosen:
            return [self._chosen[role]]
        return [
            column
            for column, its_role in self._roles.items()
            if its_role == role and self._cells[column].count()
        ]

    def _unnamed(self, role: str) -> list[str]:
        return [] if role in self._chosen else self._named(None)

    def entries(self) -> Entries:
        user = self._user_column()
        self._roles[user] = "user"
        game_columns, games = self._games()
        columns = {"user": user, "game": ", ".join(game_columns)}
        rows = pl.DataFrame({"user": self._cells[user], "game": games})
        if date := next(iter(self._named("date")), None):
            columns["date"] = date
        rows = rows.with_columns(
            date=self._cells[date] if date else pl.lit(None, pl.String)
        )

        if len(game_columns) == 1 and (order := self._order()):
            role, numbers = order
            columns[role] = numbers.name
            rows = rows.sort(
                pl.lit(numbers),
                descending=role == "score",
                nulls_last=True,
                maintain_order=True,
            )
        rows = rows.drop_nulls("user").explode("game")
        return Entries(rows.with_columns(as_ids(rows["game"])), columns)

    def _user_column(self) -> str:
        def known_share(column: str) -> float:
            values = _distinct(self._cells[column])
            return self._known.users(values) / len(values)

        named = max(self._named("user"), key=known_share, default=None)
        if named and known_share(named):
            return named
        for column in self._unnamed("user"):
            if known_share(column) >= KNOWN_SHARE:
                return column
        raise self._missing("user", named)

    def _games(self) -> tuple[list[str], pl.Series]:
        """The columns of games, and a list of each row's games."""
        named, unnamed = self._named("game"), self._unnamed("game")
        for columns, least_share in (named, 0), (unnamed, KNOWN_SHARE):
            readings = {column: self._best_reading(column) for column in columns}
            fits = {column: self._fit(games) for column, games in readings.items()}
            fitting = [
                column
                for column, (known, _, distinct) in fits.items()
                if known and known >= least_share * distinct
            ]
            if fitting:
                best = max(fitting, key=lambda column: fits[column][:2])
                if len(wide := self._numbered_like(best)) > 1:
                    cells = pl.concat_list(pl.selectors.by_name(wide))
                    return wide, self._cells.select(cells).to_series()
                return [best], readings[best]
        raise self._missing("game", next(iter(named), None))

    def _best_reading(self, column: str) -> pl.Series:
        """Each cell as a list: of one game or, if more are known so, of several."""
        cells = self._cells[column]
        readings = [cells.reshape((-1, 1)).arr.to_list()]
        known, _, distinct = self._fit(readings[0])
        if known < KNOWN_SHARE * distinct:
            readings += [_split(cells, separator) for separator in WITHIN_A_CELL]
        return max(readings, key=lambda games: self._fit(games)[0])

    def _fit(self, games: pl.Series) -> tuple[int, int, int]:
        """How many distinct values are known games, are known ids, and there are."""
        values = _distinct(games.explode())
        return self._known.games(values), self._known.ids(values), len(values)

    def _numbered_like(self, column: str) -> list[str]:
        """Columns such as rec_1, rec_2 and so on, if a row is a whole list."""
        stem = re.sub(r"\d+", "0", column)
        alike = [
            each
            for each, role in self._roles.items()
            if role in (None, "game") and re.sub(r"\d+", "0", each) == stem
        ]
        if column.startswith("column "):
            # Without a header, only a user's one row can be their whole list.
            users = self._cells[self._named("user")[0]]
            return alike if users.is_unique().all() else [column]
        return sorted(alike, key=lambda each: list(map(int, re.findall(r"\d+", each))))

    def _order(self) -> tuple[str, pl.Series] | None:
        """The ranks or, failing those, the scores."""
        for role in "rank", "score":
            for column in self._named(role):
                cells = self._cells[column]
                numbers = cells.str.replace(",", ".").cast(pl.Float64, strict=False)
                wrong = cells.filter(numbers.is_null()).drop_nulls()
                if wrong.is_empty():
                    return role, numbers.fill_nan(None)
                if numbers.count() or role in self._chosen:
                    raise InputError(
                        f'{self._name}: "{wrong[0]}" under {column} is no {role}. '
                        "Write a number, or leave the cell blank."
                    )
        return None

    def _missing(self, role: str, named: str | None) -> InputError:
        if named:
            example = self._cells[named].drop_nulls()[0]
            cause = f'the data has no {role} of the column {named}, such as "{example}"'
        else:
            cause = f"no column holds the data's {role}s"
        hint = quoted(f"{self._name}:{role}=NAME")
        return InputError(
            f"{self._name}: {cause}. {self._found}\n"
            f"Use the same ids in both, or name the column with --column {hint}"
        )
