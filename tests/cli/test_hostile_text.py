"""Users' text stays text."""

import csv
import io
import json

import polars as pl
import pytest

from graphrec.system.text import csv_cell, printable

HOSTILE = [
    "'}) DETACH DELETE n //",
    "[bold red]x[/] [/oops] :smile:",
    "\x1b]0;owned\x07\x1b[2Jx",
    '=HYPERLINK("x")',
    "@SUM(1)",
    "{user} $ask %s",
]


@pytest.fixture
def hostile(server):
    reviews = pl.DataFrame(
        {"user": [*HOSTILE, *["fan"] * len(HOSTILE)], "game": HOSTILE * 2}
    )
    games = pl.DataFrame(
        {"game": HOSTILE, "title": HOSTILE, "keywords": [[text] for text in HOSTILE]}
    )
    return server.holding("hostile", reviews, games)


def test_json_gives_the_text_back_as_it_was(hostile, server):
    listed = json.loads(server.run("recommend", HOSTILE[0], "--format", "json").stdout)[
        "games"
    ]
    assert sorted((game["game"], game["title"]) for game in listed) == [
        (text, text) for text in sorted(HOSTILE[1:])
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ["recommend", HOSTILE[0]],
        ["show", "user", "fan"],
        ["explain", "fan", HOSTILE[2]],
        ["recommend", HOSTILE[1] + HOSTILE[2]],
    ],
)
def test_a_terminal_gets_no_escape_or_markup_from_the_data(hostile, server, arguments):
    done = server.run(*arguments)
    assert "\x1b" not in done.stdout + done.stderr
    assert r"\x1b]0;owned\x07" in done.stdout + done.stderr
    assert HOSTILE[1] in done.stdout + done.stderr


def test_no_cell_of_a_csv_is_a_formula(hostile, server):
    rows = list(csv.DictReader(io.StringIO(server.run("recommend", "--all").stdout)))
    assert '\'=HYPERLINK("x")' in {row["title"] for row in rows}
    assert not [
        row[name]
        for row in rows
        for name in ("user", "game", "title", "because")
        if row[name][0] in "=+-@"
    ]


def test_ordinary_text_is_left_as_it_is():
    assert (
        csv_cell("Pokémon X — 2\u00a0players")
        == printable("Pokémon X — 2\u00a0players")
        == "Pokémon X — 2\u00a0players"
    )
    assert csv_cell(" =1") == "' =1"
