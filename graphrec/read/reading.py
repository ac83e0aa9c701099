"""What was read, fitted to a store: to its rating scale, and its games' titles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from graphrec.core.dataset import REVIEWS, Dataset, liking
from graphrec.core.scale import Scale
from graphrec.read import game_merging
from graphrec.read.column_names import NAMES, REVIEW_ROLES
from graphrec.read.files import Note
from graphrec.read.parsed_table import SKIPPED, ParsedTable, check_malformed
from graphrec.read.rating_scales import ScaleChoice, fitting_scale_hints, scales_of
from graphrec.results import FileSummary


@dataclass(frozen=True)
class SettledReading:
    """A reading that is ready to be written to a store."""

    dataset: Dataset
    # The one for the store to remember.
    scale: Scale | None
    files: tuple[FileSummary, ...]
    # The file, line, reason and text of each row that was left out.
    skipped: pl.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """Sources that were read and checked, with no store in sight."""

    tables: tuple[ParsedTable, ...]
    scales: tuple[ScaleChoice, ...]
    notes: tuple[str, ...]

    def settle(
        self,
        scale: Scale | None = None,
        stored_games: Callable[[], pl.DataFrame] | None = None,
    ) -> SettledReading:
        """Fit the reading to a store with this scale.

        `stored_games` gives its ids and titles, and is called only if they matter.
        """
        notes = list(self.notes)
        scales = scales_of(self.tables, self.scales, scale)
        tables = [
            _rated(table, own, notes.append) if own else table
            for table, own in zip(self.tables, scales, strict=True)
        ]
        files = tuple(map(_summary, tables, scales))
        store_scale = scale or _commonest(tables, scales)
        notes += [
            f"{file.name} is rated on the scale {file.scale}, and the store on "
            f"{store_scale}. Each is mapped to 0..1."
            for file in files
            if file.scale not in (None, store_scale)
        ]

        mentions = game_merging.mentions_in(tables)
        mentions, new_ids = game_merging.join_by_title(mentions, stored_games)
        games = game_merging.merge_mentions(mentions)
        game_merging.check_keywords(games, tables)
        if new_ids:
            notes.append(f"Games joined by title: {len(new_ids):,}.")
        reviews = _reviews([each for each in tables if "user" in each.roles], new_ids)
        notes += _unjoined_catalogues(tables, mentions, new_ids)
        dataset = Dataset(reviews, games)
        return SettledReading(
            dataset, store_scale, files, _skipped(tables), tuple(notes)
        )


def _commonest(tables: list[ParsedTable], scales: list[Scale | None]) -> Scale | None:
    """The scale of most ratings. A tie goes to the narrower, in any order of files."""
    ratings: Counter[Scale | None] = Counter()
    for table, scale in zip(tables, scales, strict=True):
        ratings[scale] += table.ratings
    used = (scale for scale in Scale if scale in ratings)
    return max(used, key=lambda scale: ratings[scale], default=None)


def _rated(table: ParsedTable, scale: Scale, note: Note) -> ParsedTable:
    """Add `liked`, and skip the ratings that are off the file's scale."""
    rows = table.rows
    # Stars start at 1, and exports write 0 where a user gave none.
    unrated = (pl.col("rating") == 0) & pl.col("stated").is_null()
    if scale is Scale.stars and (zeros := rows.select(unrated.sum()).item()):
        note(
            f"{table.name}: ratings of 0 read as no rating, "
            f"since stars go from 1 to 5: {zeros:,}."
        )
        rows = rows.with_columns(rating=pl.when(~unrated).then("rating"))
    liked = liking(pl.col("stated").fill_null(scale.value))
    is_off = pl.col("rating").is_not_null() & pl.col("liked").is_null()
    liked = pl.when(pl.col("rating").is_null()).then("liked").otherwise(liked)
    rows = rows.with_columns(
        rows.lazy().select(liked=liked).collect(engine="streaming")
    )
    if not rows.select(is_off.any()).item():
        return replace(table, rows=rows)
    template = f"user={{}}, game={{}}, rating={{}}, scale={scale}"
    off = rows.filter(is_off).select(
        "line",
        reason=pl.lit("rating off the scale"),
        text=pl.format(template, "user", "game", "rating"),
    )
    skipped = pl.concat([table.skipped, off.cast(SKIPPED)]).sort("line")
    rated = replace(table, rows=rows.filter(~is_off), skipped=skipped)
    check_malformed(rated, fitting_scale_hints(table))
    return rated


def _reviews(logs: Sequence[ParsedTable], new_ids: dict[str, str]) -> pl.DataFrame:
    pieces = [REVIEWS.to_frame()]
    for table in logs:
        rows = table.rows.rename({"date": "at"}, strict=False)
        if new_ids and rows["by_title"].any():
            joined = pl.when("by_title").then(pl.col("game").replace(new_ids))
            rows = rows.with_columns(game=joined.otherwise("game"))
        pieces.append(rows.select(name for name in REVIEWS if name in rows))
    return pl.concat(pieces, how="diagonal")


def _unjoined_catalogues(
    tables: Sequence[ParsedTable], mentions: pl.DataFrame, new_ids: dict[str, str]
) -> Iterator[str]:
    """A note for each catalogue that has none of the load's reviewed games."""
    reviewed = mentions.filter("reviewed")["id"]
    catalogues = [t for t in tables if "user" not in t.roles and len(t.rows)]
    for table in catalogues if len(reviewed) else ():
        ids = table.rows["game"].replace(new_ids)
        # A file with one game is no catalogue that should have matched.
        if len(ids) > 1 and not ids.is_in(reviewed.implode()).any():
            yield (
                f"{table.name}: none of its games is reviewed here. "
                f"It has ids such as {ids[0]}, and the reviews such as {reviewed[0]}."
            )


def _skipped(tables: Sequence[ParsedTable]) -> pl.DataFrame:
    rows = [
        (*table.raw.locate(line), reason, text)
        for table in tables
        for line, reason, text in table.skipped.iter_rows()
    ]
    return pl.DataFrame(rows, {"file": pl.String, **SKIPPED}, orient="row")


def _summary(table: ParsedTable, scale: Scale | None) -> FileSummary:
    naming_role = "game" if "game" in table.roles else "title"
    if "user" not in table.roles:
        content = "games"
    elif table.roles.keys() <= {*REVIEW_ROLES, naming_role}:
        content = "reviews"
    else:
        content = "reviews and games"
    used = {column for columns in table.roles.values() for column in columns}
    roles = [role for role in NAMES if role in table.roles]
    files = len(table.raw.files)
    return FileSummary(
        name=table.name,
        format=table.raw.format + (f" from {files:,} files" if files > 1 else ""),
        role=content,
        columns={role: ", ".join(table.roles[role]) for role in roles},
        ignored=tuple(column for column in table.raw.header if column not in used),
        rows=len(table.rows) + len(table.skipped),
        skipped=dict(Counter(table.skipped["reason"])),
        scale=scale,
    )
