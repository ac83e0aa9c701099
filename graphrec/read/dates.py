"""Dates in any usual spelling, as milliseconds since 1970 in UTC."""

from datetime import UTC, datetime
from functools import partial

import polars as pl

from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.numbers import TEXT, Place, Reader, keep_where, per_value

SECONDS_PER_DAY = 86_400
# A spreadsheet counts days from 1900. This is its number for 1 January 1970.
SPREADSHEET_1970 = 25_569
SPREADSHEET_DAYS = (20_000, 80_000)
LEAST_UNIX_TIME = 100_000_000
# Ranges of numbers that spell out a date, and the digits that complete it to a second.
SPELLED_NUMBERS = (
    (1970, 2100, "0101000000"),
    (19700101, 21001231, "000000"),
    (1.97e13, 2.1e13, ""),
)
ISO_FORMATS = (
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%dT%H:%M:%S%.f%#z",
    "%Y-%m-%d %H:%M:%S%.f%#z",
)
DAY_AND_TIME = r"""(?x)
    ^(?<day>.*?)
    (?:
        (?:t|,?\ +(?:at\ +)?)
        (?<hour>\d{1,2}):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d(?:\.\d+)?))?
        \ *(?:(?<half>[ap])\.?m\.?)?
        \ *(?:z|utc|gmt)?
        \ *(?:(?<sign>[+-])(?<zone_hours>\d\d?):?(?<zone_minutes>\d\d)?)?
        (?:\ *[\[(].*)?     # The zone's name, as in [Europe/Paris].
        (?<year>\ \d{4})?   # Unix tools put the year after the time.
    )?$"""
ORDERS = {"dmy": "%d %m", "mdy": "%m %d"}
# The formats to try for each shape of a day, after `_plain_days`.
DAY_FORMATS = {
    r"^\d{4} ": ("%Y %m %d", "%Y %b %d"),
    r" \d{4}$": ("%d %b %Y", "%b %d %Y"),
    r" \d\d$": ("%d %b %y", "%b %d %y"),
}
# What scraped pages put before a date.
LEAD_IN = r"^(posted|updated|added|last edited|reviewed( in .*)? on):? +"
# Steam writes 0 for never, and leaves out the year of this year's reviews.
NO_DATE = r"(?i)^0$|^(posted:? )?([a-z]{3,9} \d\d?|\d\d? [a-z]{3,9})\.?$"
# The year of 3-Jan-00, Jan-00, Jan 3, 00, 1/3/00 and '00.
SHORT_YEAR = r"(?:\d\W\p{L}{3,9}\W|\p{L}-|\d, |\d[/.]\d\d?[/.]|^'?)(\d\d)$"
# A two-digit year is of this century, unless that is further ahead than this.
YEARS_AHEAD = 5
# So many cells choose the fastest way to read their column.
SAMPLED = 1000
# No time of day, and no plain number.
WRITTEN_DAY = r"^[^:]*[^:\d.][^:]*$|^\d+\.\d+\.\d+$"


def timestamps(cells: pl.Series, order: str | None, place: Place = str) -> pl.Series:
    """Null where a cell is no date. `order` is "dmy", "mdy", or None to work it out."""
    convert = partial(_timestamps, order=order, place=place)
    # Days repeat, as times do not, and are slow to read.
    if cells.head(SAMPLED).str.contains(WRITTEN_DAY).sum() > SAMPLED / 2:
        return per_value(cells, convert)
    return convert(cells)


def _timestamps(cells: pl.Series, order: str | None, place: Place) -> pl.Series:
    formats = list(ISO_FORMATS)
    if len(cells) > SAMPLED:
        # A format takes longer to fail than to succeed.
        sample = cells.head(SAMPLED)
        formats.sort(key=lambda format: _from_format(sample, format).null_count())
    readers: list[Reader] = [_from_numerals]
    readers += [partial(_from_format, format=format) for format in formats]
    from_words = partial(_from_words, order=order, place=place)
    readers.append(partial(per_value, convert=from_words))
    found = pl.Series(dtype=pl.Int64)
    # Each reader sees only what the faster ones before it left.
    for reader in readers:
        if not found.count():
            found = reader(cells)
        elif found.count() < cells.count():
            unread = (found.is_null() & cells.is_not_null()).arg_true()
            found = found.scatter(unread, reader(cells.gather(unread)))
    return found


def _from_numerals(cells: pl.Series) -> pl.Series:
    numbers = cells.cast(pl.Float64, strict=False)
    if not numbers.count():
        return numbers.cast(pl.Int64)
    # Among Unix times 0 means never, but among small numbers it is the first.
    if (numbers >= LEAST_UNIX_TIME).any() or not (numbers != 0).any():
        numbers = keep_where(numbers, numbers != 0)
    return _from_numbers(numbers)


def years(cells: pl.Series) -> pl.Series:
    """The year of each release date, which needs no order of day and month."""
    written = cells.str.extract(r"(?:^|\D)((?:18|19|20)\d\d)(?:\D|$)").cast(pl.Int64)
    numbers = cells.cast(pl.Float64, strict=False)
    times = _from_numbers(keep_where(numbers, numbers >= 10_000))
    counted = times.cast(pl.Datetime("ms")).dt.year().cast(pl.Int64)
    short = 2000 + cells.str.extract(SHORT_YEAR).cast(pl.Int64, strict=False)
    is_too_late = short > datetime.now(UTC).year + YEARS_AHEAD
    return counted.fill_null(written).fill_null(
        short - 100 * is_too_late.cast(pl.Int64)
    )


