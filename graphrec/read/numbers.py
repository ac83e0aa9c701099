"""Numbers and ratings as people type them, and the tools that convert any column."""

from collections.abc import Callable, Iterable

import polars as pl

from graphrec.core.scale import Scale
from graphrec.errors import InputError

# Gives the file and line of a cell, for a message.
Place = Callable[[str], str]
# Converts a column.
Reader = Callable[[pl.Series], pl.Series]
# The column that `per_value` hands to its converter.
TEXT = pl.col("text")

BLANK = r"(?i)^(n/?a|nan|nat|null|none|nil|unknown|unrated|\\N|[-\u2013\u2014?]+|#n/a)$"
GUEST = r"(?i)^(guest|\[?anonymous\]?|\(not set\))$"
THUMB_UP = "true|yes|y|up|thumbs up|like|liked|recommended|positive|👍"
THUMB_DOWN = "false|no|n|down|thumbs down|dislike|disliked|not recommended|negative|👎"
# The endings by which a rating such as "4/5" or "80%" states its own scale.
SCALE_ENDINGS = {
    Scale.percent: r"\s*(%|(/|out of|of)\s*100)$",
    Scale.ten: r"\s*(/|out of|of)\s*10([.,]0)?(\s*stars)?$",
    Scale.stars: r"\s*((/|out of|of)\s*5([.,]0)?(\s*stars)?|stars?|★)$",
}
# What may stand before or after a number of each role.
UNITS = {
    "hours": r"(h|hrs?|hours?)( on record| played)?",
    "minutes": r"m|mins?|minutes?",
    "price": r"\p{L}{0,2}\p{Sc}|\p{L}{1,3}\.?",
    "rating": r"points?|pts",
}
# In 1,234 and 1.234, the mark may be for decimals or for thousands.
EITHER_MARK = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"
LAST_MARK = r"^\D*(?:\d+|[\d.,\s]+[.,\s]\d{3})([.,])\d+\D*$"
DECIMAL_COMMA = r"^-?(\d*|\d{1,3}(\.\d{3})+),\d+$"


def distinct_texts(cells: pl.Series) -> pl.Series:
    # Without `maintain_order`, polars takes three times as long and copies the column.
    return cells.unique(maintain_order=True).drop_nulls().cast(pl.String)


def per_value(cells: pl.Series, convert: Reader) -> pl.Series:
    """Convert a column by converting each different cell once."""
    distinct = distinct_texts(cells)
    positions = cells.cast(pl.Enum(distinct)).to_physical()
    return convert(distinct.alias("text")).gather(positions).alias("value")


def per_text(cells: pl.Series, convert: Callable[[str], str | None]) -> pl.Series:
    """`per_value` for a Python function of one cell. An empty result is null."""

    def convert_all(distinct: pl.Series) -> pl.Series:
        return pl.Series([convert(cell) or None for cell in distinct], dtype=pl.String)

    return per_value(cells, convert_all)


def keep_where(cells: pl.Series, condition: pl.Series) -> pl.Series:
    """The cells, with null where the condition is false."""
    failed = (~condition).fill_null(False)
    return cells.set(failed, None) if failed.any() else cells


def filled(cells: pl.Series) -> pl.Series:
    """A column of numbers or dates, with null for each way of saying "no value"."""
    return keep_where(cells, ~cells.str.contains(BLANK))


def as_ids(cells: pl.Series) -> pl.Series:
    """A column of whole numbers that a program held as floats has ".0" on every one."""
    if all(part.str.contains(r"^\d+\.0$").all() for part in (cells.head(), cells)):
        return cells.str.strip_suffix(".0")
    is_ascii = TEXT.str.len_bytes() == TEXT.str.len_chars()
    if not cells.to_frame("text").select(is_ascii.all()).item():
        return cells.str.normalize("NFC")
    return cells


