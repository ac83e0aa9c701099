"""The loops that gather evidence for many reasons at once."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays.kernels import Rows, shared_columns, shared_users
from graphrec.core.reasons import Grounds


def rows(dense):
    return Rows.of(csr_array(np.array(dense, np.float32)))


def test_players_have_both_games_and_followers_have_the_second_later():
    places = np.array([[1, 2, 0], [2, 1, 3], [1, 3, 2], [0, 1, 0]])
    pairs = [[0, 1, 1], [1, 0, 0], [0, 0, 0]]
    players, followers = shared_users(rows(places.T), rows(places), rows(pairs))
    assert (players.tolist(), followers.tolist()) == ([3, 2, 3], [2, 2, 1])


def test_shared_keywords_come_weightiest_first_and_ties_in_their_order():
    keywords = rows([[1, 1, 3, 0], [1, 1, 1, 1], [0, 0, 0, 1]])
    found = shared_columns(keywords, np.array([0, 0, 1]), np.array([1, 2, 2]), 2)
    assert found.tolist() == [[2, 0], [-1, -1], [3, -1]]


def test_grounds_for_many_entries_at_once():
    parts = {
        "next": [0.3, 0.01, -2.0, 0.0],
        "together": [0.2, 0.0, 0.0, 0.0],
        "text": [0.5, 0.0, 0.0, 0.0],
        "vector": [4.0, 2.0, 0.01, 0.0],
        "keywords": [0.01, -0.1, 0.01, 0.2],
        "quality": [0.0, 3.0, -1.0, 0.5],
        "popular": [1.0, 0.0, -1.0, 1.0],
    }
    found = Grounds.of({name: np.array(amounts) for name, amounts in parts.items()})
    assert {
        name: np.flatnonzero(holds).tolist() for name, holds in found._asdict().items()
    } == {
        "players": [0],
        "keywords": [3],
        "text": [0],
        "vector": [0, 1],
        "is_popular": [0, 3],
        "is_good": [1, 3],
        "mostly_popular": [3],
        "mostly_good": [1],
    }
