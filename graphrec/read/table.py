"""A table with the roles of its columns, which column_roles.py works out."""

import polars as pl

from graphrec.read.column_names import REVIEW_ROLES, Roles
from graphrec.read.column_values import TESTED_ROWS, Column
from graphrec.read.file_series import FILE_COLUMNS
from graphrec.read.files import Note
from graphrec.read.raw_table import LINE, LINES_PER_FILE, RawTable

# In a log, at most this share of the rows bring a new game.
MOST_NEW_GAMES = 0.8


class Table:
    def __init__(self, raw: RawTable, date_order: str | None, note: Note) -> None:
        self.raw = raw
        self.date_order = date_order
        self._note = note
        self.hint = raw.chooser.hint
        self.cells = raw.data_rows()
        # The columns that `--column` names: by role, and all together.
        self.chosen_roles = raw.chooser.chosen(raw.header)
        self.chosen: set[str] = set().union(*self.chosen_roles.values())
        self.roles: Roles = {}

    def has(self, *roles: str) -> bool:
        """Whether it has any of the roles."""
        return not self.roles.keys().isdisjoint(roles)

    def best(self, *roles: str) -> str:
        """The best column of the first of these roles that it has, or ""."""
        return next((self.roles[role][0] for role in roles if role in self.roles), "")

    @property
    def game(self) -> str:
        """The column that tells games apart: their id, or else their title."""
        return self.best("game", "title")

    @property
    def has_opinions(self) -> bool:
        return self.has("rating", "hours", "minutes")

    @property
    def describes_games(self) -> bool:
        return not self.roles.keys() <= {*REVIEW_ROLES, "game"}

    @property
    def games_repeat(self) -> bool:
        games = self.values(self.game).cells.drop_nulls()
        return games.n_unique() < MOST_NEW_GAMES * len(games)

    @property
    def lacks_user(self) -> bool:
        """Whether it is a log with no user. A catalogue may well have a rating too."""
        if self.has("user") or not self.game:
            return False
        if self.has(*REVIEW_ROLES):
            return self.games_repeat or not self.describes_games
        has_more = len(self.raw.header) > 1
        return has_more and not self.describes_games and self.games_repeat

    @property
    def unused(self) -> list[str]:
        """The columns of the sample that have no role, and that no option names."""
        used = self.chosen.union(*self.roles.values())
        return [name for name in self.raw.sample.columns[1:] if name not in used]

    def drop_review_roles(self) -> None:
        for role in REVIEW_ROLES:
            self.roles.pop(role, None)

    def note(self, text: str) -> None:
        self._note(f"{self.raw.name}: {text}")

    def column(self, name: str) -> pl.Series:
        """A column's cells, or the sample's if it was not kept."""
        if name in FILE_COLUMNS and name not in self.cells:
            ids = pl.Series(name, map(FILE_COLUMNS[name], self.raw.files), pl.String)
            files = self.cells[LINE] // LINES_PER_FILE
            self.cells = self.cells.with_columns(ids.gather(files))
        return self.cells[name] if name in self.cells else self.raw.sample[name]

    def values(self, name: str) -> Column:
        """A column, ready to be tested."""
        whole = self.column(name)
        rows = min(len(whole), TESTED_ROWS)
        users, games = (
            self.column(key).head(rows) if key else whole.clear(rows)
            for key in (self.best("user"), self.game)
        )
        return Column(whole, users, games, self.date_order)
