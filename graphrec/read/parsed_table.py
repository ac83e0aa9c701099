"""What a table means: its cells as values, and the rows that have to be left out."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from graphrec.core.dataset import KINDS, LONGEST_ID
from graphrec.core.game_fields import GAME_FIELDS, Cells
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import dates, game_details, limits, markup, numbers
from graphrec.read.column_names import Roles
from graphrec.read.column_roles import roles_of
from graphrec.read.files import Note
from graphrec.read.keywords import keywords
from graphrec.read.raw_table import LINE, RawTable
from graphrec.system.clock import latest_credible

SKIPPED = pl.Schema({"line": pl.Int64(), "reason": pl.String(), "text": pl.String()})
TOTALS = "totals row"
FUTURE = "date in the future"


@dataclass(frozen=True)
class ParsedTable:
    """A table understood. `rows` has a column for each role."""

    name: str
    format: str
    roles: Roles
    header: list[str]
    rows: pl.DataFrame
    skipped: pl.DataFrame

    @property
    def titled(self) -> bool:
        """Whether its games have no ids, and go by their titles."""
        return "game" not in self.roles

    @property
    def ratings(self) -> int:
        return self.rows["rating"].count() if "rating" in self.roles else 0


def parse_table(table: RawTable, options: ReadOptions, note: Note) -> ParsedTable:
    cells = table.take_cells()
    if cells.width > 1 and table.format != "JSON Lines":
        cells = cells.filter(pl.any_horizontal(pl.exclude(LINE).is_not_null()))
    roles = roles_of(table, cells, note)
    rows = _values(table.name, cells, roles, options)
    if "price" in roles and (
        lost := numbers.filled(cells[roles["price"][0]]).count() - rows["price"].count()
    ):
        note(f"{table.name}: prices left out, as they are not numbers: {lost:,}.")
    reason = (
        rows.with_columns(cells.select(pl.exclude(LINE).name.prefix("cell ")))
        .select(_reason(roles))
        .to_series()
    )
    used = list(
        dict.fromkeys(column for columns in roles.values() for column in columns)
    )
    longest = {
        c: LONGEST_ID if c in roles.get("user", ()) else 80 for c in used
    }  # `forget` needs the whole id.
    shown = pl.concat_str(
        [pl.lit(f"{c}=") + _col(c).fill_null("").str.head(longest[c]) for c in used],
        separator=", ",
    )
    bad = cells.filter(reason.is_not_null()).select(
        line=LINE, reason=reason.drop_nulls(), text=shown
    )
    skipped = pl.concat(
        [pl.DataFrame(table.broken, SKIPPED, orient="row"), bad.cast(SKIPPED)]
    ).sort("line")
    parsed = ParsedTable(
        table.name,
        table.format,
        roles,
        table.header,
        rows.filter(reason.is_null()),
        skipped,
    )
    check_malformed(parsed)
    return parsed


def check_malformed(parsed: ParsedTable) -> None:
    malformed, total = (
        parsed.skipped.filter(pl.col("reason") != TOTALS),
        len(parsed.rows) + len(parsed.skipped),
    )
    if len(malformed) > limits.MALFORMED_SHARE * total:
        examples = "".join(
            f"  line {line}: {reason} ({text})\n"
            for line, reason, text in malformed.head(3).rows()
        )
        options = dict.fromkeys(("bad date", FUTURE), "--dates or --column")
        options["rating off the scale"] = "--scale or --column"
        raise InputError(
            f"{parsed.name}: {len(malformed):,} of {total:,} rows are malformed, over {limits.MALFORMED_SHARE:.0%}.\n"
            f"{examples}Mend the file or, if it is misread, say how with "
            f"{options.get(malformed['reason'][0], '--column ROLE=COLUMN or --column ignore=COLUMN')}"
        )


def _col(name: str) -> pl.Expr:
    """pl.col would take a column called * or ^id$ for a pattern."""
    return pl.selectors.by_name(name).as_expr()


def as_ids(cells: pl.Series) -> pl.Series:
    """A column of whole numbers that a program held as floats has ".0" on every one."""
    if cells.str.contains(r"^\d+\.0$").all():
        return cells.str.strip_suffix(".0")
    return (
        cells.str.normalize("NFC")
        if cells.str.contains("[^[:ascii:]]").any()
        else cells
    )


def _values(
    name: str, cells: pl.DataFrame, roles: Roles, options: ReadOptions
) -> pl.DataFrame:
    """A column for each role, null where a cell is empty or cannot be read."""
    raw = {role: cells[columns[0]] for role, columns in roles.items()}
    raw |= {
        role: numbers.filled(raw[role])
        for role in ("rating", "hours", "price", "date")
        if role in raw
    }
    values = {"line": cells[LINE]}

    def place(role: str) -> Callable[[str], str]:
        return lambda cell: f"{name}, line {cells[LINE].filter(raw[role] == cell)[0]}"

    if "rating" in raw:
        raw["rating"], values["stated"] = numbers.split_ratings(raw["rating"])
    if "price" in raw:
        raw["price"] = raw["price"].str.replace(r"(?i)^free\b.*", "0")
    numeric = [role for role in numbers.UNITS if role in raw]
    decimal = options.get("decimal") or numbers.decimal_mark(
        raw[role] for role in numeric
    )
    for role, column in raw.items():
        if role in numeric:
            values[role] = numbers.numbers(column, role, decimal, place(role))
        elif role in KINDS:
            values[role] = pl.select(
                pl.concat_list([keywords(cells[c], role) for c in roles[role]])
            ).to_series()
        elif role == "date":
            values[role] = dates.timestamps(column, options.get("dates"), place(role))
        else:
            values[role] = READERS[role](column)
    rows = pl.DataFrame(values).rename(
        {each.role: each.name for each in GAME_FIELDS}, strict=False
    )
    if "action" in rows and "hours" in rows:
        rows = rows.with_columns(
            hours=pl.when(pl.col("action") == "purchase").then(0.0).otherwise("hours")
        )
    return rows if "game" in rows else rows.with_columns(game="title")


Reader = Callable[[pl.Series], pl.Series]
# Prices are read along with the other numbers.
_CELL_READERS: dict[Cells, Reader] = {
    Cells.ID: as_ids,
    Cells.LINE: lambda cells: numbers.per_text(cells, markup.clean),
    Cells.PARAGRAPHS: lambda cells: numbers.per_text(cells, markup.description),
    Cells.ADDRESS: lambda cells: numbers.per_text(cells, markup.address),
    Cells.YEAR: dates.years,
    Cells.COUNT: game_details.counts,
    Cells.SCORE: game_details.averages,
    Cells.KIND: game_details.kinds,
    Cells.SENTIMENT: game_details.sentiments,
}
READERS: dict[str, Reader] = {
    "user": as_ids,
    "game": as_ids,
    "action": lambda cells: cells.str.to_lowercase(),
    **{
        each.role: _CELL_READERS[each.cells]
        for each in GAME_FIELDS
        if each.cells is not Cells.PRICE
    },
}


def _reason(roles: Roles) -> pl.Expr:
    """Why a row is left out, or null. A detail of a game that cannot be read costs only that detail."""
    cell = {role: _col(f"cell {columns[0]}") for role, columns in roles.items()}
    total = pl.any_horizontal(
        pl.selectors.starts_with("cell ")
        .as_expr()
        .last()
        .str.contains(r"(?i)^(grand )?totals?:?$")
    )
    checks = [
        (TOTALS, (pl.col("line") == pl.col("line").last()) & total.fill_null(False))
    ]
    for role in ("user", "game") if "user" in roles else ("game",):
        checks += [
            (f"no {role}", pl.col(role).is_null()),
            (
                f"{role} id longer than {LONGEST_ID} characters",
                pl.col(role).str.len_chars() > LONGEST_ID,
            ),
            (
                f"a list in place of one {role}",
                pl.col(role).str.contains(r'^(\[(["{\[]|\d+, ).*\]|\[\]|\{".*\})$'),
            ),
            (
                f"{role} id rounded by a spreadsheet",
                pl.col(role).str.contains(r"^\d[.,]\d+[Ee]\+\d\d$"),
            ),
        ]
    for role in ("rating", "hours", "date"):
        if role in roles:
            unread = pl.col(role).is_null() & ~cell[role].str.contains(numbers.BLANK)
            if role == "hours":
                unread = (
                    unread & (pl.col("action") != "purchase")
                    if "action" in roles
                    else unread
                ) | (pl.col(role) < 0)
            checks.append((f"bad {role}", unread))
    if "date" in roles:
        checks.append((FUTURE, pl.col("date") > latest_credible()))
    reasons = pl.Enum([reason for reason, _ in checks])
    return pl.coalesce(
        pl.when(failed).then(pl.lit(reason, reasons)) for reason, failed in checks
    )
