"""A data set several times the size of a real one, with the same skew."""

from pathlib import Path

import numpy as np
import polars as pl

STRAYING = 0.2


def enlarge(source: Path, times: int, folder: Path) -> Path:
    """Copy every user and game. To tie the copies together, a fifth of the reviews go to any copy of their game.

    Histories keep their lengths and games their share of the reviews. Keywords are shared, so each has more games.
    """
    reviews, games = (
        pl.read_csv(source / f"{name}.csv.gz", infer_schema=False)
        for name in ("reviews", "games")
    )
    chance = np.random.default_rng(0)
    all_reviews, all_games = [], []
    for copy in range(times):
        strays = chance.random(len(reviews)) < STRAYING
        world = pl.Series(
            np.where(strays, chance.integers(times, size=len(reviews)), copy)
        ).cast(pl.String)
        all_reviews.append(
            reviews.with_columns(
                pl.col("user") + f"-{copy}", pl.col("game") + "-" + world
            )
        )
        renamed = [f"World{copy} " + pl.col("title")] if "title" in games else []
        all_games.append(
            games.with_columns(
                pl.col("game") + f"-{copy}", *(name.alias("title") for name in renamed)
            )
        )
    folder.mkdir()
    pl.concat(all_reviews).write_csv(folder / "reviews.csv.gz", compression="gzip")
    pl.concat(all_games).write_csv(folder / "games.csv.gz", compression="gzip")
    return folder
