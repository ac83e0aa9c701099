"""Each hint that the reader prints is pasted here, and has to do what it says."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from graphrec.cli.app import build_app
from graphrec.errors import InputError
from graphrec.read import read

WILD = Path(__file__).with_name("wild")
HINT = re.compile(r"(?:add|with) (--\w+ .*)$", re.MULTILINE)
PAIRS = [("ann", 1), ("ann", 2), ("bob", 1), ("cy", 2), ("cy", 1)]
GAMES = "id,title\n1,Moss Keep\n2,Tin Rally\n"


def log(column, *cells, start="user,game"):
    rows = (f"{u},{g},{cell}\n" for (u, g), cell in zip(PAIRS, cells, strict=True))
    return f"{start},{column}\n" + "".join(rows)


def attempt(paths, arguments):
    """The result or None, and what was said."""
    options = {"columns": [], "scale": []}
    for flag, value in zip(arguments[::2], arguments[1::2], strict=True):
        name = {"--column": "columns"}.get(flag, flag.removeprefix("--"))
        is_repeatable = name in ("columns", "scale")
        options[name] = [*options[name], value] if is_repeatable else value
    try:
        settled = read(paths, options).settle()
    except InputError as error:
        return None, str(error)
    return settled, "\n".join(settled.notes)


def hints_in(text):
    """The arguments of each alternative of each hint."""
    alternatives = (re.split(r" or (?=--)", hint) for hint in HINT.findall(text))
    return [shlex.split(each) for choice in alternatives for each in choice]


def paste_all(paths, given=()):
    """The results of pasting each hint. It must load, and not be asked for again."""
    results = []
    for hint in hints_in(attempt(paths, given)[1]):
        assert not set(hint[1::2]) & set(given)
        settled, said = attempt(paths, [*given, *hint])
        assert settled, said
        assert hint not in hints_in(said)
        results.append(settled)
    return results


def case(name, content, *columns, given=""):
    """`columns` has what the file is read by after each of the hints."""
    return pytest.param(content, shlex.split(given), columns, id=name)


ROLE_CASES = [
    case("no game", "customer,thing,stars\nu,1,5\n", {"game": "thing"}),
    case("no user", "who,game,stars\nu,1,5\n", {"user": "who"}),
    case(
        "no user beside an id", "who,id,stars\nu,1,5\n", {"user": "who", "game": "id"}
    ),
    case(
        "an order's status",
        '{"email": "a@x.org", "status": "refunded", "items": [{"sku": 1}]}',
        {"action": None},
    ),
    case("neither", "item nr,member nr\n1,7\n1,8\n", {"user": "member nr"}),
    case("no header", "7,1\n8,1\n", {"user": "column 1", "game": "column 2"}),
    case("half given", "7,1\n8,1\n", {"game": "column 2"}, given="--column user=1"),
    case("catalogue", "nr,label\n7,Moss Bay\n8,Tin Cup\n", {"game": "nr"}),
    case("one game's reviews", "user,stars\nu,5\nu,4\n", {"title": "file name"}),
    case("one user's games", "appid,minutes\n1,60\n", {"user": "file name"}),
    case(
        "a library",
        "id,name,hours\n1,Moss Keep,6\n",
        {"user": "file name", "game": "id", "title": "name"},
    ),
    case(
        "keys", '{"ann": [{"appid": 1, "name": "Moss"}], "bob": []}', {"game": "appid"}
    ),
    case(
        "titles under keys",
        '{"ann": ["Moss", "Tin"], "bob": ["Tin"]}',
        {"title": "value"},
    ),
    case(
        "matrix",
        ",Moss,Tin,Star\nAnn,5,,3\nBob,,4,\n",
        {"user": "column 1"},
        {"title": "column 1"},
    ),
    case(
        "matrix of play time",
        "user,Moss,Tin,Star\nann,120,,30\nbob,,55,\n",
        {"hours": "cell value"},
        {"minutes": "cell value"},
    ),
    case(
        "ids among other columns",
        "row,Kunde,Land,Artikel\n91,7,DE,5\n92,7,DE,6\n93,8,DE,5\n",
        {"user": "Kunde", "game": "Artikel"},
    ),
    case("verdicts", log("vote", "up", "up", "down", "up", "down"), {"rating": "vote"}),
    case("review's title", log("title", *"abcde"), {"title": "title"}),
    case("review's tags", log("tags", *"abcde"), {"tag": "tags"}),
    case("tagging", log("tag", *"abcde"), {"user": "user", "tag": "tag"}),
    case(
        "titles", log("Spiel", "Moss", "Tin", "Moss", "Tin", "Moss"), {"title": "Spiel"}
    ),
    case("ratings", log("Wertung", 5, 1, 3, 4, 2), {"rating": "Wertung"}),
    case(
        "dates",
        log("Datum", *(f"{day}.3.2020" for day in range(11, 16))),
        {"date": "Datum"},
    ),
    case(
        "unclear dates",
        log("Datum", *(f"{day}.3.2020" for day in range(1, 6))),
        *[{"date": "Datum"}] * 2,
    ),
    case(
        "play time",
        log("playtime", 50, 120, 30, 4, 600),
        {"hours": "playtime"},
        {"minutes": "playtime"},
    ),
    case("catalogue's dates", "id,title,seit\n7,Moss,1 May 2020\n", {"year": "seit"}),
    case("catalogue's titles", "id,Titel\n1,Moss Keep\n", {"title": "Titel"}),
    case(
        "catalogue's scores", "id,name,score\n1,Moss,80\n", {"average_rating": "score"}
    ),
    case("events", log("event", *["view"] * 4, "refund"), {"action": None}),
    case("bad dates", log("date", *["soon"] * 5), {"date": None}),
    case(
        "bad chosen ratings",
        log("words", *"abcde"),
        {"rating": None},
        given="--column rating=words",
    ),
    case(
        "wrong scale",
        log("rating", 9, 8, 7, 6, 1),
        {"rating": "rating"},
        {"rating": None},
        given="--scale stars",
    ),
    case("long keyword", "id,name,tags\n1,Moss," + "k" * 501, {"tag": None}),
    case("day or month", log("date", *["3/4/2020"] * 5), *[{"date": "date"}] * 2),
    case("decimal mark", log("hours", *['"1,234"'] * 5), *[{"hours": "hours"}] * 2),
]


@pytest.mark.parametrize(("content", "given", "expected"), ROLE_CASES)
def test_a_hint_works_and_leaves_the_catalogue_beside_it_alone(
    save, content, given, expected
):
    paths = [save(content, "Ann's shop/my data.csv"), save(GAMES, "games.csv")]
    results = paste_all(paths, given)
    assert len(results) == len(expected)
    for settled, columns in zip(results, expected, strict=True):
        file, catalogue = settled.files
        assert {role: file.columns.get(role) for role in columns} == columns
        assert catalogue.columns == {"game": "id", "title": "title"}


@pytest.mark.parametrize(
    ("content", "given"),
    [
        ("user,game\nzoë,g\n".encode("utf-16le") * 2, []),
        ("user,game\nzoë,g\n".encode("utf-16be") * 2, []),
        ("user,game\nzoë,g\n".encode("cp1252"), ["--encoding", "utf-8"]),
        (b"user,game\nzo\xeb,g\x81\n", ["--encoding", "windows-1252"]),
    ],
)
def test_a_hint_for_the_encoding_works(save, content, given):
    (settled,) = paste_all([save(content)], given)
    assert settled.dataset.reviews["user"][0] == "zoë"


def test_a_hint_for_the_catalogues_id_joins_it(save):
    catalogue = save("name,nr\nMoss Keep,1\nStar Bay,3\n", "games.csv")
    (settled,) = paste_all([catalogue, save("user,game\nu,1\nu,2\n")])
    assert settled.dataset.games.filter(id="1")["title"].item() == "Moss Keep"


def test_a_hint_for_a_file_that_was_passed_over_reads_it(save):
    paths = [save("user,game\nu,1\n", "a.csv"), save("who,game\nv,1\nw,1\n", "b.csv")]
    (settled,) = paste_all(paths)
    assert settled.dataset.reviews["user"].to_list() == ["u", "v", "w"]


@pytest.mark.parametrize("files", [2, 20])
def test_one_hint_covers_all_files_of_a_kind(save, files):
    content = "user,thing,shop,stars\nu,1,x,5\nu,2,x,4\n"
    (settled,) = paste_all([save(content, f"day{n}.csv") for n in range(files)])
    assert len(settled.dataset.reviews) == 2 * files


def test_a_hint_for_one_files_dates_does_not_break_anothers(save):
    unclear = save("user,game,date\nu,g,3/4/2020\n", "a.csv")
    clear = save("user,game,date\nv,g,3/14/2020\n", "b.csv")
    results = paste_all([unclear, clear])
    assert [each.dataset.reviews["at"][1] for each in results] == [1584144000000] * 2


@pytest.mark.parametrize(
    "content", [log("date", "13/1/2020", *["1/13/2020"] * 4), "user,game\nu\nu\n"]
)
def test_no_option_is_offered_where_none_would_help(save, content):
    settled, said = attempt([save(content)], [])
    assert (settled, "--" in said) == (None, False)


@pytest.mark.parametrize(
    ("path", "hints"),
    [
        ("catalogue-average-as-rating", 2),
        ("catalogue-id-not-joined", 1),
        ("event-type-dislike", 1),
        ("posted-date-ignored", 1),
        ("shopify-order-tags", 2),
        ("steam-owned-games/one_user.json", 1),
        ("two-digit-release-year", 1),
    ],
)
def test_the_hints_for_the_wild_files_work(path, hints):
    assert len(paste_all([WILD / path])) == hints


def test_a_column_of_titles_that_is_chosen_as_the_game_still_gives_titles():
    settled, _ = attempt([WILD / "metacritic-name-column"], ["--column", "game=Name"])
    assert settled.dataset.games["title"].count() == len(settled.dataset.games) == 4


def test_a_position_makes_no_reviews_of_the_catalogue():
    settled, _ = attempt(
        [WILD / "hint-makes-catalogue-reviews"], ["--column", "user=1"]
    )
    assert [file.role for file in settled.files] == ["games", "reviews"]


def test_the_command_line_takes_back_the_hint_that_it_printed(save):
    paths = [save("7,1\n8,1\n", "Ann's shop/my data.csv"), save(GAMES, "games.csv")]
    command = ["load", "--dry-run", "--format", "json", *map(str, paths)]
    app = build_app(["load"])
    (hint,) = hints_in(CliRunner().invoke(app, command).stderr)
    changes = json.loads(CliRunner().invoke(app, [*command, *hint]).stdout)["changes"]
    assert (changes["reviews_added"], changes["with_title"]) == (2, 1)
