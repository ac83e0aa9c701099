import polars as pl

from graphrec.read import game_details


def test_counts_are_read_as_spreadsheets_write_them():
    cells = [
        "1200",
        "1,200",
        "1 200",
        "1200.0",
        "1.2E+03",
        "\uff11\uff12\uff10\uff10",
        "n/a",
        "-3",
        "NaN",
        "inf",
        None,
    ]
    assert game_details.counts(pl.Series(cells)).to_list() == [*[1200] * 6, *[None] * 5]


def test_a_score_takes_the_scale_of_its_column_and_zero_is_none():
    cells = ["90", "45 %", "\uff18\uff10", "0", "NaN", "tbd"]
    assert game_details.averages(pl.Series(cells)).to_list() == [
        0.9,
        0.45,
        0.8,
        None,
        None,
        None,
    ]
    assert game_details.averages(pl.Series(["4,5", "3"])).to_list() == [0.875, 0.5]