def is_guest(users: pl.Series, stand_in: pl.Series | None = None) -> pl.Series:
    """Where a row names no user. Some shops give all guests the id 0."""
    guests = users.str.contains(GUEST).fill_null(True)
    if stand_in is None:
        return guests
    is_zero = users.is_in(["0", "0.0"]).fill_null(False)
    is_shared = stand_in.filter(is_zero).drop_nulls().n_unique() > 1
    return guests | is_zero if is_shared else guests


def decimal_mark(columns: Iterable[pl.Series]) -> str | None:
    """The mark that a file's numbers show, such as the comma in 4,5, if they agree."""
    marks: set[str] = set()
    for column in columns:
        cells = distinct_texts(column)
        clear = cells.filter(~cells.str.contains(EITHER_MARK))
        marks.update(clear.str.extract(LAST_MARK).drop_nulls().unique())
    return {".": "point", ",": "comma"}[marks.pop()] if len(marks) == 1 else None


def numbers(
    cells: pl.Series, role: str, decimal: str | None, place: Place = str
) -> pl.Series:
    """Null where a cell is no number. With no `decimal` mark, 1.234 is a fraction."""
    unit = UNITS[role]
    bare = TEXT.str.normalize("NFKC").str.to_lowercase()
    bare = bare.str.replace_all(rf"^(?:{unit})|(?:{unit})$", "").str.strip_chars()
    bare = bare.str.replace_all(r"[ '\u2019](\d{3})", "$1")
    has_decimal_comma = (
        pl.when(bare.str.contains(EITHER_MARK))
        .then(decimal == "comma")
        .otherwise(bare.str.contains(DECIMAL_COMMA))
    )
    value = (
        pl.when(has_decimal_comma)
        .then(bare.str.replace_all(".", "", literal=True).str.replace(",", "."))
        .otherwise(bare.str.replace_all(r",(\d{3})", "$1"))
        .cast(pl.Float64, strict=False)
    )
    finite = pl.when(value.is_finite()).then(value)

    def convert(distinct: pl.Series) -> pl.Series:
        is_unsure = distinct.str.contains(EITHER_MARK) & distinct.str.contains(",")
        if decimal is None and is_unsure.any():
            cell = distinct.filter(is_unsure)[0]
            raise InputError(
                f"{place(cell)}: the comma in {cell} may mark decimals or thousands.\n"
                "Name the decimal mark with --decimal comma or --decimal point"
            )
        return distinct.to_frame().select(finite).to_series()

    return per_value(cells, convert)


def split_ratings(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each rating's number, still as text, and the scale that it states, if any."""
    lower = TEXT.str.to_lowercase()
    thumb = pl.coalesce(
        pl.when(lower.is_in(THUMB_UP.split("|"))).then(pl.lit("1")),
        pl.when(lower.is_in(THUMB_DOWN.split("|"))).then(pl.lit("0")),
    )
    is_drawn = lower.str.contains("^[★☆⭐\ufe0f]+$")
    stars = pl.when(is_drawn).then(lower.str.count_matches("[★⭐]").cast(pl.String))
    without_ending = lower.str.replace("|".join(SCALE_ENDINGS.values()), "")
    stated = pl.coalesce(
        pl.when(thumb.is_not_null()).then(pl.lit(Scale.thumbs.value)),
        pl.when(is_drawn).then(pl.lit(Scale.stars.value)),
        *(
            pl.when(lower.str.contains(ending)).then(pl.lit(scale.value))
            for scale, ending in SCALE_ENDINGS.items()
        ),
    )
    both = pl.struct(number=pl.coalesce(thumb, stars, without_ending), stated=stated)

    def convert(distinct: pl.Series) -> pl.Series:
        split = distinct.to_frame().select(both).to_series()
        # As an enum, a rating takes one byte, and as text sixteen.
        number = pl.Enum(split.struct.field("number").drop_nulls().unique())
        return split.cast(pl.Struct({"number": number, "stated": pl.Enum(Scale)}))

    split = per_value(cells, convert)
    return split.struct.field("number"), split.struct.field("stated")
