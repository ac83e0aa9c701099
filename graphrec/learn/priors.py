"""The signals that speak for a game whoever asks.

Learned weights blend them into the part `popular`. A signal's name here is its name in
`USUAL` of weights.py.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import cg

from graphrec.arrays import Floats
from graphrec.arrays.operations import diagonal, unit
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.model import Model
from graphrec.learn.pairs import Pairs

# These mean nothing where reviews have no order.
NEEDING_ORDER = {"early", "late", "late_peers", "newer"}

# `fame` is a parabola in `count`, with its lowest point here and divided by this.
FAME_CENTRE = 3
FAME_SCALE = 5
# In `alone`, a review in a history of this length counts 1.
ALONE_LENGTH = 5
# Brings a game's mean entry in `next` to where the logarithm starts to bend.
NAMED_SCALE = 300
# Brings `typical` near the size of the others, as one penalty holds back all weights.
TYPICAL_SCALE = 3
# In `early`, a review counts this many times as much as the user's one before.
EARLY_DECAY = 0.6
# In `late`, a review counts this many times as much as the user's next one.
LATE_DECAY = 0.5
# `late_peers` and `newer` are drawn towards the average as if by so many more pairs.
LATE_PEERS_SMOOTHING = 3
NEWER_SMOOTHING = 5
# A rough solution is enough for `newer`.
NEWER_TOLERANCE = 1e-3
NEWER_ITERATIONS = 60

# "Now" is this quantile of the dates. With the very latest, one mistyped year would
# make every other review ancient.
NOW_QUANTILE = 0.999
TREND_HALF_LIFE_DAYS = 30
# In `age`, all reviews older than this count alike.
OLDEST_DAYS = 100 * TREND_HALF_LIFE_DAYS

# In `central`, so many users stand in for everyone, and the part `vector` is taken to
# have this weight.
SAMPLED_USERS = 500
VECTOR_WEIGHT = 5


def prior_signals(
    histories: Histories, catalogue: Catalogue, pairs: Pairs, next_neighbours: csr_array
) -> dict[str, Floats]:
    """All signals that need no vectors, each with a value for each game."""
    count = np.log1p(histories.count)
    length = histories.length[histories.user]
    earlier_reviews = length - 1 - histories.later_reviews
    is_first = earlier_reviews == 0
    late = _log_total(histories, LATE_DECAY**histories.later_reviews * ~is_first)
    share_of_reviews = histories.count / histories.count.sum()
    co_play = pairs.either()
    signals = {
        "count": count,
        # Lets the prior bend with the count.
        "fame": (count - FAME_CENTRE) ** 2 / FAME_SCALE,
        # A count in which reviews in short histories weigh more.
        "alone": _log_total(histories, ALONE_LENGTH / length),
        # What `next` gives the game on average, which the prior need not add again.
        "named": np.log1p(NAMED_SCALE * share_of_reviews @ next_neighbours),
        "typical": TYPICAL_SCALE * typicality(histories, catalogue),
        # Counts of the reviews that come at the starts and at the ends of histories.
        "early": _log_total(histories, EARLY_DECAY**earlier_reviews),
        "late": late,
        # How late the games that are played with it come, for their count.
        "late_peers": _mean_of_peers(late - count, co_play, histories),
        "newer": _newness(pairs, co_play),
        **_dated_signals(histories),
    }
    return {name: signal.astype(np.float32) for name, signal in signals.items()}


def typicality(histories: Histories, catalogue: Catalogue) -> Floats:
    """What `keywords` gives each game for users at large.

    Action and Multiplayer suit nearly everyone, and so say little of anyone's taste.
    """
    share_of_reviews = histories.count / max(float(histories.count.sum()), 1)
    average_taste = share_of_reviews @ catalogue.keywords
    return np.asarray(catalogue.keywords @ average_taste, np.float32)


def centrality(histories: Histories, model: Model, late: Floats) -> Floats:
    """The signal `central`: ln of how far `vector` lifts each game for users at large.

    The prior need not add that again.
    """
    users = np.flatnonzero(histories.length)
    sample = users[:: len(users) // SAMPLED_USERS + 1]
    tastes = unit(histories.taste(model.memory, sample).recent @ model.source)
    # Games by users.
    odds = np.exp(model.target @ (VECTOR_WEIGHT * tastes.T))
    # Each user's odds are measured against their mean over the games played of late.
    chances = np.exp(late) / np.exp(late).sum()
    mean_lift: Floats = odds @ (1 / (chances @ odds)) / len(sample)
    return np.log(mean_lift)


def _log_total(histories: Histories, weights: NDArray[np.floating]) -> Floats:
    """For each game, ln(1 + the sum of its reviews' weights)."""
    return np.log1p(np.bincount(histories.game, weights, histories.games))


def _mean_of_peers(values: Floats, co_play: csr_array, histories: Histories) -> Floats:
    """For each game, the mean of `values` over the games that are played with it."""
    usual = np.average(values, weights=histories.count)
    total: Floats = co_play @ values + LATE_PEERS_SMOOTHING * usual
    pair_count: Floats = co_play.sum(axis=1)
    return total / (pair_count + LATE_PEERS_SMOOTHING)


def _newness(pairs: Pairs, co_play: csr_array) -> Floats:
    """How new each game is, without dates.

    It is the least squares fit to "a game reviewed after another is one step newer",
    whose normal equations have the graph Laplacian of the pairs.
    """
    degree = co_play.sum(axis=1) + NEWER_SMOOTHING
    newness, _ = cg(
        diagonal(degree) - co_play,
        pairs.steps(),
        M=diagonal(1 / degree),
        rtol=NEWER_TOLERANCE,
        maxiter=NEWER_ITERATIONS,
    )
    return np.asarray(newness)


def _dated_signals(histories: Histories) -> dict[str, Floats]:
    """`trend` counts recent reviews. `age` is their mean ln(days), less the usual."""
    dated = histories.only(~np.isnan(histories.at))
    if not len(dated.at):
        return dict.fromkeys(("trend", "age"), np.zeros(histories.games, np.float32))
    days = np.maximum(np.quantile(dated.at, NOW_QUANTILE) - dated.at, 0)
    age = np.log(np.minimum(days, OLDEST_DAYS) + TREND_HALF_LIFE_DAYS)
    total_age = np.bincount(dated.game, age - age.mean(), dated.games)
    return {
        "trend": _log_total(dated, 0.5 ** (days / TREND_HALF_LIFE_DAYS)),
        "age": (total_age / (dated.count + 1)).astype(np.float32),
    }
