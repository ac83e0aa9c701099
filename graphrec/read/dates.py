"""Dates in any usual spelling, as milliseconds since 1970. A time with no zone is taken as UTC."""

from collections.abc import Callable
from functools import partial

import polars as pl

from graphrec.errors import InputError
from graphrec.read.numbers import TEXT, per_value

DAY = 86_400_000
SPREADSHEET_1970 = 25_569
ISO = (
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f%#z",
    "%Y-%m-%d %H:%M:%S%.f%#z",
)
CLOCK = (
    r"^(?<day>.*?)(?:(?:t|,? +(?:at +)?)(?<h>\d{1,2}):(?<m>[0-5]\d)(?::(?<s>[0-5]\d(?:\.\d+)?))?"
    r" *(?:(?<half>[ap])\.?m\.?)? *(?:z|utc|gmt)? *(?:(?<sign>[+-])(?<zone_h>\d\d?):?(?<zone_m>\d\d)?)?"
    r"(?: *[\[(].*)?(?<year> \d{4})?)?$"
)
SPELLINGS = {
    r"^\d{4} ": ("%Y %m %d", "%Y %b %d"),
    r" \d{4}$": ("%d %b %Y", "%b %d %Y"),
    r" \d\d$": ("%d %b %y", "%b %d %y"),
}
NUMERIC_DAY = r"^\d\d? \d\d? \d\d(\d\d)?$"


def moments(
    cells: pl.Series, order: str | None, place: Callable[[str], str]
) -> pl.Series:
    """Null where a cell is no date. Each reader sees only what the faster ones before it left."""
    numbers = cells.cast(pl.Float64, strict=False)
    found = _from_numbers(numbers)
    readers: tuple[Callable[[pl.Series], pl.Series], ...] = (
        *(partial(_from_format, format=format) for format in ISO),
        lambda rest: per_value(
            rest, lambda distinct: _from_words(distinct, order, place)
        ),
    )
    for reader in readers:
        rest = (found.is_null() & cells.is_not_null()).arg_true()
        if len(rest):
            found = found.scatter(rest, reader(cells.gather(rest)))
    return found


def years(cells: pl.Series) -> pl.Series:
    """The year of a release date, which needs no day or month, and so is never ambiguous."""
    written = cells.str.extract(r"(?:^|\D)((?:18|19|20)\d\d)(?:\D|$)").cast(pl.Int64)
    numbers = cells.cast(pl.Float64, strict=False)
    counted = _from_numbers(numbers.set((numbers < 10_000).fill_null(False), None))
    return counted.cast(pl.Datetime("ms")).dt.year().cast(pl.Int64).fill_null(written)


def _from_format(cells: pl.Series, format: str) -> pl.Series:
    # %Y would also take the 03 of 03-04-20.
    cells = cells.set(~cells.str.contains(r"^[12]\d{3}").fill_null(False), None)
    return cells.str.to_datetime(
        format, time_unit="ms", strict=False, cache=False
    ).dt.epoch("ms")


def _from_numbers(numbers: pl.Series) -> pl.Series:
    """The range of a column tells years, spreadsheet days and 20200131 apart; size tells seconds from their parts."""
    for low, high, digits in (
        (1970, 2100, "0101000000"),
        (19700101, 21001231, "000000"),
        (1.97e13, 2.1e13, ""),
    ):
        if numbers.is_between(low, high).all() and numbers.count():
            return _from_format(
                numbers.cast(pl.Int64).cast(pl.String) + digits, "%Y%m%d%H%M%S"
            )
    if numbers.is_between(20_000, 80_000).median():
        numbers = ((numbers - SPREADSHEET_1970) * 86_400).round()
    n = pl.col("n")
    unit = (
        pl.when(n < 1e11)
        .then(n * 1000)
        .when(n < 1e14)
        .then(n)
        .when(n < 1e17)
        .then(n / 1000)
        .otherwise(n / 1e6)
    )
    return numbers.to_frame("n").select(
        pl.when(unit.is_between(-1e12, 1e13)).then(unit).round().cast(pl.Int64)
    )["n"]


def _from_words(
    cells: pl.Series, order: str | None, place: Callable[[str], str]
) -> pl.Series:
    parts = (
        cells.str.normalize("NFKC")
        .str.to_lowercase()
        .str.extract_groups(CLOCK)
        .struct.unnest()
    )
    days = per_value(parts["day"] + parts["year"].fill_null(""), _plain_days)
    order = order or _order(days, cells, place)
    h, m, s, zone_h, zone_m = (
        pl.col(name).cast(pl.Float64).fill_null(0)
        for name in ("h", "m", "s", "zone_h", "zone_m")
    )
    hour = (
        pl.when(pl.col("half").is_null())
        .then(h)
        .otherwise(h % 12 + (pl.col("half") == "p") * 12)
    )
    zone = (zone_h * 60 + zone_m) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    clock = (
        pl.when(h <= 24)
        .then(((hour * 60 + m - zone) * 60 + s) * 1000)
        .round()
        .cast(pl.Int64)
    )
    return (
        per_value(days, lambda distinct: _midnights(distinct, order))
        + parts.select(clock).to_series()
    )


def _plain_days(days: pl.Series) -> pl.Series:
    """Turn friday, march 6th, 2020 into mar 6 2020."""
    days = days.str.replace(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "").str.replace(
        r"(\d)(st|nd|rd|th)( of)?\b", "$1"
    )
    return (
        days.str.replace(r"([a-z]{3})[a-z]*", " $1 ")
        .str.replace_all(r"[-/.,\s年月日]+", " ")
        .str.strip_chars()
    )


def _order(days: pl.Series, cells: pl.Series, place: Callable[[str], str]) -> str:
    """One day past the 12th settles a whole column."""
    numeric = pl.DataFrame({"day": days, "cell": cells}).filter(
        pl.col("day").str.contains(NUMERIC_DAY)
    )
    first, second = (
        pl.col("day").str.split(" ").list.get(at).cast(pl.Int64) for at in (0, 1)
    )
    shown = {
        "dmy": numeric.filter(first.is_between(13, 31), second <= 12)["cell"],
        "mdy": numeric.filter(second.is_between(13, 31), first <= 12)["cell"],
    }
    orders = [order for order, examples in shown.items() if len(examples)]
    unsure = numeric.filter(first != second, first <= 12, second <= 12)["cell"]
    if len(orders) == 2:
        day_first, month_first = shown["dmy"][0], shown["mdy"][0]
        cause = f"{place(month_first)}: {month_first} has the month first, but {day_first} has the day first"
    elif not orders and len(unsure):
        cause = f"{place(unsure[0])}: {unsure[0]} may have the day or the month first, and no other date tells"
    else:
        return orders[0] if orders else "dmy"
    raise InputError(f"{cause}.\nSay which with --dates dmy or --dates mdy")


def _midnights(days: pl.Series, order: str) -> pl.Series:
    numeric = {"dmy": "%d %m", "mdy": "%m %d"}[order]
    spellings = {
        **SPELLINGS,
        r"\d \d{4}$": (f"{numeric} %Y",),
        r"^\d\d? \d\d? \d\d$": (f"{numeric} %y",),
    }
    day = pl.coalesce(
        pl.when(TEXT.str.contains(shape)).then(TEXT.str.to_date(format, strict=False))
        for shape, formats in spellings.items()
        for format in formats
    )
    return days.to_frame().select(day.cast(pl.Int64) * DAY).to_series()
