import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

from graphrec.core.dataset import REVIEWS
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ANY_ORDER, IN_ORDER
from graphrec.learn.co_play import favouring_rare, next_neighbours, together_neighbours
from graphrec.learn.pairs import Pairs


def histories(*games_of_users, games):
    rows = [
        {"user": str(user), "game": game}
        for user, had in enumerate(games_of_users)
        for game in had
    ]
    reviews = pl.DataFrame(rows, REVIEWS)
    users = reviews["user"].unique(maintain_order=True)
    return Histories.of(reviews, users, pl.Series(list(games)))


def next_of(reviews, memory=IN_ORDER, works=None):
    """`works` has the number of each game's work. By default each game is its own."""
    works = csr_array(np.eye(reviews.games, dtype=np.float32)[works or slice(None)])
    return next_neighbours(reviews, Pairs(reviews, memory), works).toarray()


def near(rows):
    return pytest.approx(np.array(rows), abs=1e-4)


# Their pairs are worked out in test_pairs.py. The games have 2, 2 and 1 reviews, and a
# review counts 3 ** -0.25 in the first history and 2 ** -0.25 in the second.
TWO_USERS = histories("012", "10", games="012")


def test_next_is_what_follows_damped_by_the_reviews_of_both_games():
    # For example, [0, 2] is 0.85 * (7 * 6) ** -0.45.
    assert next_of(TWO_USERS) == near(
        [[0, 0.2603, 0.1581], [0.2603, 0, 0.1860], [0.0791, 0.0930, 0]]
    )


def test_a_listing_without_reviews_gets_half_of_what_follows_its_work():
    # Games 0 and 1 are one work. [0, 2] is (6 * 6) ** -0.45.
    assert next_of(histories("02", games="012"), works=[0, 0, 2]) == near(
        [[0, 0, 0.1994], [0, 0, 0.0997], [0.0997, 0.0498, 0]]
    )


def test_without_an_order_next_is_a_shrunk_cosine():
    # For example, [0, 1] is s / (s + 1) for s = 3 ** -0.5 + 2 ** -0.5.
    assert next_of(TWO_USERS, IN_ANY_ORDER) == near(
        [[0, 0.5623, 0.3041], [0.5623, 0, 0.3041], [0.3041, 0.3041, 0]]
    )


def test_next_keeps_the_seventy_games_that_follow_most_strongly():
    games = [f"{n:02}" for n in range(81)]
    followers = games[1:] + games[11:]
    reviews = histories(*(["00", game] for game in followers), games=games)
    assert np.flatnonzero(next_of(reviews)[0]).tolist() == list(range(11, 81))


def test_together_has_the_ridge_weights_that_predict_each_column():
    # With a penalty of 5, game 0 is 0.1967 of game 1 and 0.0832 of game 2, and game 2
    # is 0.0763 of each other. Favouring the rare game 2 makes these 0.1931, 0.0851 and
    # 0.0780, which are raised to the power 1.4 and scaled to the same total.
    assert together_neighbours(TWO_USERS).toarray() == near(
        [[0, 0.2228, 0.0627], [0.2228, 0, 0.0627], [0.0708, 0.0708, 0]]
    )


def test_games_that_share_no_user_are_not_together():
    found = together_neighbours(histories("01", "23", games="01234"))
    # Each weight is s / (s + 5) for s = 2 ** -0.5.
    expected = np.zeros((5, 5))
    expected[[0, 1, 2, 3], [1, 0, 3, 2]] = 0.1239
    assert found.toarray() == near(expected)


def test_favouring_rare_games_moves_weight_to_them_and_keeps_the_total():
    reviews = histories(*"0" * 95, *"1" * 5, games="01")
    found = favouring_rare(csr_array(np.eye(2)), reviews)
    # Their ratio is (100 / 10) ** (2 * 0.27).
    assert found.diagonal() == near([0.4477, 1.5523])
