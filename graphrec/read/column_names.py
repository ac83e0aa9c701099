"""Which column plays which role: the usual names, the published layouts with no header, and `--column`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePath

from graphrec.core.game_fields import GAME_FIELDS, TITLE
from graphrec.errors import InputError

Roles = dict[str, list[str]]

THUMB_NAMES = "recommended recommend isrecommended votedup thumbsup thumbs liked"
# Names are compared in lower case with only their letters and digits. Where a file has several, the first here wins.
_USUAL = {
    "user": "userid reviewerid customerid playerid steamid authorsteamid accountid memberid clientid buyerid authorid "
    "uid user customer player customeremail useremail buyeremail billingemail email emailaddress username "
    "reviewer buyer client member author",
    "game": "parentasin gameid productid itemid appid movieid asin sku productsku itemsku lineitemsku variantsku "
    "productcode stockcode game product item movie id",
    TITLE.role: TITLE.usual_columns,
    "rating": "rating overall stars starrating userrating reviewrating reviewscore score "
    + THUMB_NAMES,
    "hours": "hours hoursplayed playtimehours playhours hoursonrecord",
    "action": "behavior behaviour behaviorname",
    "date": "unixreviewtime timestamp datetime reviewdate reviewedat orderdate orderedat purchasedate purchasedat "
    "playedat ratedat date createdat created timestampcreated dateposted posted reviewtime time at lastplayed",
    "category": "keywords keyword category categories categoryraw genre genres platform platforms producttype specs",
    "tag": "tags tag steamspytags populartags usertags producttags",
    "maker": "developer developers publisher publishers brand maker makers studio manufacturer vendor store",
    **{each.role: each.usual_columns for each in GAME_FIELDS},
}
NAMES = {role: names.split() for role, names in _USUAL.items()}
ROLE_OF = {name: role for role, names in NAMES.items() for name in names}
MANY = ("category", "tag", "maker")
OF_REVIEWS = ("user", "rating", "hours", "action", "date")
SYNONYMS = {
    "keywords": "category",
    "keyword": "category",
    "tags": "tag",
    "timestamp": "date",
    "id": "game",
}
# Beside a user, these name the row, the reviewer the shop's branch and the review's tone.
NOT_OF_THE_GAME = {"id", "name", "store", "images", "positive", "negative", "sentiment"}

_ASIN, _REVIEWER, _NUMBER = (
    r"B[0-9A-Z]{9}|\d{9}[\dX]",
    r"A[0-9A-Z]{6,}(_\d+)*",
    r"[\d.,]+",
)
HEADERLESS = (
    {"user": _REVIEWER, "game": _ASIN, "rating": _NUMBER, "date": _NUMBER},
    {"game": _ASIN, "user": _REVIEWER, "rating": _NUMBER, "date": _NUMBER},
    {
        "user": r"\d+",
        "title": ".+",
        "action": "purchase|play",
        "hours": _NUMBER,
        "ignore": "0",
    },
    {"user": r"\d+", "title": ".+", "action": "purchase|play", "hours": _NUMBER},
)


@lru_cache(4096)
def plain_name(name: str) -> str:
    """A column's name without its case, punctuation, or unit in brackets."""
    return re.sub(r"\(.*\)\s*$|[\W_]", "", name.casefold())


def covers(file: str, table: str) -> bool:
    """The FILE of an option may be any whole part of a table's name, such as the archive that holds it."""
    return (
        not file
        or f"/{PurePath(file).as_posix()}/" in f"/{PurePath(table).as_posix()}/"
    )


