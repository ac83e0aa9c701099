"""A data set several times the size of a real one, with the same skew."""

from pathlib import Path

import numpy as np
import polars as pl

# The share of reviews that go to a random copy of their game. They tie the copies
# together, which would otherwise be separate graphs.
CROSSING_SHARE = 0.2


def enlarge(source: Path, times: int, folder: Path) -> Path:
    """Write `times` copies of every user and game into `folder`.

    Histories keep their lengths, and games their share of the reviews. Keywords are
    not copied, so each has more games.
    """
    reviews = pl.read_csv(source / "reviews.csv.gz", infer_schema=False)
    games = pl.read_csv(source / "games.csv.gz", infer_schema=False)
    random = np.random.default_rng(0)
    all_reviews, all_games = [], []
    for copy in range(times):
        crosses = random.random(len(reviews)) < CROSSING_SHARE
        game_copy = np.where(crosses, random.integers(times, size=len(reviews)), copy)
        user = pl.col("user") + f"-{copy}"
        game = pl.col("game") + "-" + pl.Series(game_copy).cast(pl.String)
        all_reviews.append(reviews.with_columns(user, game))

        copied = games.with_columns(pl.col("game") + f"-{copy}")
        if "title" in games:  # Or the copies would count as editions of one work.
            copied = copied.with_columns(title=f"World{copy} " + pl.col("title"))
        all_games.append(copied)
    folder.mkdir()
    pl.concat(all_reviews).write_csv(folder / "reviews.csv.gz", compression="gzip")
    pl.concat(all_games).write_csv(folder / "games.csv.gz", compression="gzip")
    return folder
