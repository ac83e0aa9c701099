"""A table's cells as values, and the rows that have to be left out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from graphrec.core.dataset import KEYWORD_KINDS, LONGEST_ID, VIEWED
from graphrec.core.game_fields import GAME_FIELDS, Cells
from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import (
    dates,
    events,
    game_details,
    limits,
    markup,
    numbers,
    stock_cells,
)
from graphrec.read.column_names import (
    NAMES,
    PLAY_TIME,
    SECONDS,
    Roles,
    plain_name,
    usual_role,
    words_of,
)
from graphrec.read.events import Event
from graphrec.read.keyword_cells import keywords
from graphrec.read.numbers import Reader, as_ids, is_guest, keep_where, per_text
from graphrec.read.raw_table import LINE, RawTable
from graphrec.read.table import Table
from graphrec.system.clock import latest_credible

SKIPPED = pl.Schema({"line": pl.Int64(), "reason": pl.String(), "text": pl.String()})
# Every table gets these columns.
OPINIONS = dict.fromkeys(("rating", "liked", "hours"), pl.Float64()) | {
    "stated": pl.Enum(Scale)
}
# Rows that are left out for these reasons are not malformed.
SOUND_REASONS = ("totals row", "cancelled", "no user", "no game")
# A cell of these roles that cannot be read costs its row. A game's detail does not.
MEASURES = ("rating", "hours", "minutes", "date")
THUMBS = pl.lit(Scale.thumbs, pl.Enum(Scale))
LONGEST_SHOWN = 80
EXAMPLES_SHOWN = 3
# For these roles a note counts any lost cells. For others it comes if all are lost.
COUNTED_LOSSES = {
    "price": "prices left out, as they are not numbers",
    "year": "years left out, as they are not dates",
    "date": "dates left out, as they have no year",
}

_CELL_READERS: dict[Cells, Reader] = {
    Cells.ID: as_ids,
    Cells.LINE: partial(per_text, convert=markup.clean),
    Cells.PARAGRAPHS: partial(per_text, convert=markup.description),
    Cells.ADDRESS: partial(per_text, convert=markup.address),
    Cells.YEAR: dates.years,
    Cells.COUNT: game_details.counts,
    Cells.SCORE: game_details.averages,
    Cells.KIND: game_details.kinds,
    Cells.SENTIMENT: game_details.sentiments,
}
# Prices are read along with the other numbers.
READERS: dict[str, Reader] = {"user": as_ids, "game": as_ids} | {
    each.role: _CELL_READERS[each.cells]
    for each in GAME_FIELDS
    if each.cells is not Cells.PRICE
}


@dataclass(frozen=True)
class ParsedTable:
    # Without its cells, which are freed.
    raw: RawTable
    roles: Roles
    # A column for each role, named as in a `Dataset`. Also the `line`, a rating's
    # `stated` scale, `by_title` where a game goes by its title, and an event's `liked`.
    rows: pl.DataFrame
    skipped: pl.DataFrame

    @property
    def name(self) -> str:
        return self.raw.name

    @property
    def ratings(self) -> int:
        return self.rows["rating"].count()


def parse_table(
    table: Table, options: ReadOptions, advance: Callable[[int], None] = lambda _: None
) -> ParsedTable:
    """`advance` is called with each further number of cells that were read."""
    raw, roles = table.raw, table.roles
    texts = {role: _texts(table, role) for role in roles}
    rows = _values(table, texts, options, advance)
    rows = _with_games(rows, roles)
    if "stock" in roles:
        rows = stock_cells.with_nameless_variants(rows, table.cells)
    if "action" in roles:
        rows = _with_events(rows, table)
    reasons = _reasons(rows, texts)
    is_kept = reasons.is_null()
    _note_lost_cells(table, texts, rows, is_kept)
    left_out = table.cells.filter(~is_kept).select(
        line=LINE, reason=reasons.drop_nulls(), text=_shown(roles)
    )
    broken = pl.DataFrame(raw.broken, SKIPPED, orient="row")
    skipped = pl.concat([broken, left_out.cast(SKIPPED)]).sort("line")
    rows = rows.rename({each.role: each.name for each in GAME_FIELDS}, strict=False)
    parsed = ParsedTable(raw, roles, rows.filter(is_kept), skipped)
    check_malformed(parsed)
    _check_nameless(parsed, table)
    # The text of all tables is held at once, so each is let go when it is done with.
    table.cells = raw.cells = raw.sample = pl.DataFrame()
    return parsed


def check_malformed(table: ParsedTable, hints: Sequence[str] = ()) -> None:
    """Refuse a table with many malformed rows. `hints` are options that would help."""
    malformed = table.skipped.filter(~pl.col("reason").is_in(SOUND_REASONS))
    total = len(table.rows) + len(table.skipped)
    if len(malformed) <= limits.MALFORMED_SHARE * total:
        return
    lines = [
        f"{table.name}: {len(malformed):,} of {total:,} rows are malformed, "
        f"over {limits.MALFORMED_SHARE:.0%}."
    ]
    for line, reason, text in malformed.head(EXAMPLES_SHOWN).rows():
        place = table.raw.place(line).removeprefix(f"{table.name}, ")
        lines.append(f"  {place}: {reason} ({text})")
    reasons = malformed["reason"].unique(maintain_order=True)
    blamed = [next((r for r in MEASURES if r in each.split()), "") for each in reasons]
    if all(blamed):
        columns = dict.fromkeys(table.roles[role][0] for role in blamed)
        hints = [*hints, table.raw.chooser.hint("ignore", *columns)]
    advice = f", or add {' or '.join(hints)}" if hints else "."
    raise InputError("\n".join([*lines, f"Mend the file{advice}"]))


def _check_nameless(parsed: ParsedTable, table: Table) -> None:
    """Rows without an id are no fault, but many may mean that the column is wrong."""
    total = len(parsed.rows) + len(parsed.skipped)
    for role in ("user", "game"):
        count = (parsed.skipped["reason"] == f"no {role}").sum()
        column = table.best(role) or table.game
        if count == total > 0:
            raise InputError(
                f"{parsed.name}: no row names a {role}: {column} is empty."
            )
        if count > limits.MALFORMED_SHARE * total:
            table.note(
                f"rows skipped, as they have no {column}: {count:,} of {total:,}."
            )


def _texts(table: Table, role: str) -> pl.Series:
    """The cells of a role's first column, with null for each way of saying "none"."""
    cells, *others = map(table.column, table.roles[role])
    if role == "user":
        cells = keep_where(cells, ~is_guest(cells, *others))
        if others:
            table.note(f"users with no {cells.name} go by their {others[0].name}.")
            return as_ids(cells).fill_null(others[0])
    if role in (*numbers.UNITS, "date", "year"):
        return numbers.filled(cells)
    return cells


