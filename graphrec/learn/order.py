"""Whether the order of people's reviews means anything. In a library or an inventory it does not."""

import numpy as np
import polars as pl

from graphrec.dataset import Dataset
from graphrec.learn.histories import Histories

# With fewer games to judge by, the order is taken at its word.
FEWEST_GAMES = 200


def has_order(histories: Histories, dataset: Dataset) -> bool:
    longer = histories.only(histories.length[histories.user] > 1)
    judged = longer.count >= 3
    if judged.sum() < FEWEST_GAMES or np.mean(np.diff(longer.at)[longer.back[:-1] > 0] > 0) > 0.25:
        return True
    if _is_sorted_otherwise(dataset):
        return False
    # In true histories, old games come early and new ones late. In shuffled ones this statistic is about 1.
    length = longer.length[longer.user]
    place = (longer.back - (length - 1) / 2) / np.sqrt((length**2 - 1) / 12)
    lean = np.bincount(longer.game, place, longer.games)[judged] ** 2 / longer.count[judged]
    return bool(lean.mean() > 1.25)


def _is_sorted_otherwise(dataset: Dataset) -> bool:
    """Whether each user's rows were exported by game, title, hours or rating."""
    keys = {"text": pl.col("id"), "number": pl.col("id").str.zfill(20), "title": pl.col("title").str.to_lowercase()}
    ranks = dataset.games.select(game="id", **{name: key.rank("dense").cast(pl.Int64) for name, key in keys.items()})
    rows = dataset.reviews.join(ranks, on="game", maintain_order="left").sort("user", maintain_order=True)
    steps = rows.select(pl.col(*keys, "hours", "rating").diff().filter(pl.col("user") == pl.col("user").shift()))
    counts = ((int((step > 0).sum()), int((step < 0).sum())) for step in steps)
    return any(up + down >= FEWEST_GAMES and max(up, down) > 0.95 * (up + down) for up, down in counts)


def shuffled(histories: Histories) -> Histories:
    """Each history in a random order, the same whichever order it came in."""
    by_game = histories.only(np.lexsort((histories.game, histories.user)))
    return by_game.only(np.lexsort((np.random.default_rng(0).random(len(by_game.user)), by_game.user)))
