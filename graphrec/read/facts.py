"""What a catalogue says a product is, and how it was received. A cell that cannot be read is left out."""

import polars as pl

from graphrec.core.reputation import SENTIMENTS
from graphrec.core.scale import Scale
from graphrec.core.titles.kinds import STATED
from graphrec.core.titles.plain_titles import words
from graphrec.read.numbers import per_value

# A column called "type" can hold anything. It holds kinds if this share of its filled cells do.
LEAST_KNOWN_KINDS = 0.8
MOST_RATINGS = 10**12


def kinds(cells: pl.Series) -> pl.Series:
    def convert(distinct: pl.Series) -> pl.Series:
        found = (STATED.get(words(cell)) for cell in distinct)
        return pl.Series([kind and kind.value for kind in found], dtype=pl.String)

    return per_value(cells, convert)


def are_kinds(cells: pl.Series) -> bool:
    return kinds(cells).count() >= LEAST_KNOWN_KINDS * cells.count()


def counts(cells: pl.Series) -> pl.Series:
    digits = cells.str.normalize("NFKC").str.replace_all(r"[,.\s'](\d{3})\b", "$1")
    numbers = digits.cast(pl.Float64, strict=False)
    return numbers.set(
        (~numbers.is_between(0, MOST_RATINGS)).fill_null(False), None
    ).cast(pl.Int64)


def averages(cells: pl.Series) -> pl.Series:
    """On 0..1, by the narrowest scale that holds the whole column. Catalogues write 0 for a game with no score."""
    digits = cells.str.normalize("NFKC").str.strip_chars_end("% ").str.replace(",", ".")
    scores = digits.cast(pl.Float64, strict=False)
    scores = scores.set(
        (~scores.is_between(0, 100, closed="right")).fill_null(False), None
    )
    low, high = next(scale.ends for scale in Scale if (scores <= scale.ends[1]).all())
    return ((scores - low) / (high - low)).clip(0, 1).round(4)


def sentiments(cells: pl.Series) -> pl.Series:
    return cells.set(
        (~cells.str.to_lowercase().is_in(list(SENTIMENTS))).fill_null(False), None
    )
