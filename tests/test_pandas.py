"""pandas frames, with no pyarrow.

The Neo4j driver imports pandas if it can, which slows every test's start. So pandas is
kept apart, and `.ci/run` shows how these tests get it.
"""

import numpy as np
import polars as pl
import pytest
from support import SAMPLE

import graphrec
from graphrec.api.inputs import as_polars

pd = pytest.importorskip("pandas", reason="pandas is kept apart: see .ci/run")


def evaluate(*sources, **options):
    return graphrec.connect().evaluate(
        *sources, against="tfidf", methods=["uv"], **options
    )


@pytest.fixture(scope="module")
def from_polars():
    return evaluate(pl.read_csv(SAMPLE[0]).head(600), SAMPLE[1])


def with_dates(reviews):
    dates = pd.to_datetime(reviews["timestamp"], unit="s", utc=True)
    return reviews.assign(timestamp=dates.dt.tz_convert("Asia/Tokyo"))


@pytest.mark.parametrize(
    "change",
    [
        lambda reviews: reviews,
        lambda reviews: reviews.astype(object),
        lambda reviews: reviews.astype("category"),
        lambda reviews: reviews.convert_dtypes(),
        lambda reviews: reviews.set_index(["user", "game"]),
        lambda reviews: reviews.set_index("user", drop=False),
        with_dates,
    ],
)
def test_a_pandas_frame_scores_as_the_same_in_polars(change, from_polars):
    reviews, games = pd.read_csv(SAMPLE[0], nrows=600), pd.read_csv(SAMPLE[1])
    games["keywords"] = games["keywords"].str.split("|")
    found = evaluate(change(reviews), games)
    assert (found.results, found.ratings) == (from_polars.results, from_polars.ratings)
    assert found.protocol.cut == from_polars.protocol.cut


def test_every_kind_of_gap_is_null_and_mixed_ids_are_text():
    frame = pd.DataFrame(
        {
            0: [220, "portal", None],
            "float": [1.0, 2.5, np.nan],
            "nullable": pd.array([2**60 + 1, 2, pd.NA], "Int64"),
            "date": pd.to_datetime(["2024-01-01", "2024-01-02", None]),
            "tags": [np.array(["a", "b"]), ("c",), np.nan],
        }
    )
    converted = as_polars(frame)
    assert converted.row(2) == (None,) * 5
    assert converted.drop("date").row(0) == ("220", 1.0, 2**60 + 1, ["a", "b"])
    with pytest.raises(graphrec.InputError, match="two columns named user"):
        as_polars(pd.DataFrame([[1, 2]], columns=["user", "user"]))


def test_frames_go_through_a_store_and_come_back(store):
    reviews = pd.DataFrame({"user": [1, 1, 2, 2, 3], "game": [7.0, 8, 7, 9, 7]})
    store.load(reviews)
    library = store.recommend(library=pd.DataFrame({"game": [7, 8]}))
    liked = store.recommend(liked=reviews["game"].head(2))
    assert list(library.to_pandas()["game"]) == list(liked.to_pandas()["game"]) == ["9"]

    lists = store.recommend_all().to_pandas()
    later = pd.DataFrame({"user": [1], "game": [9]})
    scores = store.evaluate(lists=lists, split=later).to_pandas()
    found = scores.query("method == 'lists' and group == 'all' and metric == 'recall'")
    assert list(found["value"]) == [1]
