"""Tables whose shape tells their roles: headerless published files, and matrices."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graphrec.read.column_choices import ColumnChooser
from graphrec.read.column_values import NEARLY_ALL
from graphrec.read.numbers import BLANK

TOTAL = r"(?i)^(grand )?totals?:?$"


class Field(NamedTuple):
    role: str | None
    pattern: str
    name: str = ""


_ASIN = Field("game", r"B[0-9A-Z]{9}|\d{9}[\dX]")
_REVIEWER = Field("user", r"A[0-9A-Z]{6,}(_\d+)*")
_USER = Field("user", r"\d+")
_GAME = Field("game", r"\d+")
_TITLE = Field("title", ".+")
_RATING = Field("rating", r"[\d.,]+")
_DATE = Field("date", r"[\d.,]+")
_PLAY = (Field("action", "purchase|play"), Field("hours", r"[\d.,]+"))
_GENRES = (
    "Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy "
    "Film-Noir Horror Musical Mystery Romance Sci-Fi Thriller War Western"
)
HEADERLESS = (
    # Amazon's ratings, of 2014 and of 2018.
    (_REVIEWER, _ASIN, _RATING, _DATE),
    (_ASIN, _REVIEWER, _RATING, _DATE),
    # steam-200k.
    (_USER, _TITLE, *_PLAY, Field(None, "0")),
    (_USER, _TITLE, *_PLAY),
    # The catalogue of MovieLens 100k.
    (
        *(_GAME, _TITLE, Field("year", ".*"), Field(None, ".*")),
        *(Field("url", ".*"), Field(None, "[01]")),
        *(Field("category", "[01]", genre) for genre in _GENRES.split()),
    ),
)
# Bare numbers could be anything, so these also need MovieLens's separator or file name.
MOVIELENS = re.compile(r"^CSV with ::|\bu\w?\.(data|base|test)\b")
MOVIELENS_HEADERLESS = (
    (_USER, _GAME, _RATING, _DATE),
    (_USER, _GAME, _RATING),
    (_USER, _GAME, Field("tag", ".*", "tag"), _DATE),
    (_GAME, _TITLE, Field("category", r"\D*")),
)

LEAST_MATRIX_COLUMNS = 3
# Unless its numbers are ratings, only this share of gaps tells a matrix.
LEAST_GAPS = 1 / 3
# In a matrix, 0 stands for no rating.
GAP = re.compile(rf"{BLANK}|[0.,]*(e\+0+)?")
NUMBER = re.compile(r"-?[\d.,]+(e[+-]\d+)?", re.IGNORECASE)
# A whole or a half step from -1 to 10.
RATING = re.compile(r"(-1|10|\d)([.,][05]0*)?|\d\.[05]0*e\+00", re.IGNORECASE)


def headerless(rows: Sequence[Sequence[str]], origin: str) -> Sequence[Field]:
    """The published layout that the rows fit. `origin` is their format and file."""
    movielens = MOVIELENS_HEADERLESS if MOVIELENS.search(origin) else ()
    for layout in (*HEADERLESS, *movielens):
        patterns = [field.pattern for field in layout]
        fitting = sum(
            len(row) == len(layout) and all(map(re.fullmatch, patterns, row))
            for row in rows
        )
        if fitting >= NEARLY_ALL * len(rows):
            return layout
    return ()


class Matrix(NamedTuple):
    """A table that may have a column for each game, or for each user."""

    # Whether its cells allow that, so that an option can settle it.
    can_be_melted: bool
    # The names for its three columns as one review to a row, if it surely is one.
    melted_header: list[str] | None = None


def matrix_of(
    chooser: ColumnChooser, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> Matrix | None:
    """None unless most cells after the first column are numbers, with unknown names."""
    corner, *names = header
    # A few games may be called like columns, such as "Time".
    if len(names) < LEAST_MATRIX_COLUMNS or chooser.score(names) > len(names) / 10:
        return None
    rows = [row for row in rows if not re.match(TOTAL, row[0])]
    cells = [cell for row in rows for cell in row[1:]]
    filled = [cell for cell in cells if not GAP.fullmatch(cell)]
    if not filled:
        return None
    gaps = 1 - len(filled) / len(cells)
    numbers, ratings = (
        sum(bool(kind.fullmatch(cell)) for cell in filled) / len(filled)
        for kind in (NUMBER, RATING)
    )
    are_ids = len({re.sub(r"\d+", "0", name) for name in names}) == 1
    if numbers < 0.5 or not (gaps or are_ids):
        return None
    are_ratings = ratings >= NEARLY_ALL
    are_amounts = numbers >= NEARLY_ALL and gaps >= LEAST_GAPS
    if not (are_ratings or are_amounts) or len({row[0] for row in rows}) < len(rows):
        return Matrix(can_be_melted=False)

    # To name only the first column, by its position, says that it is a matrix.
    choices = [choice for choice, _ in chooser.matches(header)]
    is_forced = [choice.column for choice in choices] == ["1"]
    role = choices[0].role if is_forced else chooser.role_of(corner)
    # A table of users or games has such numbers too, but under names like "is_admin".
    # A catalogue's flags and counts may also stand under "Action" or "Sales".
    are_names = not any(re.fullmatch(r"[a-z]+|\w*_\w*", name) for name in names)
    are_details = role != "user" and (set(filled) <= {"1", "1.0"} or not are_ratings)
    is_sure = is_forced or are_ids or (are_names and not are_details)
    is_taken = any(column in names for _, column in chooser.matches(header))
    if role not in ("user", "game", "title") or is_taken or not is_sure:
        return Matrix(can_be_melted=True)
    inner = "game" if role == "user" else "user"
    return Matrix(True, [corner, inner, "rating" if are_ratings else "cell value"])
