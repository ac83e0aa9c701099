"""Whether the order of people's reviews means anything. In a library or an inventory it does not."""

import numpy as np
import polars as pl

from graphrec.arrays.operations import matrix
from graphrec.core.dataset import Dataset
from graphrec.core.histories import Histories

# With fewer games to judge by, the order is taken at its word.
FEWEST_GAMES = 200
# Dates settle the order if they rise at more than this share of the steps from one review to the next.
DATED_STEPS = 0.25
# UserBatch often play two games in either order. Where two users nearly never differ, a program has sorted the rows.
FEWEST_COMPARISONS = 50
FEWEST_DISAGREEMENTS = 0.05
NEARBY = 3


def has_order(histories: Histories, dataset: Dataset) -> bool:
    longer = histories.only(histories.length[histories.user] > 1)
    if (
        not len(longer.game)
        or np.mean(np.diff(longer.at)[longer.back[:-1] > 0] > 0) > DATED_STEPS
    ):
        return True
    if _is_one_fixed_order(longer) or _is_sorted_otherwise(dataset):
        return False
    judged = longer.count >= 3
    if judged.sum() < FEWEST_GAMES:
        return True
    # In true histories, old games come early and new ones late. In shuffled ones this statistic is about 1.
    length = longer.length[longer.user]
    place = (longer.back - (length - 1) / 2) / np.sqrt((length**2 - 1) / 12)
    lean = (
        np.bincount(longer.game, place, longer.games)[judged] ** 2
        / longer.count[judged]
    )
    return bool(lean.mean() > 1.25)


def _is_one_fixed_order(histories: Histories) -> bool:
    """Whether each pair of games comes the same way round for everyone, as a join or a library listing leaves them."""
    firsts = [np.flatnonzero(histories.back >= gap) for gap in range(1, NEARBY + 1)]
    earlier = histories.game[np.concatenate(firsts)]
    later = histories.game[
        np.concatenate([first + gap for gap, first in enumerate(firsts, 1)])
    ]
    ordered = matrix(1, earlier, later, (histories.games, histories.games))
    users = ordered + ordered.T
    comparisons = (users.data - 1).sum() / 2
    # For each pair of games, the chance that two of its users disagree, times its users beyond the first.
    both_ways = ordered.multiply(ordered.T).multiply(users.power(-1))
    return bool(
        comparisons >= FEWEST_COMPARISONS
        and both_ways.sum() < FEWEST_DISAGREEMENTS * comparisons
    )


def _is_sorted_otherwise(dataset: Dataset) -> bool:
    """Whether each user's rows were exported by game, title, hours or rating."""
    keys = {
        "text": pl.col("id"),
        "number": pl.col("id").str.zfill(20),
        "title": pl.col("title").str.to_lowercase(),
    }
    ranks = dataset.games.select(
        game="id",
        **{name: key.rank("dense").cast(pl.Int64) for name, key in keys.items()},
    )
    rows = dataset.reviews.join(ranks, on="game", maintain_order="left").sort(
        "user", maintain_order=True
    )
    steps = rows.select(
        pl.col(*keys, "hours", "rating")
        .diff()
        .filter(pl.col("user") == pl.col("user").shift())
    )
    counts = ((int((step > 0).sum()), int((step < 0).sum())) for step in steps)
    return any(
        up + down >= FEWEST_GAMES and max(up, down) > 0.95 * (up + down)
        for up, down in counts
    )


def shuffled(histories: Histories) -> Histories:
    """Each history in a random order, the same whichever order it came in."""
    by_game = histories.only(np.lexsort((histories.game, histories.user)))
    return by_game.only(
        np.lexsort((np.random.default_rng(0).random(len(by_game.user)), by_game.user))
    )


def in_true_order(dataset: Dataset) -> pl.DataFrame:
    """The reviews as they are if their order means something, and else with each history shuffled."""
    reviews = dataset.reviews
    histories = Histories.of(
        reviews, reviews["user"].unique(maintain_order=True), dataset.games["id"]
    )
    if has_order(histories, dataset):
        return reviews
    return (
        reviews.sort("user", "game")
        .sample(fraction=1, shuffle=True, seed=0)
        .sort("user", maintain_order=True)
    )
