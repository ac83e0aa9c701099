import polars as pl
import pytest

from graphrec.core.enjoyment import IS_ENJOYED, review_weight


def judged(expression, liked=None, hours=None):
    review = pl.DataFrame(
        {"liked": [liked], "hours": [hours]},
        dict.fromkeys(("liked", "hours"), pl.Float64),
    )
    return review.select(expression).item()


def weight(**review):
    return judged(review_weight(), **review)


def test_a_review_with_neither_rating_nor_hours_counts_one():
    assert weight() == 1


def test_longer_play_counts_more_but_not_in_proportion():
    assert (
        0
        < weight(hours=0)
        < weight(hours=2)
        < 1
        < weight(hours=90)
        < weight(hours=900)
        < 3
    )


def test_a_better_rating_counts_more_and_a_bad_one_against_however_long_the_play():
    assert (
        weight(liked=0.25, hours=900)
        < 0
        < weight(liked=0.5)
        < weight(liked=0.75)
        < weight(liked=1)
    )


@pytest.mark.parametrize(
    ("liked", "hours", "enjoyed"),
    [
        (None, None, True),
        (None, 0, False),
        (None, 20, True),
        (0.75, 0, True),
        (0.5, None, False),
        (0, 900, False),
    ],
)
def test_a_rating_says_whether_a_game_was_enjoyed_and_else_the_hours(
    liked, hours, enjoyed
):
    assert judged(IS_ENJOYED, liked, hours) == enjoyed
