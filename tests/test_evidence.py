import numpy as np
from scipy.sparse import csr_array

from graphrec.learn.evidence import closest_sources, listing_sources, shared_keywords
from graphrec.learn.kernels import Rows
from graphrec.reasons import Grounds


def rows(*dense):
    return Rows.of(csr_array(np.array(dense, np.float32)))


def ints(*values):
    return np.array(values, np.int64)


HISTORIES = rows([0.75, 0.25, 0, 0], [0.5, 0.5, 0, 0])


def test_a_source_counts_by_its_share_and_its_entry_and_ties_break_by_id():
    listed_by = rows([0, 0, 0, 0], [0, 0, 0, 0], [1, 2, 0, 0], [1, 1, 0, 0])
    assert listing_sources(HISTORIES, listed_by, ints(0, 0, 1, 1), ints(1, 2, 2, 3)).tolist() == [-1, 0, 1, 0]


def test_a_vector_that_points_away_is_no_source():
    vectors = np.array([[1, 0], [0, 1], [0.6, 0.8], [-0.6, -0.8]], np.float32)
    assert closest_sources(HISTORIES, vectors, vectors, ints(0, 1, 1), ints(2, 2, 3)).tolist() == [0, 1, -1]


def test_shared_keywords_come_weightiest_first_and_only_from_the_users_own_profile():
    profiles, keywords = rows([1, 1, 3, -1], [0, 2, 0, 0]), rows([1, 1, 1, 1], [1, 0, 0, 1])
    found = shared_keywords(profiles, keywords, 4, ints(0, 0, 1, 1), ints(0, 1, 0, 1), 2)
    assert found.tolist() == [[2, 0], [0, -1], [1, -1], [-1, -1]]


def test_grounds_for_many_entries_at_once():
    parts = {
        "next": [0.3, 0.05, -2.0, 0.0],
        "together": [0.2, 0.0, 0.0, 0.0],
        "text": [0.5, 0.0, 0.0, 0.0],
        "vector": [4.0, 2.0, 0.05, 0.0],
        "keywords": [0.01, -0.1, 0.05, 0.2],
        "popular": [1.0, 0.0, -1.0, 1.0],
    }
    found = Grounds.of({name: np.array(amounts) for name, amounts in parts.items()})
    assert [each.tolist() for each in found] == [[0, 3, -1, -1], [1, 0, 0, 1], [1, 0, 0, 1]]
