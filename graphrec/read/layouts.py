"""Tables whose shape tells their roles: headerless published files, and matrices."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graphrec.read.column_choices import ColumnChooser
from graphrec.read.column_names import PLAY_TIME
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
# The column for the numbers of a matrix, if they are no ratings.
CELL = "cell value"
# In a matrix, 0 stands for no rating.
GAP = re.compile(rf"{BLANK}|[0.,]*(e\+0+)?")
RATING_STEPS = {step / 2 for step in range(-2, 21)}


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

    # The role and column of each option that would settle it.
    options: Sequence[tuple[str, str]] = ()
    # The names for its three columns as one review to a row, if it surely is one.
    melted_header: list[str] | None = None


def matrix_of(
    chooser: ColumnChooser, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> Matrix | None:
    """None unless most cells after the first column are numbers, with unknown names."""
    corner, *names = header
    # A few games may be called like columns, such as "Time".
    most_known = len(names) / 10
    if len(names) < LEAST_MATRIX_COLUMNS or chooser.score(header) > 1 + most_known:
        return None
    rows = [row for row in rows if not re.match(TOTAL, row[0])]
    cells = [cell for row in rows for cell in row[1:]]
    filled = [_number(cell) for cell in cells if not GAP.fullmatch(cell)]
    numbers = [number for number in filled if number is not None]
    has_gaps = len(filled) < len(cells)
    are_ids = len({re.sub(r"\d+", "0", name) for name in names}) == 1
    if not numbers or 2 * len(numbers) < len(filled) or not (has_gaps or are_ids):
        return None

    enough = NEARLY_ALL * len(filled)
    has_keys = len({row[0] for row in rows}) == len(rows)
    chosen = {column: choice for choice, column in chooser.matches(header)}
    has_roles = chooser.score(names) > most_known or chosen.keys() & set(names)
    if has_roles or not has_keys or len(numbers) < enough:
        return Matrix()

    # To name the first column by its position says that it is a matrix.
    is_forced = corner in chosen and chosen[corner].column == "1"
    role = chosen[corner].role if is_forced else chooser.role_of(corner)
    is_named = role in ("user", "game", "title")
    inner = "game" if role == "user" else "user"
    if sum(number in RATING_STEPS for number in numbers) < enough:
        # Only an option tells hours of play from the counts in a table of users.
        if is_named and chooser.role_of(CELL):
            return Matrix(melted_header=[corner, inner, CELL])
        return Matrix([(unit, CELL) for unit in PLAY_TIME if is_named])
    # A table of users or games has small numbers too, but under names like "is_admin".
    # A catalogue's flags may also stand under "Action".
    are_names = not any(re.fullmatch(r"[a-z]+|\w*_\w*", name) for name in names)
    are_flags = role != "user" and set(numbers) == {1}
    if is_named and (is_forced or are_ids or (are_names and not are_flags)):
        return Matrix(melted_header=[corner, inner, "rating"])
    return Matrix([("user", "1"), ("game", "1")])


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
