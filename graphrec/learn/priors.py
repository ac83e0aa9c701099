"""What speaks for a game whoever asks. Learned weights blend these into the `popular` part."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import cg

from graphrec.arrays import Floats
from graphrec.arrays.operations import diagonal, unit
from graphrec.core.histories import Histories
from graphrec.core.model import Model
from graphrec.learn.pairs import Pairs

TREND_HALF_LIFE_DAYS = 30
# So many users stand in for everyone, and `vector` is taken to have about this weight.
CROWD, SHARPNESS = 500, 5


def prior_signals(
    histories: Histories, pairs: Pairs, following: csr_array
) -> dict[str, Floats]:
    """`alone` counts short histories more, and `named` is what the list `following` gives a game on average."""
    both = pairs.either()
    degree = both.sum(axis=1)
    count = np.log1p(histories.count)
    is_first = histories.back == histories.length[histories.user] - 1
    late = np.log1p(
        np.bincount(histories.game, 0.5**histories.back * ~is_first, histories.games)
    )
    lateness = late - count
    # Least squares for "a game reviewed after another is one step newer", which needs no dates.
    newer, _ = cg(
        diagonal(degree + 5) - both,
        pairs.steps(),
        M=diagonal(1 / (degree + 5)),
        rtol=1e-3,
        maxiter=60,
    )
    signals = {
        "count": count,
        "fame": (count - 3) ** 2 / 5,
        "alone": np.log1p(
            np.bincount(
                histories.game, 5 / histories.length[histories.user], histories.games
            )
        ),
        "named": np.log1p(300 * (histories.count / histories.count.sum()) @ following),
        "late": late,
        "late_peers": (
            both @ lateness + 3 * np.average(lateness, weights=histories.count)
        )
        / (degree + 3),
        "newer": newer,
        **_dated_signals(histories),
    }
    return {name: signal.astype(np.float32) for name, signal in signals.items()}


def centrality(histories: Histories, model: Model, late: Floats) -> Floats:
    """How much `vector` favours each game for people at large. The prior need not add that again."""
    users = np.flatnonzero(histories.length)
    recent, _ = histories.taste(model.memory, users[:: len(users) // CROWD + 1])
    odds = np.exp(model.target @ (SHARPNESS * unit(recent @ model.source).T))
    chances = np.exp(late) / np.exp(late).sum()
    return np.log(odds @ (1 / (chances @ odds)) / odds.shape[1])  # type: ignore[no-any-return]


def _dated_signals(histories: Histories) -> dict[str, Floats]:
    """`trend` counts recent reviews, and `age` is the mean ln(days) since a game's reviews."""
    dated = histories.only(~np.isnan(histories.at))
    if not len(dated.at):
        return dict.fromkeys(("trend", "age"), np.zeros(histories.games, np.float32))
    # Not the very latest date: one mistyped year would make every other review ancient.
    days = np.maximum(np.quantile(dated.at, 0.999) - dated.at, 0)
    age = np.log(np.minimum(days, 100 * TREND_HALF_LIFE_DAYS) + TREND_HALF_LIFE_DAYS)
    return {
        "trend": np.log1p(
            np.bincount(
                dated.game, 0.5 ** (days / TREND_HALF_LIFE_DAYS), histories.games
            )
        ),
        "age": np.bincount(dated.game, age - age.mean(), histories.games)
        / (dated.count + 1),
    }
