import shlex
from itertools import permutations

import polars as pl
import pytest

from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import read


@pytest.fixture
def rated(save):
    """Save a file of ratings whose user is the file's name."""

    def rated(name, *ratings, column="rating"):
        rows = "".join(
            f"{name},g{game},{rating}\n" for game, rating in enumerate(ratings)
        )
        return save(f"user,game,{column}\n{rows}", f"{name}.csv")

    return rated


def settle(*files, store=None, scale=None):
    return read(files, ReadOptions(scale=scale)).settle(store)


def liked(settled, user):
    return pytest.approx(settled.dataset.reviews.filter(user=user)["liked"].to_list())


def test_the_scale_option_reads_the_file_and_leaves_the_store_its_scale(rated):
    critics = settle(rated("critics", 4, 10), store=Scale.stars, scale="ten")
    assert (critics.scale, liked(critics, "critics")) == ("stars", [1 / 3, 1])


@pytest.mark.parametrize(
    "names", [("jan", "feb"), ("Sales March", "Sales April"), ("2020/r", "2021/r")]
)
@pytest.mark.parametrize("store", [None, Scale.ten])
def test_a_series_shares_its_scale_at_first_and_on_a_rerun(rated, names, store):
    for files in permutations([rated(names[0], 9, 8), rated(names[1], 4, 3)]):
        settled = settle(*files, store=store)
        assert (settled.scale, liked(settled, names[1])) == ("ten", [3 / 9, 2 / 9])


@pytest.mark.parametrize(
    ("stars", "column"), [([5, 3], "overall"), ([5, 3] * 15, "rating")]
)
@pytest.mark.parametrize("store", [None, Scale.stars, Scale.ten])
def test_stars_stay_stars_beside_critics_if_their_columns_or_their_number_tell(
    rated, stars, column, store
):
    for files in permutations(
        [rated("r", *stars, column=column), rated("critics", 10, 7)]
    ):
        settled = settle(*files, store=store)
        assert liked(settled, "r") == [1, 0.5] * (len(stars) // 2)
        assert liked(settled, "critics") == [1, 2 / 3]
        assert settled.scale == (store or "stars")


@pytest.mark.parametrize("store", [None, Scale.ten])
def test_ratings_that_may_be_on_two_scales_are_refused_with_hints_that_work(
    rated, store
):
    files = [rated("our shop", 5, 1), *([] if store else [rated("critics", 10, 7)])]
    with pytest.raises(
        InputError, match="1 to 5 may be on the scale stars, or on ten"
    ) as refusal:
        settle(*files, store=store)
    *_, as_stars, _, _, as_ten = shlex.split(str(refusal.value).splitlines()[-1])
    assert liked(settle(*files, store=store, scale=[as_stars]), "our shop") == [1, 0]
    assert liked(settle(*files, store=store, scale=[as_ten]), "our shop") == [4 / 9, 0]


def test_a_file_that_was_read_as_stars_does_not_become_ten_unasked(rated):
    with pytest.raises(
        InputError, match=r"feb.csv: .* ten, or on stars like those of the store"
    ):
        settle(rated("jan", 9, 8), rated("feb", 4, 3), store=Scale.stars)


@pytest.mark.parametrize("ratings", [[0, 1], [1] * 30])
def test_thumbs_never_become_one_star_unasked(rated, ratings):
    with pytest.raises(InputError, match="thumbs, or on stars"):
        settle(rated("likes", *ratings), store=Scale.stars)


def test_a_column_called_stars_needs_no_option_in_a_store_on_ten(rated):
    assert liked(settle(rated("r", 5, 3, column="stars"), store=Scale.ten), "r") == [
        1,
        0.5,
    ]


def test_frames_are_no_series():
    frames = [
        pl.DataFrame({"user": ["u"], "game": "g", "rating": rating})
        for rating in (5, 9)
    ]
    with pytest.raises(InputError, match="may be on the scale stars"):
        settle(*frames)


def test_the_scale_of_one_file_beats_that_of_all(rated):
    settled = settle(rated("r", 5), rated("critics", 4), scale=["r.csv:stars", "ten"])
    assert [file.scale for file in settled.files] == ["stars", "ten"]


@pytest.mark.parametrize(
    ("scale", "says"),
    [("five", "one of thumbs, stars"), ("other.csv:ten", "matches no file")],
)
def test_a_scale_that_cannot_be_applied_is_refused(rated, scale, says):
    with pytest.raises(InputError, match=says):
        settle(rated("r", 5), scale=scale)


def test_a_bare_zero_is_no_rating_among_stars_and_the_worst_on_ten(rated):
    stars = settle(rated("r", 0, 5, "0/5"))
    assert stars.dataset.reviews.select("rating", "liked").rows() == [
        (None, None),
        (5, 1),
        (0, 0),
    ]
    assert stars.notes[0].endswith(
        "ratings of 0 read as no rating, since stars go from 1 to 5: 1."
    )
    assert liked(settle(rated("critics", 0, 10)), "critics") == [0, 1]
