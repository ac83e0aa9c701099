"""Past a file's first rows, reading takes shortcuts that must change no result."""

from contextlib import contextmanager

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphrec.progress import Progress
from graphrec.read import file_formats, read
from graphrec.read.csv_rows import CsvRows

CELLS = ["a", "", "é", '"a,b"', '""', '"a""b"', '"a\nb"', 'a"b', '"a"b', '"', ' "a"']
LINES = st.lists(st.sampled_from(CELLS), min_size=1, max_size=3).map(",".join)


@given(st.lists(LINES, max_size=8))
def test_polars_and_the_csv_module_split_alike(lines):
    text = "".join(f"{line}\n" for line in lines)
    whole = CsvRows([text], ",")
    by_line = CsvRows(text.splitlines(keepends=True), ",")
    by_line.width = 2
    found = []
    for line, cells in by_line:
        if isinstance(frame := cells[0], pl.DataFrame):
            cells = list(frame.fill_null("").row(0))
        found.append((line, cells))
    assert found == list(whole)
    assert by_line.unsplit == whole.unsplit


@pytest.mark.parametrize("block", [50, 1_000_000])
def test_late_faults_keep_their_line_numbers(load, monkeypatch, block):
    monkeypatch.setattr(file_formats, "BLOCK", block)
    rows = [f"u{n}, g{n % 7} ,4" for n in range(3000)]
    rows[2000] = "short,g1"
    rows[2100] = '"two\nlines",g1,4'
    rows[2200] = "bad,g1,x"
    rows[2300] = '"stray"quote,g1,4'
    settled = load("user,game,rating\n" + "\n".join(rows))
    assert settled.skipped.select("line", "reason").rows() == [
        (2002, "too few cells"),
        (2203, "bad rating"),
        (2303, "stray quote"),
    ]
    reviews = settled.dataset.reviews.select("user", "game", "rating")
    assert len(reviews) == 2997
    assert reviews.row(2099) == ("two\nlines", "g1", 4)
    assert reviews.row(-1) == ("u2999", "g3", 4)


@pytest.mark.parametrize(
    "usual", ["2020-01-02", "2020-01-02T00:00:00Z", "Jan 2 2020", "1577923200"]
)
def test_late_dates_may_be_spelled_in_other_ways(load, usual):
    dates = [usual] * 1500 + ["1970-01-02 00:00:01", "3 January 1970", ""]
    rows = (f"u{n},g{n % 7},{date}\n" for n, date in enumerate(dates))
    times = load("user,game,date\n" + "".join(rows)).dataset.reviews["at"]
    assert times.tail(4).to_list() == [1577923200000, 86_401_000, 172_800_000, None]


def test_progress_counts_the_bytes_and_then_the_cells(save):
    class Steps(Progress):
        def __init__(self):
            self.seen = []

        @contextmanager
        def step(self, label, total=None):
            amounts = []
            yield amounts.append
            self.seen.append((label, total, sum(amounts)))

    read(save("user,game\nann,a\nbob,b\n"), progress=(steps := Steps()))
    assert steps.seen == [
        ("Reading data.csv", 22, 22),
        ("Recognising columns", None, 0),
        ("Checking values", 4, 4),
    ]
