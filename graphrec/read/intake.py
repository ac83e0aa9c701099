"""What was read, settled against a store: its rating scale, and its games that go by title."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from graphrec.core.dataset import REVIEWS, Dataset, liking
from graphrec.core.scale import Scale
from graphrec.read import games
from graphrec.read.columns import OF_REVIEWS
from graphrec.read.files import Note
from graphrec.read.meaning import SKIPPED, Sheet, check_malformed
from graphrec.read.scales import ScaleChoice, scales_of
from graphrec.results import FileSummary


@dataclass(frozen=True)
class Intake:
    """`scale` is the one for the store to remember. `skipped` has the file, line, reason and text of each lost row."""

    dataset: Dataset
    scale: Scale | None
    files: tuple[FileSummary, ...]
    skipped: pl.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """Sources read and checked, with no store in sight."""

    sheets: tuple[Sheet, ...]
    scales: tuple[ScaleChoice, ...]
    notes: tuple[str, ...]

    def settle(
        self,
        scale: Scale | None = None,
        stored_games: Callable[[], pl.DataFrame] | None = None,
    ) -> Intake:
        """Fit the reading to a store with this scale. `stored_games` gives its ids and titles, if they can matter."""
        notes = list(self.notes)
        scales = scales_of(self.sheets, self.scales, scale)
        sheets = [
            _rated(sheet, own, notes.append) if own else sheet
            for sheet, own in zip(self.sheets, scales, strict=True)
        ]
        files = tuple(map(_summary, sheets, scales))
        said, moves = games.join_by_title(
            games.gathered([games.mentions(sheet) for sheet in sheets]), stored_games
        )
        logs = [_reviews(sheet, moves) for sheet in sheets if "user" in sheet.roles]
        dataset = Dataset(
            pl.concat([REVIEWS.to_frame(), *logs], how="diagonal"), games.merged(said)
        )
        skipped = [
            sheet.skipped.with_columns(file=pl.lit(sheet.name)) for sheet in sheets
        ]
        empty = pl.DataFrame(schema={"file": pl.String, **SKIPPED})
        kept = scale or _commonest(sheets, scales)
        notes += [
            f"{file.name} is rated on the scale {file.scale}, and the store on {kept}. Each is mapped to 0..1."
            for file in files
            if file.scale not in (None, kept)
        ]
        if moves:
            notes.append(f"Games joined by title: {len(moves):,}.")
        return Intake(
            dataset,
            kept,
            files,
            pl.concat([empty, *skipped], how="diagonal"),
            tuple(notes),
        )


def _commonest(sheets: list[Sheet], scales: list[Scale | None]) -> Scale | None:
    """The scale of most ratings. A tie goes to the narrower, so that the order of the files makes no difference."""
    ratings: Counter[Scale | None] = Counter()
    for sheet, scale in zip(sheets, scales, strict=True):
        ratings[scale] += sheet.ratings
    return max(
        (scale for scale in Scale if scale in ratings),
        key=lambda scale: ratings[scale],
        default=None,
    )


def _rated(sheet: Sheet, scale: Scale, note: Note) -> Sheet:
    """Add `liked`, and skip the ratings that are off the file's scale."""
    rows = sheet.rows
    # Stars start at 1, and exports write 0 where a user gave none.
    unrated = (pl.col("rating") == 0) & pl.col("stated").is_null()
    if scale is Scale.stars and (zeros := rows.select(unrated.sum()).item()):
        note(
            f"{sheet.name}: ratings of 0 read as no rating, since stars go from 1 to 5: {zeros:,}."
        )
        rows = rows.with_columns(rating=pl.when(~unrated).then("rating"))
    liked = liking(pl.col("stated").fill_null(scale.value))
    rows = rows.with_columns(
        rows.lazy().select(liked=liked).collect(engine="streaming")
    )
    off = pl.col("rating").is_not_null() & pl.col("liked").is_null()
    if not rows.select(off.any()).item():
        return replace(sheet, rows=rows)
    text = pl.format(
        "user={}, game={}, rating={}, scale={}",
        "user",
        "game",
        "rating",
        pl.lit(scale.value),
    )
    lost = rows.filter(off).select(
        "line", reason=pl.lit("rating off the scale"), text=text
    )
    sheet = replace(
        sheet,
        rows=rows.filter(~off),
        skipped=pl.concat([sheet.skipped, lost.cast(SKIPPED)]).sort("line"),
    )
    check_malformed(sheet)
    return sheet


def _reviews(sheet: Sheet, moves: dict[str, str]) -> pl.DataFrame:
    rows = sheet.rows.rename({"date": "at"}, strict=False)
    rows = rows.select(name for name in REVIEWS if name in rows)
    return rows.with_columns(pl.col("game").replace(moves)) if sheet.titled else rows


def _summary(sheet: Sheet, scale: Scale | None) -> FileSummary:
    describes = set(sheet.roles) - {
        *OF_REVIEWS,
        "game" if "game" in sheet.roles else "title",
    }
    return FileSummary(
        name=sheet.name,
        format=sheet.format,
        role="games"
        if "user" not in sheet.roles
        else "reviews and games"
        if describes
        else "reviews",
        columns={role: ", ".join(columns) for role, columns in sheet.roles.items()},
        ignored=tuple(
            c
            for c in sheet.header
            if not any(c in columns for columns in sheet.roles.values())
        ),
        rows=len(sheet.rows) + len(sheet.skipped),
        skipped=dict(Counter(sheet.skipped["reason"])),
        scale=scale,
    )