def _values(
    table: Table,
    texts: dict[str, pl.Series],
    options: ReadOptions,
    advance: Callable[[int], None],
) -> pl.DataFrame:
    """A column for each role, null where a cell is empty or cannot be read."""
    lines = table.cells[LINE]
    values = {"line": lines}
    texts = dict(texts)
    if "rating" in texts:
        texts["rating"], values["stated"] = numbers.split_ratings(texts["rating"])
    if "price" in texts:
        texts["price"] = texts["price"].str.replace(r"(?i)^free\b.*", "0")
    numeric = [texts[role] for role in numbers.UNITS if role in texts]
    decimal = options.get("decimal") or numbers.decimal_mark(numeric)

    def place(cells: pl.Series, cell: str) -> str:
        return table.raw.place(lines.filter(cells == cell)[0])

    for role, cells in texts.items():
        if role in numbers.UNITS:
            values[role] = numbers.numbers(cells, role, decimal, partial(place, cells))
        elif role == "date":
            order = options.get("dates")
            values[role] = dates.timestamps(cells, order, partial(place, cells))
        elif role in KEYWORD_KINDS:
            lists = [keywords(table.column(name), role) for name in table.roles[role]]
            values[role] = pl.select(pl.concat_list(lists)).to_series()
        elif role == "stock":
            values[role] = stock_cells.stock(table.cells, table.roles[role])
        elif role in READERS:
            values[role] = READERS[role](cells)
        advance(len(lines))
    absent = (
        pl.lit(None, OPINIONS[name]).alias(name)
        for name in OPINIONS
        if name not in values
    )
    return _in_usual_units(pl.DataFrame(values).with_columns(absent), table)