def _from_format(cells: pl.Series, format: str) -> pl.Series:
    # %Y would also take the 03 of 03-04-20.
    cells = keep_where(cells, cells.str.contains(r"^[12]\d{3}"))
    times = cells.str.to_datetime(format, time_unit="ms", strict=False, cache=False)
    return times.dt.epoch("ms")


def _from_numbers(numbers: pl.Series) -> pl.Series:
    """A column's range tells years, 20200131, spreadsheet days and Unix time apart."""
    for low, high, missing_digits in SPELLED_NUMBERS:
        if numbers.is_between(low, high).all() and numbers.count():
            digits = numbers.cast(pl.Int64).cast(pl.String) + missing_digits
            return _from_format(digits, "%Y%m%d%H%M%S")
    if numbers.is_between(*SPREADSHEET_DAYS).median():
        numbers = ((numbers - SPREADSHEET_1970) * SECONDS_PER_DAY).round()
    # Its size tells whether Unix time is in seconds, or milli-, micro- or nanoseconds.
    unix = pl.col("unix")
    millis = pl.coalesce(
        pl.when(unix < 1e11).then(unix * 1000),
        pl.when(unix < 1e14).then(unix),
        pl.when(unix < 1e17).then(unix / 1000),
        unix / 1e6,
    )
    plausible = pl.when(millis.is_between(-1e12, 1e13)).then(millis)
    return numbers.to_frame("unix").select(plausible.round().cast(pl.Int64)).to_series()


def _from_words(cells: pl.Series, order: str | None, place: Place) -> pl.Series:
    lower = cells.str.normalize("NFKC").str.to_lowercase().str.replace(LEAD_IN, "")
    parts = lower.str.extract_groups(DAY_AND_TIME).struct.unnest()
    days = per_value(parts["day"] + parts["year"].fill_null(""), _plain_days)
    readings = {
        each: per_value(days, partial(_midnights, order=each)) for each in ORDERS
    }
    midnights = readings[_order(cells, readings["dmy"], readings["mdy"], order, place)]
    return midnights + parts.select(_time_of_day()).to_series()


def _time_of_day() -> pl.Expr:
    """Milliseconds after midnight in UTC, from the groups of DAY_AND_TIME."""

    def number(group: str) -> pl.Expr:
        return pl.col(group).cast(pl.Float64).fill_null(0)

    afternoon = (pl.col("half") == "p") * 12
    hour = pl.coalesce(number("hour") % 12 + afternoon, number("hour"))
    sign = pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    zone = sign * (number("zone_hours") * 60 + number("zone_minutes"))
    seconds = (hour * 60 + number("minute") - zone) * 60 + number("second")
    return pl.when(number("hour") <= 24).then(seconds * 1000).round().cast(pl.Int64)


def _plain_days(days: pl.Series) -> pl.Series:
    """Turn "friday, march 6th, 2020" into "mar 6 2020"."""
    days = days.str.replace(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "")
    days = days.str.replace(r"(\d)(st|nd|rd|th)( of)?\b", "$1")
    days = days.str.replace(r"([a-z]{3})[a-z]*", " $1 ")
    return days.str.replace_all(r"[-/.,\s年月日]+", " ").str.strip_chars()


def _order(
    cells: pl.Series, dmy: pl.Series, mdy: pl.Series, given: str | None, place: Place
) -> str:
    """Whether the day or the month is first. A date that fits only one settles it."""
    day_first = cells.filter(dmy.is_not_null() & mdy.is_null())
    month_first = cells.filter(mdy.is_not_null() & dmy.is_null())
    unsure = cells.filter(dmy != mdy)
    against = {"dmy": len(month_first), "mdy": len(day_first)}
    most = limits.MALFORMED_SHARE * len(cells)
    fitting = [order for order in ORDERS if against[order] <= most]
    # The option may be meant for another file of the load.
    if given and (given in fitting or all(against.values())):
        return given
    if all(against.values()):
        cell = month_first[0]
        cause = f"has the month first, but {day_first[0]} has the day first"
    elif len(month_first):
        return "mdy"
    elif len(day_first) or not len(unsure):
        return "dmy"
    else:
        cell = unsure[0]
        cause = "may have the day or the month first, and no other date tells"
    options = " or ".join(f"--dates {order}" for order in fitting)
    advice = f"Say which with {options}" if options else "Write all in one order."
    raise InputError(f"{place(cell)}: {cell} {cause}.\n{advice}")


def _midnights(days: pl.Series, order: str) -> pl.Series:
    shapes = DAY_FORMATS | {
        r"\d \d{4}$": (f"{ORDERS[order]} %Y",),
        r"^\d\d? \d\d? \d\d$": (f"{ORDERS[order]} %y",),
    }
    day = pl.coalesce(
        pl.when(TEXT.str.contains(shape)).then(TEXT.str.to_date(format, strict=False))
        for shape, formats in shapes.items()
        for format in formats
    )
    return days.to_frame().select(day.dt.epoch("ms")).to_series()
