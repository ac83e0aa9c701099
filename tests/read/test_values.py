from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from graphrec.core.scale import Scale
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import read


def settle(column, cells, stored=None, **options):
    frame = pl.DataFrame(
        {"user": "u", "game": [f"g{n}" for n in range(len(cells))], column: cells}
    )
    return read([frame], ReadOptions(**options)).settle(stored)


@pytest.mark.parametrize(
    "cell",
    [
        *[
            "1584144000",
            "1584144000000",
            "1584144000000000",
            "1.584144e9",
            "43904",
            "20200314",
            "20200314000000",
        ],
        *[
            "2020-03-14",
            "2020/3/14",
            "14/03/2020",
            "3/14/2020",
            "14.03.20",
            "03 14, 2020",
            "2020年3月14日",
        ],
        *["14 Mar 2020", "14-Mar-20", "March 14th, 2020", "Saturday, 14 March 2020"],
    ],
)
def test_a_day_may_have_any_usual_spelling(cell):
    assert settle("date", [cell]).dataset.reviews["at"].to_list() == [1584144000000]


@pytest.mark.parametrize(
    "cell",
    [
        *[
            "2020-03-14 13:30:00",
            "2020-03-14T13:30:00.000Z",
            "2020-03-14T15:30:00+02:00",
            "2020-03-14 13:30",
        ],
        *[
            "2020-03-14 08:30:00 -0500",
            "2020-03-14 13:30:00 UTC",
            "3/14/2020 1:30 PM",
            "43904.5625",
        ],
        *[
            "Sat, 14 Mar 2020 13:30:00 GMT",
            "Sat Mar 14 13:30:00 +0000 2020",
            "March 14, 2020 at 1:30pm",
        ],
        "2020-03-14T14:30:00.000000000+01:00[Europe/Paris]",
    ],
)
def test_a_time_is_brought_to_utc(cell):
    assert settle("date", [cell]).dataset.reviews["at"].to_list() == [1584192600000]


def test_a_future_date_is_skipped_but_not_a_clock_in_the_east_or_a_coming_release():
    now = datetime.now(UTC)
    days = ["2020-03-14"] * 30 + [
        (now + timedelta(hours=hours)).isoformat() for hours in (15, 48)
    ]
    frame = pl.DataFrame(
        {
            "user": "u",
            "game": [f"g{n}" for n in range(32)],
            "date": days,
            "release_year": 2091,
        }
    )
    settled = read([frame]).settle()
    assert settled.skipped.select("line", "reason").rows() == [
        (32, "date in the future")
    ]
    assert settled.dataset.games["year"].to_list() == [2091] * 31


def test_one_clear_date_or_the_option_settles_day_and_month():
    assert (
        settle("date", ["03/04/2020", "13/04/2020"]).dataset.reviews["at"][0]
        == 1585872000000
    )
    assert (
        settle("date", ["03/04/2020"], dates="mdy").dataset.reviews["at"][0]
        == 1583280000000
    )


@pytest.mark.parametrize(
    ("column", "cells", "message"),
    [
        (
            "date",
            ["01/01/2020", "03/04/2020"],
            r"line 2: 03/04/2020 may have the day or the month first.*\n.*--dates",
        ),
        (
            "date",
            ["13/01/2020", "01/13/2020"],
            "01/13/2020 has the month first, but 13/01/2020 has the day first",
        ),
        ("date", ["2020-02-30"], "bad date"),
        ("date", ["yesterday"], "bad date"),
        ("date", ["2091-01-01"], "date in the future"),
        ("hours", ["12", "1,234"], r"line 2: the comma in 1,234 .*\n.*--decimal"),
        ("hours", ["-3"], "bad hours"),
        ("rating", ["inf"], "bad rating"),
        ("rating", ["900"], "rating off the scale"),
    ],
)
def test_an_unclear_value_gets_a_message_that_names_it(column, cells, message):
    with pytest.raises(InputError, match=message):
        settle(column, cells)


@pytest.mark.parametrize(
    ("cells", "options", "hours"),
    [
        (["1,234", "2.5", "1,234,567.5"], {}, [1234, 2.5, 1234567.5]),
        (["1.234", "2,5", "1.234,5", "1\u00a0234,5"], {}, [1234, 2.5, 1234.5, 1234.5]),
        (
            ["1.234", "12 hrs", "\uff11\uff12", "n/a", "NaN", ""],
            {},
            [1.234, 12, 12, None, None, None],
        ),
        (["1,234"], {"decimal": "comma"}, [1.234]),
    ],
)
def test_numbers_are_read_as_people_type_them(cells, options, hours):
    assert settle("hours", cells, **options).dataset.reviews["hours"].to_list() == hours


@pytest.mark.parametrize(
    ("cells", "stored", "scale", "liked"),
    [
        (["0.5", "3", "5"], None, "stars", [0, 0.5, 1]),
        (["1", "10"], None, "ten", [0, 1]),
        (["25", "100"], None, "percent", [0.25, 1]),
        (["-1", "1"], None, "thumbs", [0, 1]),
        (["1"], Scale.thumbs, "thumbs", [1]),
        (["1"], Scale.stars, "stars", [0]),
        (["1", "5"], Scale.thumbs, "stars", [0, 1]),
        (["Recommended", "FALSE", "👍"], Scale.stars, "thumbs", [1, 0, 1]),
        (["4%", "5 %"], None, "percent", [0.04, 0.05]),
        (
            ["3/5", "4 out of 5 stars", "★★☆☆☆", "10/10"],
            None,
            "stars",
            [0.5, 0.75, 0.25, 1],
        ),
    ],
)
def test_ratings_are_mapped_from_their_scale(cells, stored, scale, liked):
    settled = settle("rating", cells, stored)
    assert (settled.files[0].scale, settled.scale) == (scale, stored or scale)
    assert settled.dataset.reviews["liked"].to_list() == pytest.approx(liked)


def test_one_slip_does_not_change_the_scale():
    settled = settle("rating", ["4"] * 30 + ["55"])
    assert (settled.scale, settled.files[0].skipped) == (
        "stars",
        {"rating off the scale": 1},
    )


def test_prices_and_years_are_read_where_they_can_be(load):
    settled = load(
        'id,price,released\n1,"$1,299.50",03/04/2020\n'
        "2,Free To Play,Nov 1998\n3,ask,soon\n"
    )
    assert settled.notes[0].endswith("prices left out, as they are not numbers: 1.")
    assert settled.dataset.games.select("price", "year").rows() == [
        (1299.5, 2020),
        (0, 1998),
        (None, None),
    ]


def test_a_release_year_may_have_two_digits(load):
    cells = ["3-Jan-00", "12/31/89", "Mar-21", "'98", "Mar 21", "Q1"]
    rows = "".join(f"{number},{cell}\n" for number, cell in enumerate(cells))
    years = load(f"id,released\n{rows}").dataset.games["year"]
    assert years.to_list() == [2000, 1989, 2021, 1998, None, None]


def test_a_date_with_no_year_and_steams_never_are_no_dates():
    settled = settle("posted", ["Posted March 14, 2020.", "Posted July 15.", "0"])
    assert settled.dataset.reviews["at"].to_list() == [1584144000000, None, None]
    assert settled.notes[0].endswith("dates left out, as they have no year: 1.")
