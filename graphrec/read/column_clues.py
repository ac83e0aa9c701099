"""Clues to the role of a column that has no usual name: some words, and its values.

A column is read on a strong clue, and on a weak one a note offers the option that
would read it. For each role that a table lacks, the first clue that holds wins.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from graphrec.read.column_names import EVENT_NAME, KEY, PLAY_TIME, SECONDS, words_of
from graphrec.read.column_values import Column

ANY_WORDS = ""
EVENT_WORDS = (
    rf"{EVENT_NAME.pattern}|^(?!refund|return|user|customer|account).*"
    r"\b(event|action|interaction|activity|feedback|status|state|type)( name)?$"
)
DATE_WORDS = (
    r"^(?!.*(birth|join|regist|sign|login|account|releas))"
    r".*\b(date|time|timestamp|ts|day|when|posted|added|at|on)\b"
)
TITLE_WORDS = r"^(?!.*(developer|publisher|file|first|last)).*\b(title|name)$"
NO_COUNT = (
    r"^(?!.*(quantity|qty|count|num(?!mer)|vote|helpful|funny|total|rank|position|level"
    r"|\bage|month|day|price|amount|discount|tax|\bid$|index|version))"
)
RATING_WORDS = r"\b(rating|stars)$|^(value|(my|user) ?score|is liked|recommendation)$"
SCORE_WORDS = rf"{NO_COUNT}.*(rating|score|grade|stars?\b|^note$)"
# With its unit, so that no note has to ask for that.
TOTAL_PLAY = r"^(?!.*(week|last|average|avg|median))(?=.*(\b|game)play(?!er)).*\b"
PLAY_TIME_WORDS = r"play ?time|time played|hours|minutes|^value$"
# These make a column the likelier guess for a missing user or game.
ID_WORDS = {
    "user": "user|customer|player|author|reviewer|critic|member|profile|who|session"
    f"|{KEY}",
    "game": "(game|product|item|app|title|sku|object)(?! price)",
}


class Clue(NamedTuple):
    role: str
    # A pattern for the words of the column's name.
    words: str
    test: Callable[[Column], bool]
    # What a note says that the column holds.
    contents: str = ""

    def is_wanted(self, taken: set[str]) -> bool:
        """Whether a table with these roles can use it. Every event column is read."""
        rivals = PLAY_TIME if self.role in PLAY_TIME else [self.role]
        return self.role == "action" or taken.isdisjoint(rivals)

    def names(self, column: str) -> bool:
        return bool(re.search(self.words, words_of(column[:100])))


STRONG_IN_REVIEWS = (
    Clue("title", "^name$", Column.names_games),
    Clue("action", EVENT_WORDS, Column.has_events),
    Clue("hours", rf"{TOTAL_PLAY}(hours?|hrs?|{SECONDS})\b", Column.has_play_time),
    Clue("minutes", rf"{TOTAL_PLAY}(minutes|mins?)\b", Column.has_play_time),
    Clue("date", DATE_WORDS, Column.has_review_dates),
    Clue("rating", RATING_WORDS, Column.has_ratings),
)
WEAK_IN_REVIEWS = (
    Clue("title", ANY_WORDS, Column.names_repeated_games, "titles"),
    Clue("date", ANY_WORDS, Column.has_written_review_dates, "dates"),
    Clue("hours", PLAY_TIME_WORDS, Column.has_play_time, "play time"),
    Clue("rating", SCORE_WORDS, Column.has_scores, "ratings"),
    Clue("rating", ANY_WORDS, Column.has_verdicts, "ratings"),
    Clue("rating", NO_COUNT, Column.has_grades, "ratings"),
)
STRONG_IN_CATALOGUES = (
    Clue("title", TITLE_WORDS, Column.has_titles),
    Clue("year", "releas|launch", Column.has_years),
    Clue("description", "^(summary|overview|about)$", Column.has_words),
    Clue("stock", "^(qty|quantity)$", Column.has_stock),
    Clue("category", "^class$", Column.has_words),
)
WEAK_IN_CATALOGUES = (
    Clue("year", ANY_WORDS, Column.has_written_dates, "dates, perhaps of release"),
    Clue(
        "average_rating", SCORE_WORDS, Column.has_scores, "each game's average rating"
    ),
    Clue("title", ANY_WORDS, Column.has_titles, "titles"),
)


def strong_clues(in_reviews: bool) -> tuple[Clue, ...]:
    return STRONG_IN_REVIEWS if in_reviews else STRONG_IN_CATALOGUES
