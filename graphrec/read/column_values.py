"""Tests of what a column's values look like, and of what they vary with."""

from dataclasses import dataclass, replace

import polars as pl

from graphrec.errors import InputError
from graphrec.read import dates, events, game_details, numbers
from graphrec.system.clock import latest_credible

# Values are tested on so many rows.
TESTED_ROWS = 50_000
# Where a few odd cells must not decide, so many have to fit.
NEARLY_ALL = 0.9
# Below this chance, ratings that agree within each game are no coincidence.
CHANCE = 0.001
# Fewer different numbers may be flags, or games that all users love or hate.
LEAST_STEPS = 3
# A longer cell is no id, title or date.
LONGEST_SHORT_CELL = 200
EARLIEST_REVIEW = 631_152_000_000  # 1990
WORDS = r"\p{L}.* | .*\p{L}|^\p{Lu}\p{Ll}{2,}[\p{L}:'!.-]*$|^\p{Lo}+$"
WRITTEN_DATE = r"^.{0,30}(\d\D{1,12}\d+\D+\d|\p{L}.*\d{4}).{0,40}$"


def is_short(cells: pl.Series) -> bool:
    """Whether each cell is one brief value, and no text, list or object."""
    is_long = cells.str.len_bytes() > LONGEST_SHORT_CELL
    return not (is_long | cells.str.contains(r'^(\[["{\[\]]|\{")')).any()


def are_distinct(cells: pl.Series) -> bool:
    return cells.drop_nulls().n_unique() >= NEARLY_ALL * cells.count() > 0


