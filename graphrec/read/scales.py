"""Which scale each file's bare ratings are on. Where two readings stay open, the load stops."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from graphrec.core.dataset import on_scale
from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.read import limits, numbers
from graphrec.read.columns import covers, plain
from graphrec.read.meaning import Sheet

# So few ratings may all lie at the low end of their scale by chance.
FEW_RATINGS = 30
# What tells the files of one series apart: numbers and months.
SERIAL = re.compile(
    r"\d+|(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])",
    re.IGNORECASE,
)


class ScaleChoice(NamedTuple):
    """One `--scale`."""

    file: str
    scale: Scale

    @classmethod
    def parse(cls, typed: str) -> "ScaleChoice":
        file, _, scale = typed.rpartition(":")
        if scale not in list(Scale):
            raise InputError(
                f"--scale {typed}: write SCALE or FILE:SCALE, where SCALE is one of {', '.join(Scale)}."
            )
        return cls(file, Scale(scale))


@dataclass(frozen=True)
class _Rated:
    """A sheet with ratings. `bare` holds those that neither they themselves nor `--scale` give a scale."""

    sheet: Sheet
    bare: pl.DataFrame
    scale: Scale
    # Whether the scale comes from the numbers alone, and not also from the column's name.
    is_guess: bool = False

    @property
    def has_few(self) -> bool:
        return 0 < len(self.bare) < FEW_RATINGS


def scales_of(
    sheets: Sequence[Sheet], choices: Sequence[ScaleChoice], stored: Scale | None
) -> list[Scale | None]:
    """Each sheet's scale, or None if it has no ratings.

    The files decide first, as if the store were empty, so that a load means the same when it is run again.
    """
    alone = {
        at: _alone(sheet, choices) for at, sheet in enumerate(sheets) if sheet.ratings
    }
    rated = {at: _beside(each, list(alone.values())) for at, each in alone.items()}
    if stored and all(each.scale != stored for each in rated.values()):
        rated = {at: _in_store(each, stored) for at, each in rated.items()}
    return [rated[at].scale if at in rated else None for at in range(len(sheets))]


def _alone(sheet: Sheet, choices: Sequence[ScaleChoice]) -> _Rated:
    """The scale that `--scale`, the ratings or the column's name state, or else the narrowest that fits."""
    bare = sheet.rows.filter(pl.col("stated").is_null()).select("rating").drop_nulls()
    if chosen := [choice for choice in choices if covers(choice.file, sheet.name)]:
        return _Rated(
            sheet, bare.clear(), max(chosen, key=lambda choice: len(choice.file)).scale
        )
    stated = sheet.rows["stated"].drop_nulls()
    named = (
        Scale(stated[0])
        if len(stated)
        else numbers.SCALE_OF_COLUMN.get(plain(sheet.roles["rating"][0]))
    )
    if named and _fits(bare, named):
        return _Rated(sheet, bare, named)
    narrowest = next((scale for scale in Scale if _fits(bare, scale)), Scale.percent)
    return _Rated(sheet, bare, narrowest, is_guess=True)


def _beside(rated: _Rated, load: Sequence[_Rated]) -> _Rated:
    """A few low ratings take the wider scale of their series, as feb.csv does that of jan.csv."""
    if not rated.has_few:
        return rated
    alike = [
        other
        for other in load
        if other.sheet.header == rated.sheet.header and _fits(rated.bare, other.scale)
    ]
    series = [
        other
        for other in alike
        if _are_of_one_series(rated.sheet.name, other.sheet.name)
    ]
    widest = max([rated, *(series or alike)], key=lambda each: each.scale.ends[1])
    if widest is not rated and not series and rated.is_guess:
        raise _ambiguous(
            rated, widest.scale, f"{widest.sheet.name}, which has the same columns"
        )
    return replace(rated, scale=widest.scale) if series else rated


def _in_store(rated: _Rated, stored: Scale) -> _Rated:
    """Ratings that look like one scale may also fit the store's. Nothing but a few 1s looks like no scale at all."""
    if not rated.is_guess or not _fits(rated.bare, stored):
        return rated
    if rated.has_few and (rated.bare["rating"] == 1).all():
        return replace(rated, scale=stored)
    raise _ambiguous(rated, stored, "the store")


def _fits(ratings: pl.DataFrame, scale: Scale) -> bool:
    """A few typing slips do not rule a scale out."""
    fitting: int = ratings.select(on_scale(scale).sum()).item()
    return fitting >= (1 - limits.MALFORMED_SHARE) * len(ratings)


def _are_of_one_series(name: str, other: str) -> bool:
    return name != other and SERIAL.sub("#", name) == SERIAL.sub("#", other)


def _ambiguous(rated: _Rated, other: Scale, holder: str) -> InputError:
    name, ratings = rated.sheet.name, rated.bare["rating"].sort()
    hints = [
        f"--scale {shlex.quote(f'{name}:{scale}')}" for scale in (rated.scale, other)
    ]
    return InputError(
        f"{name}: ratings from {ratings[0]:g} to {ratings[-1]:g} may be on the scale {rated.scale}, "
        f"or on {other} like those of {holder}.\nSay which with {' or '.join(hints)}"
    )
