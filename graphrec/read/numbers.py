"""Numbers and ratings as people type them."""

from collections.abc import Callable, Iterable

import polars as pl

from graphrec.core.scale import Scale
from graphrec.errors import InputError

BLANK = r"(?i)^(n/?a|nan|nat|null|none|nil|unknown|unrated|\\N|[-\u2013\u2014?]+|#n/a)$"
THUMBS = {
    **dict.fromkeys(
        [
            "true",
            "yes",
            "y",
            "up",
            "thumbs up",
            "like",
            "liked",
            "recommended",
            "positive",
            "👍",
        ],
        "1",
    ),
    **dict.fromkeys(
        [
            "false",
            "no",
            "n",
            "down",
            "thumbs down",
            "dislike",
            "disliked",
            "not recommended",
        ],
        "0",
    ),
    **dict.fromkeys(["negative", "👎"], "0"),
}
# A rating such as "4/5" or "80%" states its own scale.
MARKS = {
    Scale.stars: r"\s*((/|out of|of)\s*5([.,]0)?(\s*stars)?|stars?|★)$",
    Scale.ten: r"\s*(/|out of|of)\s*10([.,]0)?(\s*stars)?$",
    Scale.percent: r"\s*(%|(/|out of|of)\s*100)$",
}
SCALE_OF_COLUMN = {"stars": Scale.stars, "starrating": Scale.stars} | dict.fromkeys(
    [
        "recommended",
        "recommend",
        "isrecommended",
        "votedup",
        "thumbsup",
        "thumbs",
        "liked",
    ],
    Scale.thumbs,
)
UNITS = {
    "hours": r"h|hrs?|hours?",
    "price": r"\p{L}{0,2}\p{Sc}|\p{L}{1,3}\.?",
    "rating": r"points?|pts",
}
EITHER_MARK = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"
TEXT = pl.col("text")


def per_value(cells: pl.Series, convert: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Convert each different cell once."""
    distinct = cells.drop_nulls().unique(maintain_order=True).alias("text")
    table = pl.DataFrame([distinct, convert(distinct).alias("value")])
    found = (
        cells.to_frame("text")
        .lazy()
        .join(table.lazy(), on="text", how="left", maintain_order="left")
    )
    return found.select("value").collect(engine="streaming").to_series()


def filled(cells: pl.Series) -> pl.Series:
    """The cells of a number or date column, with null for each way of saying "no value"."""
    blank = cells.str.contains(BLANK).fill_null(False)
    return cells.set(blank, None) if blank.any() else cells


def decimal_mark(columns: Iterable[pl.Series]) -> str | None:
    """The mark that a file's numbers show, such as the comma in 4,5. Neither 1,234 nor 1.234 shows anything."""
    cells = pl.concat(
        [pl.Series(dtype=pl.String), *(column.unique() for column in columns)]
    )
    marks = cells.filter(~cells.str.contains(EITHER_MARK)).str.extract(
        r"^\D*(?:\d+|[\d.,\s]+[.,\s]\d{3})([.,])\d+\D*$"
    )
    shown = marks.drop_nulls().unique().to_list()
    return {".": "point", ",": "comma"}[shown[0]] if len(shown) == 1 else None


def numbers(
    cells: pl.Series, role: str, decimal: str | None, place: Callable[[str], str]
) -> pl.Series:
    """Null where a cell is no number. With no `decimal` mark known, 1.234 is read as programs write it."""

    def convert(distinct: pl.Series) -> pl.Series:
        unsure = distinct.filter(
            distinct.str.contains(EITHER_MARK)
            & distinct.str.contains(",", literal=True)
        )
        if decimal is None and len(unsure):
            raise InputError(
                f"{place(unsure[0])}: the comma in {unsure[0]} may mark decimals or thousands.\n"
                "Name the decimal mark with --decimal comma or --decimal point"
            )
        unit = UNITS[role]
        bare = (
            TEXT.str.normalize("NFKC")
            .str.to_lowercase()
            .str.replace_all(rf"^(?:{unit})|(?:{unit})$", "")
        )
        bare = bare.str.strip_chars().str.replace_all(r"[ '\u2019](\d{3})", "$1")
        commas = bare.str.contains(r"^-?(\d*|\d{1,3}(\.\d{3})+),\d+$")
        value = (
            pl.when(
                pl.when(bare.str.contains(EITHER_MARK))
                .then(decimal == "comma")
                .otherwise(commas)
            )
            .then(bare.str.replace_all(".", "", literal=True).str.replace(",", "."))
            .otherwise(bare.str.replace_all(r",(\d{3})", "$1"))
            .cast(pl.Float64, strict=False)
        )
        return (
            distinct.to_frame()
            .select(pl.when(value.is_finite()).then(value))
            .to_series()
        )

    return per_value(cells, convert)


def split_ratings(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each rating's number, still as text, and the scale that it states, if any."""
    lower = TEXT.str.to_lowercase()
    drawn = lower.str.contains("^[★☆⭐\ufe0f]+$")
    number = (
        pl.when(drawn)
        .then(lower.str.count_matches("[★⭐]").cast(pl.String))
        .otherwise(lower.replace(THUMBS))
    )
    stated = pl.coalesce(
        pl.when(lower.is_in(list(THUMBS))).then(pl.lit(Scale.thumbs.value)),
        *(
            pl.when(lower.str.contains(MARKS[scale])).then(pl.lit(scale.value))
            for scale in reversed(MARKS)
        ),
        pl.when(drawn).then(pl.lit(Scale.stars.value)),
    )
    both = pl.struct(
        number=number.str.replace("|".join(MARKS.values()), ""),
        stated=stated.cast(pl.Enum(Scale)),
    )
    split = per_value(
        cells, lambda distinct: distinct.to_frame().select(both).to_series()
    )
    return split.struct.field("number"), split.struct.field("stated")
