"""Cells that say what kind of product a game is, and how it was received.

Each reader gives null for a cell that it cannot read.
"""

import polars as pl

from graphrec.core.reputation import SENTIMENTS
from graphrec.core.scale import Scale
from graphrec.core.titles.kinds import STATED
from graphrec.core.titles.plain_titles import words
from graphrec.read.numbers import keep_where, per_text

# A column called "type" can hold anything. It holds kinds if this share of it does.
LEAST_KNOWN_KINDS = 0.8
MOST_RATINGS = 10**12


def kinds(cells: pl.Series) -> pl.Series:
    def kind_of(cell: str) -> str | None:
        kind = STATED.get(words(cell))
        return kind.value if kind else None

    return per_text(cells, kind_of)


def are_kinds(cells: pl.Series) -> bool:
    return kinds(cells).count() >= LEAST_KNOWN_KINDS * cells.count()


def counts(cells: pl.Series) -> pl.Series:
    digits = cells.str.normalize("NFKC").str.replace_all(r"[,.\s'](\d{3})\b", "$1")
    numbers = digits.cast(pl.Float64, strict=False)
    return keep_where(numbers, numbers.is_between(0, MOST_RATINGS)).cast(pl.Int64)


def averages(cells: pl.Series) -> pl.Series:
    """Scores on 0..1, by the narrowest scale that holds the whole column."""
    digits = cells.str.normalize("NFKC").str.strip_chars_end("% ").str.replace(",", ".")
    scores = digits.cast(pl.Float64, strict=False)
    # Catalogues write 0 for a game with no score.
    scores = keep_where(scores, scores.is_between(0, 100, closed="right"))
    low, high = next(scale.ends for scale in Scale if (scores <= scale.ends[1]).all())
    return ((scores - low) / (high - low)).clip(0, 1).round(4)


def sentiments(cells: pl.Series) -> pl.Series:
    return keep_where(cells, cells.str.to_lowercase().is_in(list(SENTIMENTS)))
