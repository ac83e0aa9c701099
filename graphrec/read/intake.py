"""Reading sources, and settling what they hold against a store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from graphrec.account import FileAccount
from graphrec.dataset import GAMES, REVIEWS, Dataset
from graphrec.progress import SILENT, Progress
from graphrec.read.request import Options, Source
from graphrec.scale import Scale


@dataclass(frozen=True)
class Intake:
    dataset: Dataset
    scale: Scale | None
    files: tuple[FileAccount, ...]
    skipped: pl.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    tables: dict[str, pl.DataFrame]

    def settle(self, scale: Scale | None = None, stored_games: Callable[[], pl.DataFrame] | None = None) -> Intake:
        reviews, games, files = REVIEWS.to_frame(), GAMES.to_frame(), []
        for name, table in self.tables.items():
            role = "reviews" if "user" in table else "games"
            files.append(FileAccount(name, "CSV", role, {c: c for c in table.columns}, (), len(table), {}, None))
            if role == "reviews":
                reviews = pl.concat([reviews, table], how="diagonal_relaxed")
            else:
                games = pl.concat([games, table.rename({"game": "id"})], how="diagonal_relaxed")
        if "timestamp" in reviews:
            reviews = reviews.with_columns(at=pl.col("timestamp").cast(pl.Int64) * 1000)
        if "keywords" in games:
            games = games.with_columns(category=pl.col("keywords").str.split("|").fill_null([]))
        reviews = reviews.select(REVIEWS.names()).cast(REVIEWS)
        scale = scale or (Scale.stars if (reviews["rating"] > 1).any() else Scale.thumbs)
        low, high = scale.ends
        reviews = reviews.with_columns(liked=((pl.col("rating") - low) / (high - low)).clip(0, 1))
        games = pl.concat([games.select(GAMES.names()), reviews.select(id="game")], how="diagonal")
        skipped = pl.DataFrame(schema={"file": pl.String, "line": pl.Int64, "reason": pl.String, "text": pl.String})
        games = games.unique("id", keep="first", maintain_order=True)
        return Intake(Dataset(reviews, games), scale, tuple(files), skipped, ())


def read(sources: Iterable[Source], options: Options | None = None, progress: Progress = SILENT) -> Reading:
    paths = [Path(str(source)) for source in sources]
    files = [file for path in paths for file in (sorted(path.glob("[gr]*.csv*")) if path.is_dir() else [path])]
    return Reading({str(file): pl.read_csv(file, infer_schema=False) for file in files})
