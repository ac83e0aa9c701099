import numpy as np
import polars as pl

from graphrec.core.dataset import REVIEWS
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ANY_ORDER, IN_ORDER
from graphrec.learn.pairs import Pairs

# One user reviewed the games 0, 1 and 2, and another 1 and then 0.
REVIEWED = pl.DataFrame(
    [{"user": user, "game": game} for user, game in ("a0", "a1", "a2", "b1", "b0")],
    REVIEWS,
)
HISTORIES = Histories.of(REVIEWED, pl.Series(["a", "b"]), pl.Series(["0", "1", "2"]))


def test_pairs_fade_with_distance_and_count_half_in_reverse():
    pairs = Pairs(HISTORIES, IN_ORDER)
    assert np.allclose(
        pairs.following.toarray(), [[0, 1.5, 0.85], [1.5, 0, 1], [0.425, 0.5, 0]]
    )
    assert np.allclose(
        pairs.preceding.toarray(), [[0, 1.5, 0.425], [1.5, 0, 0.5], [0.85, 1, 0]]
    )
    assert np.allclose(
        pairs.either().toarray(), [[0, 2, 0.85], [2, 0, 1], [0.85, 1, 0]]
    )
    assert np.allclose(pairs.steps(), [-0.85, -1, 1.85])


def test_without_an_order_all_pairs_count_alike():
    pairs = Pairs(HISTORIES, IN_ANY_ORDER)
    assert (
        pairs.following.toarray().tolist()
        == pairs.either().toarray().tolist()
        == [[0, 2, 1], [2, 0, 1], [1, 1, 0]]
    )


def test_beyond_the_limit_the_pairs_of_rare_games_stay(monkeypatch):
    monkeypatch.setattr("graphrec.learn.pairs.MOST_PAIRS", 2)
    either = Pairs(HISTORIES, IN_ORDER).either().toarray()
    assert np.allclose(either, [[0, 0, 0.85], [0, 0, 1], [0.85, 1, 0]])
