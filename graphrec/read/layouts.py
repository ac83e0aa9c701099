"""Tables whose shape tells their roles: headerless published files, and matrices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from graphrec.read.column_choices import ColumnChooser
from graphrec.read.numbers import BLANK
from graphrec.read.raw_table import TOTAL, text


class Column(NamedTuple):
    role: str | None
    pattern: str
    name: str = ""


_ASIN = Column("game", r"B[0-9A-Z]{9}|\d{9}[\dX]")
_REVIEWER = Column("user", r"A[0-9A-Z]{6,}(_\d+)*")
_USER = Column("user", r"\d+")
_GAME = Column("game", r"\d+")
_TITLE = Column("title", ".+")
_RATING = Column("rating", r"[\d.,]+")
_DATE = Column("date", r"[\d.,]+")
_PLAY = (Column("action", "purchase|play"), Column("hours", r"[\d.,]+"))
_GENRES = (
    "Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy "
    "Film-Noir Horror Musical Mystery Romance Sci-Fi Thriller War Western"
)
HEADERLESS = (
    # Amazon's ratings, of 2014 and of 2018.
    (_REVIEWER, _ASIN, _RATING, _DATE),
    (_ASIN, _REVIEWER, _RATING, _DATE),
    # steam-200k.
    (_USER, _TITLE, *_PLAY, Column(None, "0")),
    (_USER, _TITLE, *_PLAY),
    # The catalogue of MovieLens 100k.
    (
        *(_GAME, _TITLE, Column("year", ".*"), Column(None, ".*")),
        *(Column("url", ".*"), Column(None, "[01]")),
        *(Column("category", "[01]", genre) for genre in _GENRES.split()),
    ),
)
# Bare numbers could be anything, so these also need MovieLens's separator or file name.
MOVIELENS = re.compile(r"^CSV with ::|\bu\w?\.(data|base|test)\b")
MOVIELENS_HEADERLESS = (
    (_USER, _GAME, _RATING, _DATE),
    (_USER, _GAME, _RATING),
    (_USER, _GAME, Column("tag", ".*", "tag"), _DATE),
    (_GAME, _TITLE, Column("category", r"\D*")),
)
LEAST_FITTING = 0.9

LEAST_MATRIX_COLUMNS = 3
HIGHEST_MATRIX_RATING = 10


def headerless(rows: Sequence[Sequence[str]], origin: str) -> Sequence[Column] | None:
    """The published layout that the rows fit. `origin` is their format and file."""
    movielens = MOVIELENS_HEADERLESS if MOVIELENS.search(origin) else ()
    for layout in (*HEADERLESS, *movielens):
        patterns = [column.pattern for column in layout]
        fitting = sum(
            len(row) == len(layout) and all(map(re.fullmatch, patterns, row))
            for row in rows
        )
        if fitting and fitting >= LEAST_FITTING * len(rows):
            return layout
    return None


def matrix_of(
    chooser: ColumnChooser, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> str | None:
    """For a matrix of ratings, whether its columns are each a "game" or a "user"."""
    corner, *names = header
    matches = list(chooser.matches(header))
    # To name only the first column, by its position, says that it is a matrix.
    is_forced = [choice.column for choice, _ in matches] == ["1"]
    role = matches[0][0].role if is_forced else chooser.role_of(corner)
    if role not in ("user", "game", "title") or len(names) < LEAST_MATRIX_COLUMNS:
        return None
    # A few games may be called like columns, such as "Time".
    has_roles = chooser.score(names) > len(names) / 10
    if has_roles or any(name in names for _, name in matches):
        return None
    cells = [cell for row in rows if not re.match(TOTAL, row[0]) for cell in row[1:]]
    ratings = [cell for cell in cells if not _is_gap(cell)]
    if not are_matrix_ratings(ratings):
        return None
    # A table of users or games has such numbers too, but under names like "is_admin"
    # or "Sound", and with no gaps. Its flags have gaps, so those need ids above them.
    are_ids = len({re.sub(r"\d+", "0", name) for name in names}) == 1
    are_names = not any(re.fullmatch(r"[a-z]+|\w*_\w*", name) for name in names)
    are_flags = role != "user" and set(ratings) <= {"1", "1.0"}
    has_gaps = len(ratings) < len(cells)
    if are_ids or ((are_names or is_forced) and has_gaps and not are_flags):
        return "game" if role == "user" else "user"
    return None


def are_matrix_ratings(cells: Iterable[str]) -> bool:
    ratings = [cell for cell in cells if not _is_gap(cell)]
    return sum(map(_is_rating, ratings)) >= LEAST_FITTING * len(ratings) > 0


def _is_rating(cell: str) -> bool:
    """Whether it is a whole or a half step."""
    try:
        rating = float(cell.replace(",", "."))
    except ValueError:
        return False
    return -1 <= rating <= HIGHEST_MATRIX_RATING and rating % 0.5 == 0


def melted(
    rows: Iterable[tuple[int, Sequence[Any]]], header: Sequence[str]
) -> Iterator[tuple[int, Sequence[Any]]]:
    """A row of (first cell, column's name, rating) for each filled cell of a matrix."""
    for line, (first, *cells) in rows:
        if re.match(TOTAL, str(first)):
            continue
        for name, cell in zip(header[1:], cells, strict=False):
            if cell and not _is_gap((text(cell) or "").strip()):
                yield line, (first, name, cell)


def _is_gap(cell: str) -> bool:
    """In a matrix, 0 stands for no rating."""
    return bool(re.fullmatch(r"[0.,]*([eE]\+0+)?", cell) or re.match(BLANK, cell))
