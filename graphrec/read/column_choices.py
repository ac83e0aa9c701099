"""The `--column` options: which apply to a table, and how a hint spells one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from graphrec.errors import InputError
from graphrec.read.column_names import NAMES, Roles, usual_role
from graphrec.read.file_series import FILE_COLUMNS
from graphrec.system.text import quoted

# A role may also go by one of these, or by a usual name of its column.
ROLE_SYNONYMS = {"event": "action", "status": "action"}
LONGEST_COLUMN_NAME = 100


def covers(file: str, table: str) -> bool:
    """Whether an option's FILE is a whole part of a table's name, or is not given."""
    if not file:
        return True
    return f"/{PurePath(file).as_posix()}/" in f"/{PurePath(table).as_posix()}/"


@dataclass
class ColumnChoice:
    """One `--column`."""

    typed: str
    file: str
    role: str
    # A name, or a position from 1.
    column: str

    @classmethod
    def parse(cls, typed: str) -> "ColumnChoice":
        found = re.fullmatch(r"(?:(.+?):)?\s*(\w+)\s*=(.+)", typed, re.DOTALL)
        role = found[2].lower() if found else ""
        if role not in (*NAMES, "ignore"):
            role = ROLE_SYNONYMS.get(role) or usual_role(role) or ""
        if not found or not role:
            raise InputError(
                f"--column {typed}: write ROLE=COLUMN or FILE:ROLE=COLUMN, "
                f"where ROLE is {', '.join(NAMES)} or ignore."
            )
        return cls(typed, found[1] or "", role, found[3].strip())

    def names(self, column: str) -> bool:
        return self.column.casefold() == column.casefold()


class ColumnChooser:
    """The choices that apply to one table."""

    def __init__(self, table: str, choices: Sequence[ColumnChoice]) -> None:
        self.table = table
        # A choice for this table beats one for all, and a later one an earlier one.
        mine = [choice for choice in reversed(choices) if covers(choice.file, table)]
        self.choices = sorted(mine, key=lambda choice: not choice.file)
        # Whether the load has other tables, which a hint must leave alone.
        self.has_company = False

    def role_of(self, column: str) -> str | None:
        """The role that a choice gives to this name, or else its usual one."""
        for choice in self.choices:
            if choice.names(column):
                return choice.role
        return usual_role(column)

    def score(self, cells: Iterable[str]) -> int:
        """How much a row looks like a header: its number of different known names."""
        names = {cell.strip().casefold() for cell in cells if not cell.isdigit()}
        short = (name for name in names if len(name) < LONGEST_COLUMN_NAME)
        return sum(self.role_of(name) is not None for name in short)

    def matches(self, header: Sequence[str]) -> Iterator[tuple[ColumnChoice, str]]:
        """Each choice that names a column of the header, with that column."""
        columns = (*header, *FILE_COLUMNS)
        positions = {str(at): column for at, column in enumerate(header, 1)}
        for choice in self.choices:
            named = filter(choice.names, columns)
            if column := next(named, positions.get(choice.column)):
                yield choice, column

    def chosen(self, header: Sequence[str]) -> Roles:
        """The columns that the choices give to each role. "ignore" beats any other."""
        matches = list(self.matches(header))
        ignored = {column for choice, column in matches if choice.role == "ignore"}
        roles: Roles = {}
        for choice, column in matches:
            role = "ignore" if column in ignored else choice.role
            if column not in roles.setdefault(role, []):
                roles[role].append(column)
        return roles

    def hint(self, role: str, *columns: str) -> str:
        """The options that give this table's columns the role, ready to be pasted."""
        file = f"{self.table}:" if self.has_company else ""
        typed = (re.sub(r"^column (\d+)$", r"\1", column) for column in columns)
        return " ".join(f"--column {quoted(f'{file}{role}={each}')}" for each in typed)
