from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from graphrec.arrays.operations import matrix
from graphrec.core.dataset import REVIEWS
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ORDER
from graphrec.learn.pairs import Pairs
from graphrec.learn.priors import centrality, prior_signals

DAY = 86_400_000


def histories(*games_of_users, days=None, games="012"):
    """Each user's games are a string of digits. `days` has a date for each review."""
    rows = [
        {"user": str(user), "game": game}
        for user, had in enumerate(games_of_users)
        for game in had
    ]
    reviews = pl.DataFrame(rows, REVIEWS)
    if days:
        reviews = reviews.with_columns(at=pl.Series(days) * DAY)
    users = reviews["user"].unique(maintain_order=True)
    return Histories.of(reviews, users, pl.Series(list(games)))


def signals(reviews):
    next_neighbours = matrix(0.1, [0], [2], (3, 3))
    # Games 0 and 2 have one keyword, and game 1 has another.
    catalogue = SimpleNamespace(keywords=matrix(1.0, [0, 1, 2], [0, 1, 0], (3, 2)))
    return prior_signals(reviews, catalogue, Pairs(reviews, IN_ORDER), next_neighbours)


# The pairs of these reviews are worked out in test_pairs.py.
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("count", np.log([3, 3, 2])),
        ("fame", [0.7231, 0.7231, 1.0643]),
        ("alone", np.log([1 + 5 / 3 + 5 / 2, 1 + 5 / 3 + 5 / 2, 1 + 5 / 3])),
        # Game 0 has 2 of the 5 reviews, and 300 * 2/5 * 0.1 is 12.
        ("named", np.log([1, 1, 13])),
        # The first keyword is on 3 of the 5 reviews, and the scale is 3.
        ("typical", [1.8, 1.2, 1.8]),
        # A first review counts 1, a second 0.6 and a third 0.36.
        ("early", np.log([2.6, 2.6, 1.36])),
        # A last review counts 1, the one before it a half, and a first one nothing.
        ("late", np.log([2, 1.5, 2])),
        ("late_peers", [-0.4623, -0.3549, -0.4858]),
        # It solves [[7.85, -2, -0.85], [-2, 8, -1], [-0.85, -1, 6.85]] x = b, for
        # b = [-0.85, -1, 1.85].
        ("newer", [-0.1141, -0.1238, 0.2378]),
        ("trend", [0, 0, 0]),
        ("age", [0, 0, 0]),
    ],
)
def test_the_signals_of_two_undated_histories(name, expected):
    assert signals(histories("012", "10"))[name] == pytest.approx(expected, abs=3e-4)


def test_a_review_of_a_month_ago_counts_half_towards_the_trend():
    found = signals(histories("01", "1", days=[0, 30, 30]))
    assert found["trend"] == pytest.approx(np.log([1.5, 3, 1]))
    # The ages are ln(60), ln(30) and ln(30), and each game has one more of the mean.
    assert found["age"] == pytest.approx([0.2310, -0.1540, 0], abs=1e-4)


def test_one_date_in_the_far_future_does_not_age_the_other_reviews():
    found = signals(histories(*"0" * 2000, "1", days=[0] * 2000 + [300_000]))
    assert found["trend"] == pytest.approx(np.log([2001, 2, 1]))


def test_a_game_near_the_taste_of_most_users_is_central():
    vectors = np.eye(2, dtype=np.float32)
    model = SimpleNamespace(source=vectors, target=vectors, memory=IN_ORDER)
    found = centrality(histories(*"0001", games="01"), model, late=np.zeros(2))
    # A user lifts their own game 2e^5 / (e^5 + 1) times, and the other 2 / (e^5 + 1).
    assert found == pytest.approx([0.4010, -0.6799], abs=1e-4)
