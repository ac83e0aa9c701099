"""Lists that were made elsewhere or earlier, to be scored as they are."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from graphrec.arrays import Ints
from graphrec.core.histories import MILLISECONDS_PER_DAY, places
from graphrec.errors import InputError
from graphrec.evaluate.list_columns import Choices, Known, as_titles, entries_of
from graphrec.evaluate.list_files import table_of_file, table_of_frame
from graphrec.evaluation import ListsSummary
from graphrec.methods.training_data import TrainingData
from graphrec.options import ReadOptions
from graphrec.read import Rows, read


@dataclass(frozen=True)
class GivenLists:
    name: str
    # `user`, `game` (an id or a title) and `at`, with each list in its order. An empty
    # list is one row without a game.
    entries: pl.DataFrame
    # The columns that were read for each role.
    columns: dict[str, str]
    # When the file was last changed, in milliseconds, or None for a frame.
    changed: int | None = None

    @property
    def users(self) -> pl.Series:
        return self.entries["user"].unique(maintain_order=True)

    @property
    def longest(self) -> int:
        lengths = self.entries.group_by("user").agg(pl.col("game").count())
        return int(lengths.select(pl.col("game").max()).item())

    def one_for_each_user(self, nearest: int | None) -> "GivenLists":
        """Of a user's lists of several days, keep the newest or the `nearest`."""
        day = pl.col("at") // MILLISECONDS_PER_DAY
        gap = -day if nearest is None else (day - nearest // MILLISECONDS_PER_DAY).abs()
        is_kept = day.eq_missing(day.sort_by(gap, nulls_last=True).first().over("user"))
        return replace(self, entries=self.entries.filter(is_kept))

    def numbered(self, data: TrainingData) -> pl.DataFrame:
        """The entries, with their `place` in their list and their game's `number`.

        A title that several listings have means the most reviewed.
        """
        titles = pl.DataFrame(
            {
                "title": as_titles(data.catalogue.games["title"]),
                "number": np.arange(data.catalogue.size),
                "reviews": data.histories.count,
            }
        ).drop_nulls()
        titles = titles.sort("reviews", "number", descending=[True, False])
        titles = titles.unique("title", keep="first").drop("reviews")
        entries = self.entries.drop_nulls("game")
        by_title = as_titles(entries["game"]).replace_strict(
            *titles, default=None, return_dtype=pl.Int64
        )
        return entries.with_columns(
            place=pl.int_range(pl.len()).over("user"),
            number=places(pl.col("game"), data.catalogue.ids).fill_null(by_title),
        )

    def as_array(self, data: TrainingData, users: Ints, top: int) -> Ints:
        """A row of `top` game numbers for each of `users`.

        An unknown or repeated game keeps its place, as the -1 that is never a hit.
        """
        entries = self.numbered(data).filter(pl.col("place") < top)
        entries = entries.unique(["user", "number"], keep="first")
        row, place, number = entries.select(
            places(pl.col("user"), data.users[users]), "place", "number"
        ).drop_nulls()
        lists = np.full((len(users), top), -1)
        lists[row.to_numpy(), place.to_numpy()] = number.to_numpy()
        return lists

    def summary(self, data: TrainingData, hits: Ints) -> ListsSummary:
        """`hits` has the number of hits of each scored user."""
        entries = self.numbered(data)
        reviewers = data.dataset.reviews["user"].unique().implode()
        return ListsSummary(
            name=self.name,
            columns=self.columns,
            users=len(self.users),
            unknown_users=int((~self.users.is_in(reviewers)).sum()),
            entries=len(entries),
            unknown_entries=entries["number"].null_count(),
            hits=int(hits.sum()),
            users_with_hits=int(np.count_nonzero(hits)),
        )


def read_lists(
    name: str,
    source: Path | pl.DataFrame,
    known: Known,
    chosen: Choices,
    options: ReadOptions,
) -> GivenLists:
    changed = None
    if isinstance(source, Path):
        table = table_of_file(source, options.get("encoding"))
        changed = int(source.stat().st_mtime * 1000)
    else:
        table = table_of_frame(source)
    found = entries_of(name, table, known, chosen)
    at = _as_times(name, found.rows["date"], options)
    entries = found.rows.select("user", "game", at=at)
    return GivenLists(name, entries, found.columns, changed)


def _as_times(name: str, cells: pl.Series, options: ReadOptions) -> pl.Series:
    """Dates in milliseconds. They go through the reader as the dates of reviews."""
    texts = cells.drop_nulls().unique(maintain_order=True).to_list()
    if not texts:
        return cells.cast(pl.Int64)
    rows = [{"user": n, "game": n, "date": text} for n, text in enumerate(texts)]
    advice = (
        f"Mend it, or pass over the column with --column {name}:ignore=NAME "
        "and give the date with --split."
    )
    try:
        reading = read([Rows(name, rows)], ReadOptions(dates=options.get("dates")))
        reviews = reading.settle().dataset.reviews.drop_nulls("at")
    except InputError as error:
        raise InputError(f"The dates of {name} cannot be read. {error}") from error
    times = {texts[int(n)]: at for n, at in reviews.select("user", "at").rows()}
    for text in texts:
        if text not in times:
            raise InputError(f'{name}: "{text}" is no date in the past. {advice}')
    return cells.replace_strict(times, default=None, return_dtype=pl.Int64)
