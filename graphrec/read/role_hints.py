"""Hints for columns that have no role, but look as if they should.

Each hint is whole options that work when they are pasted after the command.
"""

import re

import polars as pl

from graphrec.read import column_values as values
from graphrec.read import file_series, game_details
from graphrec.read.column_choices import FILE_NAME, FILE_NUMBER
from graphrec.read.column_names import plain_name, suggested_role, usual_role, words_of
from graphrec.read.column_roles import NOT_OF_THE_GAME, REVIEW_TEXT, TableRoles

# Words that make a column the likelier guess for a missing user or game.
CLUES = {
    "user": r"user|customer|player|author|reviewer|critic|member|who|session|outer key",
    "game": r"game|product|item|app|title|sku",
}
RATING_WORDS = r"rating|score|grade|stars?\b|^note$"
COUNT_WORDS = (
    r"quantity|qty|count|num|vote|helpful|funny|total|rank|position|level|\bage|month"
    r"|day|price|amount|discount|tax|\bid$|index|version"
)
PLAY_TIME_WORDS = r"play ?time|time played|hours|minutes|^value$"
# Fewer different numbers than this may as well be flags.
LEAST_RATING_STEPS = 3
# What a note says that a column of each role holds.
CONTENTS = {
    "title": "titles",
    "date": "dates",
    "hours": "play time",
    "rating": "ratings",
    "year": "dates, perhaps of release",
    "average_rating": "each game's average rating",
}


def point_out_unused(table: TableRoles) -> None:
    """For each role that the table lacks, note the first column that seems to fit."""
    taken = set(table.roles) | ({"hours"} if "minutes" in table.roles else set())
    likely_role = _role_in_reviews if "user" in table.roles else _role_in_catalogue
    for column in table.unused:
        cells = table.raw.sample[column]
        if not cells.count() or usual_role(column) not in (None, "rating", "date"):
            continue
        role = likely_role(table, cells)
        if role is None or role in taken:
            continue
        taken.add(role)
        hint = table.hint(role, column)
        if role == "hours":
            hint += f" or {table.hint('minutes', column)}"
        elif role == "date" and not values.are_review_dates(cells, table.date_order):
            hint = f"{hint} --dates dmy or {hint} --dates mdy"
        table.note(f"{column} seems to hold {CONTENTS[role]}. To read it, add {hint}")


def _role_in_reviews(table: TableRoles, cells: pl.Series) -> str | None:
    sample = table.raw.sample
    unknown = cells.clear(len(cells))
    games = sample.get_column(table.game or "", default=unknown)
    users = sample.get_column(table.roles["user"][0], default=unknown)
    words = words_of(cells.name)
    if usual_role(cells.name):
        return None
    if values.follows(cells, games, share=values.NEARLY_ALL):
        are_names = values.are_titles(cells) and not values.follows(cells, users)
        return "title" if are_names and values.is_one_per_game(cells, games) else None
    if values.are_written_dates(cells):
        return "date" if values.are_review_dates(cells, "dmy") else None
    numbers = cells.cast(pl.Float64, strict=False)
    is_numeric = (numbers >= 0).sum() == cells.count()
    if is_numeric and re.search(PLAY_TIME_WORDS, words):
        return "hours"
    if re.search(COUNT_WORDS, words) or values.follows(cells, users, share=1):
        return None
    if re.search(RATING_WORDS, words):
        return "rating" if values.are_ratings(cells, highest=100) else None
    has_steps = numbers.drop_nulls().n_unique() >= LEAST_RATING_STEPS
    is_graded = is_numeric and has_steps and numbers.is_between(1, 10).all()
    return "rating" if is_graded else None


def _role_in_catalogue(table: TableRoles, cells: pl.Series) -> str | None:
    words = words_of(cells.name)
    if "year" not in table.roles and values.are_written_dates(cells):
        return "year"
    if re.search(RATING_WORDS, words) and not re.search(COUNT_WORDS, words):
        has_scores = (
            values.are_ratings(cells, 100) and game_details.averages(cells).count()
        )
        return "average_rating" if has_scores else None
    if "title" in table.roles or not values.may_be_ids(cells):
        return None
    return "title" if values.are_titles(cells) and values.are_distinct(cells) else None


def guess_missing(table: TableRoles, known_games: pl.Series) -> str:
    """The options that would give the table the user or game that it lacks, or ""."""
    free = list(filter(_may_name, (table.raw.sample[name] for name in table.unused)))

    def take_best(role: str) -> str:
        def promise(cells: pl.Series) -> tuple[bool, ...]:
            words = words_of(cells.name)
            are_games = 2 * cells.is_in(known_games.implode()).sum() > len(cells)
            has_clue = bool(re.search(CLUES[role], words))
            is_count = bool(re.search(COUNT_WORDS, words))
            return has_clue, are_games == (role == "game"), not is_count

        if not free:
            return table.hint(role, file_column(table))
        promises = list(map(promise, free))
        return table.hint(role, free.pop(promises.index(max(promises))).name)

    if table.game:
        if "minutes" in table.roles and not table.games_repeat:
            # The other columns of one user's library are more kinds of play time.
            free.clear()
        if free and plain_name(table.game) in NOT_OF_THE_GAME:
            return f"{take_best('user')} {table.hint('game', table.game)}"
        return take_best("user")
    if "user" in table.roles:
        return take_best("game")
    starts_like_catalogue = len(free) > 1 and values.are_titles(free[1])
    starts_like_catalogue &= all(map(values.are_distinct, free[:2]))
    is_catalogue = table.describes_games or starts_like_catalogue
    if len(free) > 1 and (table.has_opinions or not is_catalogue):
        return f"{take_best('user')} {take_best('game')}"
    return take_best("game") if free and not table.has_opinions else ""


def _may_name(cells: pl.Series) -> bool:
    """Whether a column may name users or games."""
    is_text = REVIEW_TEXT.fullmatch(plain_name(cells.name))
    if is_text or suggested_role(cells.name, in_reviews=True) == "action":
        return False
    return values.may_be_ids(cells) and not values.are_written_dates(cells)


def file_column(table: TableRoles) -> str:
    return FILE_NUMBER if file_series.are_numbered_by_id(table.raw.files) else FILE_NAME
