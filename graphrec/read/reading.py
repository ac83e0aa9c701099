"""What was read, settled against a store: its rating scale, and its games that go by title."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from graphrec.core.dataset import REVIEWS, Dataset, liking
from graphrec.core.scale import Scale
from graphrec.read import game_merging
from graphrec.read.column_names import OF_REVIEWS
from graphrec.read.files import Note
from graphrec.read.parsed_table import SKIPPED, ParsedTable, check_malformed
from graphrec.read.rating_scales import ScaleChoice, scales_of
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

    tables: tuple[ParsedTable, ...]
    scales: tuple[ScaleChoice, ...]
    notes: tuple[str, ...]

    def settle(
        self,
        scale: Scale | None = None,
        stored_games: Callable[[], pl.DataFrame] | None = None,
    ) -> Intake:
        """Fit the reading to a store with this scale. `stored_games` gives its ids and titles, if they can matter."""
        notes = list(self.notes)
        scales = scales_of(self.tables, self.scales, scale)
        tables = [
            _rated(table, own, notes.append) if own else table
            for table, own in zip(self.tables, scales, strict=True)
        ]
        files = tuple(map(_summary, tables, scales))
        mentions, new_ids = game_merging.join_by_title(
            game_merging.mentions_in(tables), stored_games
        )
        logs = [_reviews(table, new_ids) for table in tables if "user" in table.roles]
        dataset = Dataset(
            pl.concat([REVIEWS.to_frame(), *logs], how="diagonal"),
            game_merging.merge_mentions(mentions),
        )
        skipped = [
            table.skipped.with_columns(file=pl.lit(table.name)) for table in tables
        ]
        empty = pl.DataFrame(schema={"file": pl.String, **SKIPPED})
        kept = scale or _commonest(tables, scales)
        notes += [
            f"{file.name} is rated on the scale {file.scale}, and the store on {kept}. Each is mapped to 0..1."
            for file in files
            if file.scale not in (None, kept)
        ]
        if new_ids:
            notes.append(f"Games joined by title: {len(new_ids):,}.")
        return Intake(
            dataset,
            kept,
            files,
            pl.concat([empty, *skipped], how="diagonal"),
            tuple(notes),
        )


def _commonest(tables: list[ParsedTable], scales: list[Scale | None]) -> Scale | None:
    """The scale of most ratings. A tie goes to the narrower, so that the order of the files makes no difference."""
    ratings: Counter[Scale | None] = Counter()
    for table, scale in zip(tables, scales, strict=True):
        ratings[scale] += table.ratings
    return max(
        (scale for scale in Scale if scale in ratings),
        key=lambda scale: ratings[scale],
        default=None,
    )


def _rated(table: ParsedTable, scale: Scale, note: Note) -> ParsedTable:
    """Add `liked`, and skip the ratings that are off the file's scale."""
    rows = table.rows
    # Stars start at 1, and exports write 0 where a user gave none.
    unrated = (pl.col("rating") == 0) & pl.col("stated").is_null()
    if scale is Scale.stars and (zeros := rows.select(unrated.sum()).item()):
        note(
            f"{table.name}: ratings of 0 read as no rating, since stars go from 1 to 5: {zeros:,}."
        )
        rows = rows.with_columns(rating=pl.when(~unrated).then("rating"))
    liked = liking(pl.col("stated").fill_null(scale.value))
    rows = rows.with_columns(
        rows.lazy().select(liked=liked).collect(engine="streaming")
    )
    off = pl.col("rating").is_not_null() & pl.col("liked").is_null()
    if not rows.select(off.any()).item():
        return replace(table, rows=rows)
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
    table = replace(
        table,
        rows=rows.filter(~off),
        skipped=pl.concat([table.skipped, lost.cast(SKIPPED)]).sort("line"),
    )
    check_malformed(table)
    return table


def _reviews(table: ParsedTable, new_ids: dict[str, str]) -> pl.DataFrame:
    rows = table.rows.rename({"date": "at"}, strict=False)
    rows = rows.select(name for name in REVIEWS if name in rows)
    return rows.with_columns(pl.col("game").replace(new_ids)) if table.titled else rows


def _summary(table: ParsedTable, scale: Scale | None) -> FileSummary:
    describes = set(table.roles) - {
        *OF_REVIEWS,
        "game" if "game" in table.roles else "title",
    }
    return FileSummary(
        name=table.name,
        format=table.format,
        role="games"
        if "user" not in table.roles
        else "reviews and games"
        if describes
        else "reviews",
        columns={role: ", ".join(columns) for role, columns in table.roles.items()},
        ignored=tuple(
            c
            for c in table.header
            if not any(c in columns for columns in table.roles.values())
        ),
        rows=len(table.rows) + len(table.skipped),
        skipped=dict(Counter(table.skipped["reason"])),
        scale=scale,
    )