@dataclass(frozen=True)
class Column:
    """A column, with the user and game of its first rows, or nulls if unknown."""

    whole: pl.Series
    users: pl.Series
    games: pl.Series
    date_order: str | None

    @property
    def cells(self) -> pl.Series:
        return self.whole.head(TESTED_ROWS)

    def follows(self, keys: pl.Series, share: float = 0.5) -> bool | None:
        """Whether this share of repeated keys have one value. None if none repeats."""
        pairs = pl.DataFrame({"key": keys, "value": self.cells}).drop_nulls()
        repeated = pairs.filter(pl.col("key").is_duplicated())
        values = repeated.group_by("key").n_unique()["value"]
        return (values == 1).sum() >= share * len(values) if len(values) else None

    def may_be_ids(self) -> bool:
        """Whether most cells are filled, and none is a text, a fraction or a flag."""
        is_measure = self.cells.str.contains(r"(?i)^(-?\d*\.\d*[1-9]\d*|true|false)$")
        is_filled = 2 * self.cells.count() > len(self.cells)
        return is_filled and is_short(self.cells) and not is_measure.any()

    def pairs_like_reviews(self, others: pl.Series) -> bool:
        """Whether both columns repeat but their pairs do not, as users and games do."""
        pairs = pl.DataFrame({"id": self.cells, "other": others}).drop_nulls()
        both_repeat = all(column.is_duplicated().any() for column in pairs)
        are_new = pairs.n_unique() >= NEARLY_ALL * len(pairs)
        return both_repeat and are_new and self.may_be_ids()

    def has_words(self) -> bool:
        """Whether most different values are words, and not codes."""
        distinct = self.cells.drop_nulls().unique()
        return 2 * distinct.str.contains(WORDS).sum() >= len(distinct) > 0

    def has_titles(self) -> bool:
        """Whether a catalogue has other words on each row."""
        return is_short(self.cells) and self.has_words() and are_distinct(self.cells)

    def has_own_words(self) -> bool:
        """Whether each game of a log has words, which no other game has."""
        pairs = pl.DataFrame({"game": self.games, "value": self.cells})
        return all(map(are_distinct, pairs.drop_nulls().unique())) and self.has_words()

    def names_games(self) -> bool:
        """A "name" may be the reviewer's, unless users have several."""
        return self.follows(self.users) is False and self.has_own_words()

    def names_repeated_games(self) -> bool:
        """Until a game repeats, the headlines of its reviews pass for titles."""
        is_games = self.follows(self.games, NEARLY_ALL) and not self.follows(self.users)
        return bool(is_games) and self.games.n_unique() > 1 and self.has_own_words()

    def has_events(self) -> bool:
        # The first refund may come late.
        return events.are_events(self.whole)

    def has_play_time(self) -> bool:
        amounts = self.cells.cast(pl.Float64, strict=False) >= 0
        is_numeric = amounts.sum() == self.cells.count() > 0
        return is_numeric and not self.follows(self.games, 1)

    def has_stock(self) -> bool:
        """Where games repeat, a quantity is that of an order."""
        filled = numbers.filled(self.cells)
        amounts = filled.cast(pl.Float64, strict=False)
        return amounts.count() == filled.count() > 0 and are_distinct(self.games)

    def has_ratings(self, highest: int = 10) -> bool:
        """Whether all are ratings, and no property of their user or game."""
        filled = numbers.filled(self.cells).drop_nulls()
        if filled.is_empty() or not is_short(filled):
            return False
        values = numbers.numbers(numbers.split_ratings(filled)[0], "rating", "point")
        is_fixed = self.follows(self.users, 1) or self.follows(self.games, 1)
        return not is_fixed and values.is_between(-1, highest).sum() == len(filled)

    def has_scores(self) -> bool:
        return self.has_ratings(100) and game_details.averages(self.cells).count() > 0

    def has_grades(self) -> bool:
        """Whether the numbers look like ratings, whatever the column is called."""
        values = self.cells.drop_nulls().cast(pl.Float64, strict=False)
        are_grades = values.is_between(1, 10).sum() == len(values)
        return are_grades and values.n_unique() >= LEAST_STEPS and self.has_ratings()

    def has_verdicts(self) -> bool:
        """Whether all state their own scale, as "thumbs up" and "4/5" do."""
        cells = self.cells.drop_nulls()
        # Flags and percentages are more often something else.
        if cells.str.contains(r"(?i)^(true|false|yes|no|y|n)$|%").any():
            return False
        return not numbers.split_ratings(cells)[1].has_nulls() and self.has_ratings()

    def is_games_average(self) -> bool:
        """Whether a game's rows agree on a rating more surely than its users could."""
        rows = {"user": self.users, "game": self.games, "rating": self.cells}
        rated = pl.DataFrame(rows).unique().drop_nulls(["game", "rating"])
        rated = rated.filter(pl.col("game").is_duplicated())
        averages = rated.unique(["game", "rating"])
        shares = averages["rating"].value_counts(normalize=True)["proportion"]
        if averages["game"].is_duplicated().any() or len(shares) < LEAST_STEPS:
            return False
        two_agree = float((shares**2).sum())
        return two_agree ** (len(rated) - len(averages)) < CHANCE

    def has_years(self) -> bool:
        return 2 * dates.years(self.cells).count() > self.cells.count()

    def has_written_dates(self) -> bool:
        """Whether nearly all are dates that no number could be mistaken for."""
        filled = numbers.filled(self.cells).drop_nulls()
        least = NEARLY_ALL * len(filled)
        return filled.str.contains(WRITTEN_DATE).sum() > least and any(
            dates.timestamps(filled, order).count() >= least for order in ("dmy", "mdy")
        )

    def has_review_dates(self) -> bool:
        """Whether each filled cell is, beyond doubt, the date of its own review."""
        filled = numbers.filled(self.cells).drop_nulls()
        # Small numbers would pass for years.
        are_small = filled.cast(pl.Float64, strict=False) < dates.SPREADSHEET_DAYS[0]
        if are_small.any() or self.follows(self.games):
            return False
        try:
            times = dates.timestamps(filled, self.date_order)
        except InputError:
            return False
        credible = times.is_between(EARLIEST_REVIEW, latest_credible())
        return credible.sum() == len(filled) > 0

    def has_written_review_dates(self) -> bool:
        """Whether they are, once an option says if the day or the month is first."""
        day_first = replace(self, date_order="dmy")
        return self.has_written_dates() and day_first.has_review_dates()
