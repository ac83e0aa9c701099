"""Whether the order of a user's reviews means anything. In a library it does not."""

import numpy as np
import polars as pl

from graphrec.arrays.operations import matrix
from graphrec.core.dataset import REVIEWS_AT_ONCE, Dataset, users_of
from graphrec.core.histories import Histories
from graphrec.learn.pairs import with_several_reviews

# Dates settle it if they rise at over this share of the steps from review to review.
DATED_STEPS = 0.25

# Real users often play two games in either order. If under this share of so many
# comparisons between users differ, a program has sorted the rows.
FEWEST_DISAGREEMENTS = 0.05
FEWEST_COMPARISONS = 50
# Only games that are up to this far apart in a history are compared.
NEARBY = 3

# Rows are sorted by a column if over this share of so many steps in it go one way.
SORTED_SHARE = 0.95
FEWEST_STEPS = 200

# The last test needs so many games with so many reviews, or the order is trusted.
FEWEST_GAMES = 200
FEWEST_REVIEWS = 3
# Its statistic is about 1 for shuffled histories, and must be above this.
LEAST_LEAN = 1.25

# Padded to this width, ids that are numbers sort as numbers do.
ID_DIGITS = 20


def has_order(histories: Histories, dataset: Dataset) -> bool:
    """Whether each user's rows seem to be in the order of time."""
    # A sample of the users tells.
    one_in = len(histories.game) // REVIEWS_AT_ONCE + 1
    histories = with_several_reviews(histories.only(histories.user % one_in == 0))
    if not len(histories.game) or _has_rising_dates(histories):
        return True
    if _is_one_fixed_order(histories) or _is_sorted_by_a_column(dataset):
        return False
    return _games_come_early_or_late(histories)


def _has_rising_dates(histories: Histories) -> bool:
    has_next = histories.later_reviews[:-1] > 0
    return bool(np.mean(np.diff(histories.at)[has_next] > 0) > DATED_STEPS)


def _is_one_fixed_order(histories: Histories) -> bool:
    """Whether two games come the same way round for everyone, as after a join."""
    earlier, later = [], []
    for gap in range(1, NEARBY + 1):
        reviews = np.flatnonzero(histories.later_reviews >= gap)
        earlier.append(histories.game[reviews])
        later.append(histories.game[reviews + gap])
    shape = histories.games, histories.games
    this_way = matrix(1, np.concatenate(earlier), np.concatenate(later), shape)
    users = this_way + this_way.T
    # Each user of a pair of games beyond the first is one comparison.
    comparisons = (users.data - 1).sum() / 2
    # For each pair, its comparisons times the chance that two of its users disagree.
    disagreements = this_way.multiply(this_way.T).multiply(users.power(-1)).sum()
    return bool(
        comparisons >= FEWEST_COMPARISONS
        and disagreements < FEWEST_DISAGREEMENTS * comparisons
    )


def _is_sorted_by_a_column(dataset: Dataset) -> bool:
    """Whether each user's rows were exported by game, title, hours or rating."""
    keys = {
        "text": pl.col("id"),
        "number": pl.col("id").str.zfill(ID_DIGITS),
        "title": pl.col("title").str.to_lowercase(),
    }
    ranks = {name: key.rank("dense").cast(pl.Int64) for name, key in keys.items()}
    games = dataset.games.select(game="id", **ranks)
    rows = dataset.reviews.head(REVIEWS_AT_ONCE)
    rows = rows.join(games, on="game", maintain_order="left")
    rows = rows.sort("user", maintain_order=True)
    is_same_user = pl.col("user") == pl.col("user").shift()
    columns = pl.col(*keys, "hours", "rating")
    for steps in rows.select(columns.diff().filter(is_same_user)):
        up, down = int((steps > 0).sum()), int((steps < 0).sum())
        if up + down >= FEWEST_STEPS and max(up, down) > SORTED_SHARE * (up + down):
            return True
    return False


def _games_come_early_or_late(histories: Histories) -> bool:
    """In true histories, old games lean towards the start and new ones to the end."""
    judged = histories.count >= FEWEST_REVIEWS
    if judged.sum() < FEWEST_GAMES:
        return True
    # Each review's position as a z-score, by the mean and variance of a uniform one.
    length = histories.length[histories.user]
    position = (histories.later_reviews - (length - 1) / 2) / np.sqrt(
        (length**2 - 1) / 12
    )
    totals = np.bincount(histories.game, position, histories.games)
    chi_squares = totals[judged] ** 2 / histories.count[judged]
    return bool(chi_squares.mean() > LEAST_LEAN)


def shuffled(histories: Histories) -> Histories:
    """Each history in a random order, the same whichever order it came in."""
    by_game = histories.only(np.lexsort((histories.game, histories.user)))
    lots = np.random.default_rng(0).random(len(by_game.user))
    return by_game.only(np.lexsort((lots, by_game.user)))


def in_true_order(dataset: Dataset) -> pl.DataFrame:
    """The reviews as they are if their order means something, and else shuffled.

    It is what `shuffled` does for a table, which evaluation splits before it numbers
    the users. The two do not give the same order.
    """
    reviews = dataset.reviews
    users = users_of(reviews)
    if has_order(Histories.of(reviews, users, dataset.games["id"]), dataset):
        return reviews
    return (
        reviews.sort("user", "game")
        .sample(fraction=1, shuffle=True, seed=0)
        .sort("user", maintain_order=True)
    )
