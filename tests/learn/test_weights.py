"""With two candidates whose signals are 1 and 0, the regression is a logistic one.

If `hits` of n users chose the first, the weight w solves
n * sigmoid(w) - hits + (w - usual) = 0.
"""

import numpy as np
import polars as pl
import pytest

from graphrec.core.dataset import GAMES, REVIEWS, Dataset
from graphrec.learn.validation import ValidationSplit
from graphrec.learn.weights import Examples, examples_of, learn_weights
from graphrec.rank.top_k import Lists

THREE_IN_FOUR = [0] * 75 + [1] * 25


def examples(answers, signals=((1, 0),), is_candidate=True, importance=1, length=1.5):
    users, candidates = len(answers), len(signals[0])
    return Examples(
        signals=np.tile(np.float32(signals), (users, 1, 1)),
        is_candidate=np.full((users, candidates), is_candidate),
        answer=np.array(answers),
        importance=np.full(users, importance, np.float32),
        log_length=np.full(users, length, np.float32),
    )


def near(level, slope):
    return pytest.approx((level, slope), abs=0.002)


@pytest.mark.parametrize(("usual", "learned"), [(0, 1.0437), (3, 1.1972)])
def test_a_weight_fits_the_answers_and_is_drawn_towards_the_usual_one(usual, learned):
    weights = learn_weights(examples(THREE_IN_FOUR), {"x": (usual, 0)})
    assert weights == {"x": near(learned, 0)}


def test_too_few_examples_leave_the_usual_weights():
    assert learn_weights(examples([0] * 29), {"x": (0.5, 0)}) == {"x": (0.5, 0)}
    assert learn_weights(examples([0] * 30), {"x": (0.5, 0)})["x"][0] > 2


def test_a_user_counts_by_their_importance():
    given = examples([0] * 50 + [1] * 50, importance=[3] * 50 + [1] * 50)
    assert learn_weights(given, {"x": (0, 0)}) == {"x": near(1.0437, 0)}


def test_an_empty_place_is_no_candidate():
    given = examples(THREE_IN_FOUR, [(1, 0, 9)], is_candidate=[True, True, False])
    assert learn_weights(given, {"x": (0, 0)}) == {"x": near(1.0437, 0)}


def test_a_signal_that_tells_no_candidates_apart_keeps_its_usual_weight():
    given = examples(THREE_IN_FOUR, [(1, 0), (2, 2)])
    weights = learn_weights(given, {"x": (0, 0), "flat": (0.7, 0)})
    assert weights == {"x": near(1.0437, 0), "flat": near(0.7, 0)}


def test_a_signal_that_helps_long_histories_and_misleads_short_ones_gets_a_slope():
    answers = THREE_IN_FOUR + [1 - answer for answer in THREE_IN_FOUR]
    given = examples(answers, length=[2.5] * 100 + [0.5] * 100)
    # The slope b solves 2 * (100 * sigmoid(b) - 75) + b = 0. At 1.5 the weight is 0.
    assert learn_weights(given, {"x": (0, 0)}) == {"x": near(-1.6054, 1.0703)}


def test_examples_have_unweighted_signals_for_users_whose_answer_is_a_candidate():
    reviews = [
        {"user": user, "game": game, "at": day * 86_400_000}
        for user, game, day in [
            ("u", "0", 1),
            ("u", "1", 9),
            ("v", "0", 1),
            ("v", "2", 5),
        ]
    ]
    games = pl.DataFrame([{"id": game} for game in "012"], GAMES)
    split = ValidationSplit(Dataset(pl.DataFrame(reviews, REVIEWS), games))
    candidates = Lists.empty(users=2, top=3, parts=6)
    candidates.games[:] = [[2, 1, -1], [1, -1, -1]]
    candidates.parts[0, :, 0] = [6, 3, 0]
    usual = {"next": (1.5, 0), "count": (0.3, 0)}

    found = examples_of(candidates, split, usual, {"count": np.float32([10, 20, 30])})

    assert found.signals[..., :2].tolist() == [[[4, 2], [30, 20]]]
    assert found.is_candidate.tolist() == [[True, True, False]]
    assert found.answer.tolist() == [1]
