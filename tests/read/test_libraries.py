"""The forms that one player's library comes in."""

import gzip
import io
import json

import polars as pl
import pytest

from graphrec.errors import InputError
from graphrec.read.libraries import Owned, read_library


def read(source, notes=None):
    if isinstance(source, str):
        source = source.encode()
    if isinstance(source, bytes):
        source = io.BytesIO(source)
    return read_library(source, (notes if notes is not None else []).append)


def test_steams_file_has_minutes_and_is_ordered_by_the_last_play():
    owned = [
        {"appid": 1, "name": "Tin", "playtime_forever": 90, "rtime_last_played": 16e8},
        {"appid": 2, "name": "Moss", "playtime_forever": 6, "rtime_last_played": 15e8},
    ]
    assert read(json.dumps({"response": {"game_count": 2, "games": owned}})) == [
        Owned("2", "Moss", hours=0.1),
        Owned("1", "Tin", hours=1.5),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "Papers, Please\r\n\r\n220\r\n220\r\n",
        'title\n"Papers, Please"\n220',
        '["Papers, Please", 220]',
        "Papers, Please\n220".encode("utf-16"),
        gzip.compress(b'"Papers, Please"\n220\n', mtime=0),
        ["Papers, Please", 220],
    ],
)
def test_a_bare_name_may_be_a_title_or_an_id(source):
    assert read(source) == [Owned(name, name) for name in ("Papers, Please", "220")]


@pytest.mark.parametrize(
    "source",
    [
        "Name;My Rating;Hours played;Platform\nTin;5;2;PC\nMoss;1;;PC",
        pl.DataFrame({"title": ["Tin", "Moss"], "stars": [5, 1], "hours": [2, None]}),
    ],
)
def test_a_table_gives_ratings_and_hours(source):
    assert read(source) == [Owned(None, "Tin", 1.0, 2.0), Owned(None, "Moss", 0.0)]


def test_a_time_without_a_unit_is_pointed_out():
    notes = []
    assert read("name,playtime\nTin,12", notes) == [Owned(None, "Tin")]
    assert notes[0].startswith("playtime was not read.")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{"response": {}}', "private"),
        ("", "no games"),
        ('{"response": {"games": [', "not valid JSON"),
        ("Tin,3\nMoss,4", "title,hours"),
        ("user,game\nann,1\nbob,2", "2 users"),
        ("title,hours\nTin,x\nMoss,y", r"(?s)bad hours.*Mend the file\.$"),
        (b"\0\1\2" * 50, "not a table"),
        (io.StringIO("Tin"), "binary file"),
        (5, "binary file"),
    ],
)
def test_what_is_no_library_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read(source)
