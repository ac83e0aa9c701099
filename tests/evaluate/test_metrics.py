import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.sparse import csr_array

from graphrec.evaluate.intervals import Statistic, figures
from graphrec.evaluate.metrics import (
    accuracy,
    commonest,
    coverage,
    novelty,
    rating_errors,
    taste,
)

LISTS = np.array([[0, 1, 2], [0, 3, -1]])


def test_accuracy_is_that_worked_out_by_hand():
    # The first user's two answers are at ranks 2 and 3. The second's is the last game,
    # which -1 must not hit.
    found = accuracy(
        LISTS, csr_array(np.array([[0, 1, 1, 0, 0], [0, 0, 0, 0, 1]], np.float32))
    )
    assert {name: each.value for name, each in found.items()} == approx(
        {"precision": 1 / 3, "recall": 0.5, "ndcg": 0.3467, "mrr": 0.25}, abs=1e-4
    )


def test_taste_counts_a_hit_for_more_the_fewer_reviews_its_game_has():
    # With 5 reviews added, the games are worth 1/10, 1/5, 1/4, 1/3 and 1/3. A user's
    # answers share one vote.
    answers = csr_array(np.array([[0, 1, 1, 0, 0], [0, 0, 0, 0, 1]], np.float32))
    found = taste(LISTS, answers, np.array([95, 20, 11, 4, 4]))
    assert found.value == approx(0.225 / (0.225 + 1 / 3))
    assert found.without_each.tolist() == approx([0, 1])


def test_commonest_is_the_share_of_lists_that_hold_the_most_listed_game():
    assert (
        commonest(np.array([[0, 1, -1], [2, 1, -1], [3, -1, -1], [1, -1, -1]])).value
        == 0.75
    )
    assert commonest(np.array([[-1], [-1]])).value == 0


def test_coverage_counts_distinct_games_and_knows_what_each_user_adds():
    found = coverage(LISTS, np.ones(5, bool))
    assert (found.value, found.without_each.tolist()) == (0.8, [0.4, 0.6])
    assert coverage(LISTS, np.array([False, False, False, True, True])).value == 0.5


def test_novelty_is_the_mean_surprise_in_bits():
    assert novelty(LISTS, np.array([7, 3, 1, 0, 0]), users=7).value == approx(
        (0 + 1 + 2 + 0 + 3) / 5
    )


def test_rating_errors_weigh_every_rating_alike():
    found = rating_errors(
        np.array([4, 4, 4.0]), np.array([5, 1, 4.0]), np.array([7, 7, 9])
    )
    assert (found["rmse"].value, found["mae"].value) == approx(
        (1.8257, 4 / 3), abs=1e-4
    )


def test_a_paired_difference_has_the_interval_of_a_paired_t_test():
    ours, theirs = [0.5, 1, 0.25, 1, 0], [0.25, 1, 0, 0.5, 0]
    gap = figures({"recall": Statistic.mean(ours)}, {"recall": Statistic.mean(theirs)})[
        "recall"
    ].difference
    assert (gap.value, gap.low, gap.high) == approx(
        (0.2, *stats.ttest_rel(ours, theirs).confidence_interval())
    )


def test_no_hits_among_few_users_is_not_certainty():
    found = Statistic.mean([0] * 20, is_share=True).estimate()
    assert (found.low, found.high) == approx((0, 0.1611), abs=1e-4)


def test_one_user_gives_no_interval():
    found = Statistic.mean([1], is_share=True).estimate()
    assert (found.value, found.low, found.high) == (1, None, None)


@pytest.mark.parametrize("users", [40, 400])
def test_intervals_hold_the_true_recall_about_95_times_in_100(users):
    draws = np.random.default_rng(0).binomial(2, 0.1, (1000, users)) / 2
    found = [Statistic.mean(draw, is_share=True).estimate() for draw in draws]
    assert np.mean([each.low <= 0.1 <= each.high for each in found]) == approx(
        0.95, abs=0.025
    )