@dataclass
class ColumnChoice:
    """One `--column`."""

    typed: str
    file: str
    role: str
    column: str
    used: bool = False

    @classmethod
    def parse(cls, typed: str) -> "ColumnChoice":
        found = re.fullmatch(r"(?:(.+?):)?\s*(\w+)\s*=(.+)", typed)
        role = found[2].lower() if found else ""
        role = SYNONYMS.get(role, role)
        if not found or role not in (*NAMES, "ignore"):
            raise InputError(
                f"--column {typed}: write ROLE=COLUMN or FILE:ROLE=COLUMN, where ROLE is {', '.join(NAMES)} or ignore."
            )
        return cls(typed, found[1] or "", role, found[3].strip())

    def names(self, column: str) -> bool:
        return self.column.casefold() == column.casefold()


@dataclass
class ColumnChooser:
    """Chooses the columns of one table."""

    table: str
    choices: Sequence[ColumnChoice]
    chosen: set[str] = field(default_factory=set)

    @cached_property
    def mine(self) -> list[ColumnChoice]:
        """Those for this table alone come first, and so win."""
        return sorted(
            (c for c in self.choices if covers(c.file, self.table)),
            key=lambda choice: not choice.file,
        )

    def within(self, part: str) -> "ColumnChooser":
        return ColumnChooser(f"{self.table}/{part}", self.choices)

    def wants(self, column: str, position: int) -> bool:
        """Only these columns are kept, so review text never piles up in memory."""
        return plain_name(column) in ROLE_OF or any(
            c.names(column) or c.column == str(position) for c in self.mine
        )

    def score(self, cells: Iterable[str]) -> int:
        """How much a row looks like a header: the number of different known names in it."""
        return len(
            {
                plain_name(cell)
                for cell in cells
                if len(cell) < 100
                and not cell.isdigit()
                and self.wants(cell.strip(), -1)
            }
        )

    def roles(
        self,
        header: Sequence[str],
        layout: Roles | None,
        empty: Sequence[str],
        titles: Sequence[str],
    ) -> Roles:
        """The columns of each role: those that `--column` names, then those of the layout or with a usual name.

        An `empty` column gives way to another. `titles` are the columns that are named like ids but hold words.
        """
        named = self._named(header)
        self.chosen = {column for columns in named.values() for column in columns}
        free = [column for column in header if column not in self.chosen]
        if "rating" not in named and not any(
            ROLE_OF.get(plain_name(column)) == "rating" for column in free
        ):
            free = [
                column for column in free if plain_name(column) != "author"
            ]  # Of the game, as in a catalogue.
        if "user" in named or any(
            ROLE_OF.get(plain_name(column)) == "user" for column in free
        ):
            free = [
                column for column in free if plain_name(column) not in NOT_OF_THE_GAME
            ]
        if "title" not in named and not any(
            ROLE_OF.get(plain_name(column)) == "title" for column in free
        ):
            named["title"] = [column for column in titles if column in free][:1]
            free = [column for column in free if column not in named["title"]]
        roles = {}
        for role, names in NAMES.items():
            known = (
                layout.get(role, [])
                if layout
                else [c for name in names for c in free if plain_name(c) == name]
            )
            columns = named.get(role, []) + sorted(
                (c for c in known if c in free), key=empty.__contains__
            )
            if columns:
                roles[role] = columns if role in MANY else columns[:1]
        return roles

    def _named(self, header: Sequence[str]) -> Roles:
        named: Roles = {}
        for choice in self.mine:
            by_position = [
                column
                for at, column in enumerate(header, 1)
                if choice.column == str(at)
            ]
            for column in (
                [column for column in header if choice.names(column)] or by_position
            )[:1]:
                named.setdefault(choice.role, []).append(column)
                choice.used = True
        return named


def headerless(rows: Sequence[Sequence[str]]) -> list[str] | None:
    """The roles by position, if nine rows in ten fit a published layout."""
    for layout in HEADERLESS:
        patterns = list(layout.values())
        fitting = [
            row
            for row in rows
            if len(row) == len(layout) and all(map(re.fullmatch, patterns, row))
        ]
        if fitting and len(fitting) >= 0.9 * len(rows):
            return list(layout)
    return None
