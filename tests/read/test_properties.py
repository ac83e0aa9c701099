import contextlib
import csv
import gzip
import io
import json
from datetime import UTC, datetime

import polars as pl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphrec.core.dataset import GAMES, REVIEWS
from graphrec.errors import InputError

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
HEADER = ["user_id", "sku", "stars", "date"]
ids = (
    st.text("019aZé中 ,;|\"'\\\t\n=<&", min_size=1, max_size=8)
    .map(str.strip)
    .filter(bool)
)
reviews = st.lists(
    st.tuples(
        ids, ids, st.sampled_from([1.0, 2.5, 5.0]), st.integers(10**9, 17 * 10**8)
    ),
    min_size=1,
    max_size=6,
)
SPELLINGS = [
    "%Y-%m-%dT%H:%M:%SZ",
    "%d/%m/%Y %H:%M:%S",
    "%b %d, %Y %I:%M:%S %p",
    "%d.%m.%y %H:%M:%S",
]


def written(rows, form):
    frame, data = pl.DataFrame(rows, HEADER, orient="row"), io.BytesIO()
    if form in ("write_parquet", "write_ndjson", "write_json"):
        getattr(frame, form)(data)
        return data.getvalue()
    if form == "literals":
        return "\n".join(map(ascii, frame.to_dicts())).encode()
    text = io.StringIO()
    csv.writer(text, delimiter=form[0]).writerows([HEADER, *rows])
    return text.getvalue().encode(form[1])


forms = st.sampled_from(
    ["write_parquet", "write_ndjson", "write_json", "literals"]
) | st.tuples(
    st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
)


@seeded
@given(reviews, forms, st.sampled_from(SPELLINGS), st.booleans())
def test_reviews_come_back_as_they_were_written(load, rows, form, spelling, packed):
    content = written(
        [
            (*row[:3], datetime.fromtimestamp(row[3], UTC).strftime(spelling))
            for row in rows
        ],
        form,
    )
    found = load(
        gzip.compress(content) if packed else content, dates="dmy"
    ).dataset.reviews
    assert found.select("user", "game", "rating", pl.col("at") // 1000).rows() == rows


def assert_sound_or_refused(load, content):
    with contextlib.suppress(InputError):
        settled = load(content)
        reviews, games = settled.dataset.reviews, settled.dataset.games
        assert (reviews.schema, games.schema) == (REVIEWS, GAMES)
        assert games["id"].is_unique().all() and set(reviews["game"]) <= set(
            games["id"]
        ) - {None}
        assert sum(sum(file.skipped.values()) for file in settled.files) == len(
            settled.skipped
        )


@seeded
@given(reviews, forms, st.integers(0, 300), st.binary(max_size=4), st.integers(0, 20))
def test_a_damaged_file_is_read_soundly_or_refused(load, rows, form, at, noise, lost):
    content = written(rows, form)
    assert_sound_or_refused(load, content[:at] + noise + content[at + lost :])


names = st.sampled_from(
    [
        "user",
        "title",
        "rating",
        "hours",
        "date",
        "categories",
        "tags",
        "price",
        "year",
        "image",
        "id",
        "name",
        "games",
        "data",
        "event",
        "7",
    ]
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=2)
    ),
)


@seeded
@given(st.lists(st.dictionaries(names, values, max_size=4), min_size=1, max_size=3))
def test_any_json_values_are_read_soundly_or_refused(load, rows):
    assert_sound_or_refused(
        load, "\n".join(json.dumps({"game": n, **row}) for n, row in enumerate(rows))
    )


@seeded
@given(st.lists(values, min_size=1, max_size=2) | st.dictionaries(names, values))
def test_any_json_document_is_read_soundly_or_refused(load, document):
    assert_sound_or_refused(load, json.dumps(document))