def _in_usual_units(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Turn minutes into hours, and cents into prices."""
    for role in filter(table.has, PLAY_TIME):
        column = table.best(role)
        per_hour = 60 if "minutes" in (role, usual_role(column)) else 1
        if re.search(rf"\b({SECONDS})\b", words_of(column)):
            per_hour = 3600
        # Steam counts whole minutes, so fractions under its name are hours already.
        if plain_name(column).endswith("forever") and (rows[role] % 1 != 0).any():
            per_hour = 1
        rows = rows.with_columns(hours=pl.col(role) / per_hour)
    # Steam's own prices are in cents, and come with the one before the discount.
    is_steams = "initialprice" in table.raw.header and "price" in rows
    if is_steams and (rows["price"] % 1 == 0).all():
        table.note("prices are read as cents.")
        rows = rows.with_columns(pl.col("price") / 100)
    return rows


def _with_games(rows: pl.DataFrame, roles: Roles) -> pl.DataFrame:
    """Let games go by title if there are no ids, or where a review or SKU is blank."""
    if "game" not in roles:
        return rows.with_columns(game="title", by_title=True)
    is_optional = "user" in roles or "sku" in plain_name(roles["game"][0])
    if "title" not in roles or not is_optional:
        return rows.with_columns(by_title=False)
    by_title = pl.col("game").is_null()
    return rows.with_columns(game=pl.coalesce("game", "title"), by_title=by_title)


def _with_events(rows: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Add each row's event, and what it implies where the row has no rating."""
    columns = [table.column(name) for name in table.roles["action"]]
    rows = rows.with_columns(event=events.events_of(columns, rows))
    if meanings := events.describe(columns, rows["event"]):
        ignoring = table.hint("ignore", *table.roles["action"])
        table.note(f"{meanings}. To count all rows alike, add {ignoring}")
    if table.has(*PLAY_TIME):
        # In steam-200k, the 1 on the row of a purchase is no hour of play.
        is_purchase = columns[0].str.to_lowercase() == "purchase"
        is_unplayed = (pl.col("hours").fill_null(1) == 1) & is_purchase
        rows = rows.with_columns(
            hours=pl.when(is_unplayed).then(0.0).otherwise("hours")
        )
    event = pl.col("event")
    thumb = (
        pl.when(event == Event.LIKED).then(1.0).when(event == Event.DISLIKED).then(0.0)
    )
    is_thumb = pl.col("rating").is_null() & thumb.is_not_null()
    is_only_viewed = (event == Event.VIEWED) & pl.col("hours").is_null()
    return rows.with_columns(
        rating=pl.coalesce("rating", thumb),
        stated=pl.when(is_thumb).then(THUMBS).otherwise("stated"),
        liked=pl.when(event == Event.GIVEN_UP)
        .then(0.0)
        .when(is_only_viewed)
        .then(VIEWED),
    )


def _reasons(rows: pl.DataFrame, texts: dict[str, pl.Series]) -> pl.Series:
    """Why each row is left out, or null. A game's unreadable detail costs no row."""
    checks = {}
    if "event" in rows:
        checks["cancelled"] = pl.col("event") == Event.CANCELLED
    for role in ("user", "game") if "user" in texts else ("game",):
        ids = pl.col(role)
        checks |= {
            f"no {role}": ids.is_null(),
            f"{role} id longer than {LONGEST_ID} characters": (
                ids.str.len_chars() > LONGEST_ID
            ),
            f"a list in place of one {role}": ids.str.contains(
                r'^(\[(["{\[]|\d+, ).*\]|\[\]|\{".*\})$'
            ),
            f"{role} id rounded by a spreadsheet": ids.str.contains(
                r"^\d[.,]\d+[Ee]\+\d\d$"
            ),
        }
    for role in MEASURES:
        if role in texts:
            is_unread = rows[role].is_null() & texts[role].is_not_null()
            if role == "date" and is_unread.any():
                is_unread &= ~texts[role].str.contains(dates.NO_DATE)
            elif role in PLAY_TIME:
                is_unread |= rows[role] < 0
            checks[f"bad {role}"] = pl.lit(is_unread)
    if "date" in rows:
        checks["date in the future"] = pl.col("date") > latest_credible()
    names = pl.Enum(list(checks))
    cases = (
        pl.when(failed).then(pl.lit(name, names)) for name, failed in checks.items()
    )
    return rows.select(pl.coalesce(cases)).to_series()


def _note_lost_cells(
    table: Table,
    texts: dict[str, pl.Series],
    rows: pl.DataFrame,
    is_kept: pl.Series,
) -> None:
    barren = []
    for role, cells in texts.items():
        if role in ("user", "game", "action") or not is_kept.any():
            continue
        found = rows[role].list.first() if role in KEYWORD_KINDS else rows[role]
        is_lost = found.is_null() & cells.is_not_null() & is_kept
        if role == "date" and is_lost.any():
            is_lost &= cells != "0"
        if role in COUNTED_LOSSES and (lost := is_lost.sum()):
            table.note(f"{COUNTED_LOSSES[role]}: {lost:,}.")
        elif not found.count():
            barren += table.roles[role]
    if barren:
        table.note(f"nothing could be read from {', '.join(barren)}.")


def _shown(roles: Roles) -> pl.Expr:
    """A skipped row as text. It has only columns with a role, and so no review text."""
    roles = {role: roles[role] for role in NAMES if role in roles}
    pairs = []
    for column in dict.fromkeys(name for names in roles.values() for name in names):
        # `forget` needs a user's whole id.
        longest = LONGEST_ID if column in roles.get("user", ()) else LONGEST_SHOWN
        cell = pl.col(column).fill_null("").str.head(longest)
        pairs.append(pl.lit(f"{column}=") + cell)
    return pl.concat_str(pairs, separator=", ")
