"""Tests of what a column's values look like, and of what they vary with."""

import polars as pl

from graphrec.errors import InputError
from graphrec.read import dates, numbers
from graphrec.read.raw_table import is_short
from graphrec.system.clock import latest_credible

# Where a few odd cells must not decide, so many have to fit.
NEARLY_ALL = 0.9
# Below this chance, ratings that agree within each game are no coincidence.
CHANCE = 0.001
# Users may well all love some games and all hate the others.
LEAST_AVERAGES = 3
WORDS = r"\p{L}.* | .*\p{L}|^\p{Lu}\p{Ll}{2,}[\p{L}:'!.-]*$|^\p{Lo}+$"
GUEST_ID = r"(?i)^(guest|\[?anonymous\]?|\(not set\))$"
EARLIEST_REVIEW = 631_152_000_000  # 1990


def are_titles(cells: pl.Series) -> bool:
    """Whether most different values are words, and not codes."""
    distinct = cells.drop_nulls().unique()
    return 2 * distinct.str.contains(WORDS).sum() >= len(distinct) > 0


def are_distinct(cells: pl.Series) -> bool:
    return cells.drop_nulls().n_unique() >= NEARLY_ALL * cells.count() > 0


def may_be_ids(cells: pl.Series) -> bool:
    """Whether most cells are filled, and none is a text, a fraction or a flag."""
    is_measure = cells.str.contains(r"(?i)^(-?\d*\.\d*[1-9]\d*|true|false)$")
    is_filled = 2 * cells.count() > len(cells)
    return is_filled and is_short(cells) and not is_measure.any()


def are_sparse_numbers(cells: pl.Series) -> bool:
    """Whether most filled cells are numbers and some are blank or 0, as in a matrix."""
    numbers = cells.cast(pl.Float64, strict=False)
    return (
        2 * numbers.count() >= cells.count() > 0 and (numbers.fill_null(0) == 0).any()
    )


def are_ratings(cells: pl.Series, highest: int = 10) -> bool:
    filled = numbers.filled(cells).drop_nulls()
    if not (len(filled) and is_short(filled)):
        return False
    texts, _ = numbers.split_ratings(filled)
    values = numbers.numbers(texts, "rating", "point", str)
    return bool(values.is_between(-1, highest).fill_null(False).all())


def are_written_dates(cells: pl.Series) -> bool:
    """Whether nearly all are dates that no number could be mistaken for."""
    filled = numbers.filled(cells).drop_nulls()
    has_shape = filled.str.contains(
        r"^.{0,30}(\d\D{1,12}\d+\D+\d|\p{L}.*\d{4}).{0,40}$"
    )
    if has_shape.sum() <= NEARLY_ALL * len(filled):
        return False
    read = (dates.timestamps(filled, order, str).count() for order in ("dmy", "mdy"))
    return any(count >= NEARLY_ALL * len(filled) for count in read)


def are_review_dates(cells: pl.Series, order: str | None) -> bool:
    """Whether every filled cell is, beyond doubt, a date that a review could have."""
    filled = numbers.filled(cells).drop_nulls()
    # Small numbers would pass for years.
    are_small = filled.cast(pl.Float64, strict=False) < dates.SPREADSHEET_DAYS[0]
    if filled.is_empty() or are_small.any():
        return False
    try:
        times = dates.timestamps(filled, order, str)
    except InputError:
        return False
    is_credible = times.is_between(EARLIEST_REVIEW, latest_credible())
    return bool(is_credible.fill_null(False).all())


def follows(cells: pl.Series, keys: pl.Series, share: float = 0.5) -> bool | None:
    """Whether this share of the repeated keys have one value. None if none repeats."""
    groups = _repeated(cells, keys)
    if groups.is_empty():
        return None
    return (groups["values"] == 1).sum() >= share * len(groups)


def is_one_per_game(cells: pl.Series, games: pl.Series) -> bool:
    """Whether each game has one value, and each value one game, as with titles."""
    pairs = pl.DataFrame({"game": games, "value": cells}).drop_nulls().unique()
    return are_distinct(pairs["game"]) and are_distinct(pairs["value"])


def is_games_average(ratings: pl.Series, games: pl.Series) -> bool:
    """Whether a game's rows agree on the rating more surely than its users could."""
    groups = _repeated(ratings, games)
    if groups.is_empty() or (groups["values"] > 1).any():
        return False
    shares = groups["first"].value_counts(normalize=True)["proportion"]
    if len(shares) < LEAST_AVERAGES:
        return False
    two_agree = float((shares**2).sum())
    return bool(two_agree ** int((groups["rows"] - 1).sum()) < CHANCE)


def pairs_like_reviews(ids: pl.Series, others: pl.Series) -> bool:
    """Whether both columns repeat but their pairs do not, as with users and games."""
    pairs = pl.DataFrame({"id": ids, "other": others}).drop_nulls()
    both_repeat = all(column.is_duplicated().any() for column in pairs)
    are_new = pairs.n_unique() >= NEARLY_ALL * len(pairs)
    return both_repeat and are_new and may_be_ids(ids)


def is_guest(users: pl.Series, stand_in: pl.Series | None = None) -> pl.Series:
    """Where a row names no user. Some shops give all guests the id 0."""
    guests = users.str.contains(GUEST_ID).fill_null(True)
    if stand_in is None:
        return guests
    is_zero = users.is_in(["0", "0.0"]).fill_null(False)
    is_shared = stand_in.filter(is_zero).drop_nulls().n_unique() > 1
    return guests | is_zero if is_shared else guests


def _repeated(cells: pl.Series, keys: pl.Series) -> pl.DataFrame:
    """For each key with several filled rows: their number, their values', the first."""
    value = pl.col("value")
    pairs = pl.DataFrame({"key": keys, "value": cells}).drop_nulls()
    groups = pairs.group_by("key").agg(
        rows=pl.len(), values=value.n_unique(), first=value.first()
    )
    return groups.filter(pl.col("rows") > 1)
