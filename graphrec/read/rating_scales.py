"""Which scale each file's ratings are on. If two stay possible, the load stops."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from graphrec.core.dataset import on_scale
from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.column_choices import covers
from graphrec.read.column_names import THUMB_NAMES, plain_name
from graphrec.read.parsed_table import ParsedTable
from graphrec.system.text import quoted

# So few ratings may all lie at the low end of their scale by chance.
FEW_RATINGS = 30
# What tells the files of one series apart: numbers and months.
SERIAL = re.compile(
    r"\d+|(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])",
    re.IGNORECASE,
)
SCALE_OF_COLUMN = {
    **dict.fromkeys(("stars", "starrating"), Scale.stars),
    **dict.fromkeys(THUMB_NAMES.split(), Scale.thumbs),
}


class ScaleChoice(NamedTuple):
    """One `--scale`."""

    file: str
    scale: Scale

    @classmethod
    def parse(cls, typed: str) -> "ScaleChoice":
        file, _, scale = typed.rpartition(":")
        if scale not in list(Scale):
            raise InputError(
                f"--scale {typed}: write SCALE or FILE:SCALE, "
                f"where SCALE is one of {', '.join(Scale)}."
            )
        return cls(file, Scale(scale))


@dataclass(frozen=True)
class _Rated:
    """A table with ratings, and the scale that it seems to be on so far."""

    table: ParsedTable
    # The ratings whose scale neither they themselves nor `--scale` state.
    bare: pl.DataFrame
    scale: Scale
    # Whether the scale comes from the numbers alone, and not from the column's name.
    is_guess: bool = False

    @property
    def has_few(self) -> bool:
        return 0 < len(self.bare) < FEW_RATINGS


def scales_of(
    tables: Sequence[ParsedTable], choices: Sequence[ScaleChoice], stored: Scale | None
) -> list[Scale | None]:
    """Each table's scale, or None if it has no ratings.

    The files decide first, as if the store were empty, so that a load means the same
    when it is run again.
    """
    alone = {
        at: _alone(table, choices) for at, table in enumerate(tables) if table.ratings
    }
    rated = {at: _beside(each, list(alone.values())) for at, each in alone.items()}
    if stored and all(each.scale != stored for each in rated.values()):
        rated = {at: _in_store(each, stored) for at, each in rated.items()}
    return [rated[at].scale if at in rated else None for at in range(len(tables))]


def _alone(table: ParsedTable, choices: Sequence[ScaleChoice]) -> _Rated:
    """Go by `--scale`, the ratings' words, the column's name, or else the numbers."""
    bare = table.rows.filter(pl.col("stated").is_null()).select("rating").drop_nulls()
    if chosen := [choice for choice in choices if covers(choice.file, table.name)]:
        most_specific = max(reversed(chosen), key=lambda choice: len(choice.file))
        return _Rated(table, bare.clear(), most_specific.scale)
    stated = table.rows["stated"].drop_nulls()
    if len(stated):
        named: Scale | None = Scale(stated[0])
    else:
        named = SCALE_OF_COLUMN.get(plain_name(table.roles["rating"][0]))
    if named and _fits(bare, named):
        return _Rated(table, bare, named)
    narrowest = next((scale for scale in Scale if _fits(bare, scale)), Scale.percent)
    return _Rated(table, bare, narrowest, is_guess=True)


def _beside(rated: _Rated, load: Sequence[_Rated]) -> _Rated:
    """A few low ratings take the wider scale of their series: feb.csv, jan.csv's."""
    if not rated.has_few:
        return rated
    alike = [
        other
        for other in load
        if other.table.raw.header == rated.table.raw.header
        and _fits(rated.bare, other.scale)
    ]
    series = [other for other in alike if _are_of_one_series(rated.table, other.table)]
    widest = max([rated, *(series or alike)], key=lambda each: each.scale.ends[1])
    if widest is not rated and not series and rated.is_guess:
        holder = f"{widest.table.name}, which has the same columns"
        raise _ambiguous(rated, widest.scale, holder)
    return replace(rated, scale=widest.scale) if series else rated


def _in_store(rated: _Rated, stored: Scale) -> _Rated:
    """Refuse a guessed scale if the ratings fit the store's too."""
    if not rated.is_guess or not _fits(rated.bare, stored):
        return rated
    # A few 1s are no sign of any scale.
    if rated.has_few and (rated.bare["rating"] == 1).all():
        return replace(rated, scale=stored)
    raise _ambiguous(rated, stored, "the store")


def _fits(ratings: pl.DataFrame, scale: Scale) -> bool:
    """A few typing slips do not rule a scale out."""
    fitting: int = ratings.select(on_scale(scale).sum()).item()
    return fitting >= (1 - limits.MALFORMED_SHARE) * len(ratings)


def _are_of_one_series(one: ParsedTable, other: ParsedTable) -> bool:
    same_pattern = SERIAL.sub("#", one.name) == SERIAL.sub("#", other.name)
    return same_pattern and one.name != other.name


def fitting_scale_hints(table: ParsedTable) -> list[str]:
    """The option for the narrowest scale that the table's ratings fit, if any does."""
    ratings = table.rows.select("rating").drop_nulls()
    return [_hint(table, scale) for scale in Scale if _fits(ratings, scale)][:1]


def _hint(table: ParsedTable, scale: Scale) -> str:
    return f"--scale {quoted(f'{table.name}:{scale}')}"


def _ambiguous(rated: _Rated, other: Scale, holder: str) -> InputError:
    name = rated.table.name
    ratings = rated.bare["rating"].sort()
    hints = [_hint(rated.table, scale) for scale in (rated.scale, other)]
    return InputError(
        f"{name}: ratings from {ratings[0]:g} to {ratings[-1]:g} may be on the scale "
        f"{rated.scale}, or on {other} like those of {holder}.\n"
        f"Say which with {' or '.join(hints)}"
    )
