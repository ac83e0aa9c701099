import polars as pl
import pytest

from graphrec.read import Rows, read

PLAYS = pl.DataFrame(
    {"user": ["u1", "u1"], "game": ["Half-Life 2 Episode One", "Unlisted Game"]}
)
CATALOGUE = pl.DataFrame(
    {
        "id": ["900", "380"],
        "title": ["Half-Life® 2: Episode One"] * 2,
        "tags": ["Remake", "FPS"],
    }
)


def games(*rows):
    return (
        read([Rows("games", [{"id": n, **row} for n, row in enumerate(rows)])])
        .settle()
        .dataset.games
    )


def add(store, *sources):
    """Load as a store does: by id, with a null changing nothing."""
    titles = pl.DataFrame(
        [(id, game.get("title")) for id, game in store.items()],
        ["id", "title"],
        orient="row",
    )
    dataset = read(sources).settle(stored_games=lambda: titles).dataset
    for game in dataset.games.iter_rows(named=True):
        store.setdefault(game.pop("id"), {}).update(
            {name: v for name, v in game.items() if v is not None}
        )
    for user, game in dataset.reviews.select("user", "game").rows():
        store[game]["reviewer"] = user
    return store


@pytest.mark.parametrize(
    ("loads", "id", "title"),
    [
        ([[PLAYS, CATALOGUE]], "380", "Half-Life® 2: Episode One"),
        ([[CATALOGUE, PLAYS]], "380", "Half-Life® 2: Episode One"),
        ([[CATALOGUE], [PLAYS]], "380", "Half-Life® 2: Episode One"),
        ([[PLAYS], [CATALOGUE]], "Half-Life 2 Episode One", "Half-Life 2 Episode One"),
    ],
)
def test_games_join_by_title_in_any_order_and_reloading_changes_nothing(
    loads, id, title
):
    expected = {
        id: {"title": title, "tag": ["FPS"], "reviewer": "u1"},
        "900": {"title": "Half-Life® 2: Episode One", "tag": ["Remake"]},
        "Unlisted Game": {"title": "Unlisted Game", "reviewer": "u1"},
    }
    store = {}
    for sources in loads:
        add(store, *sources)
    assert store == expected
    for sources in ([PLAYS], [CATALOGUE], [PLAYS, CATALOGUE]):
        assert add(store, *sources) == expected


def test_games_with_ids_of_their_own_never_join():
    store = add({}, pl.DataFrame({"id": ["doom"], "title": ["Doom"]}))
    assert list(
        add(store, pl.DataFrame({"id": ["1", "2"], "title": ["Doom", "Doom"]}))
    ) == ["doom", "1", "2"]


def test_an_id_that_looks_like_a_title_keeps_its_catalogue_title():
    store = add({}, pl.DataFrame({"id": ["Doom"], "title": ["Doom (1993)"]}))
    assert (
        add(store, pl.DataFrame({"user": ["u"], "game": ["Doom"]}))["Doom"]["title"]
        == "Doom (1993)"
    )


def test_the_store_is_not_asked_for_titles_that_cannot_matter():
    reading = read([pl.DataFrame({"user": ["u"], "game": ["g1"]})])
    ((game, *said),) = reading.settle(
        stored_games=lambda: pytest.fail("asked")
    ).dataset.games.rows()
    assert (game, set(said)) == ("g1", {None})


def test_a_missing_keyword_column_says_nothing_and_an_empty_cell_says_none():
    table = games(
        {"genres": "RPG|rpg", "platform": "PC", "edition_of": 1},
        {"genres": "", "platform": None},
    )
    assert table.select("category", "tag", "edition_of").rows() == [
        (["RPG", "PC"], None, "1"),
        ([], None, None),
    ]


@pytest.mark.parametrize(
    ("column", "cell", "kind", "expected"),
    [
        ("tags", "Co-op, Sci-fi", "tag", ["Co-op", "Sci-fi"]),
        ("tags", "['Co-op', 'Sci-fi']", "tag", ["Co-op", "Sci-fi"]),
        ("tags", {"Co-op": 12, "Sci-fi": 3}, "tag", ["Co-op", "Sci-fi"]),
        (
            "keywords",
            "Cases, Covers|Kids &amp; Family",
            "category",
            ["Cases, Covers", "Kids & Family"],
        ),
        (
            "categories",
            [["Games", "PC"], ["Games", "Mac"]],
            "category",
            ["Games", "PC", "Mac"],
        ),
        ("categories", "Games > PC", "category", ["Games", "PC"]),
        ("developer", "Making Fun, Inc.;Valve", "maker", ["Making Fun, Inc.", "Valve"]),
        ("brand", "by\n    \n    Sega", "maker", ["Sega"]),
    ],
)
def test_keyword_cells_are_split(column, cell, kind, expected):
    assert games({column: cell})[kind].to_list() == [expected]


@pytest.mark.parametrize(
    ("column", "kind", "cells", "expected"),
    [
        (
            "developer",
            "maker",
            ["Valve;Hidden Path", "Lotte|EoD"],
            [["Valve", "Hidden Path"], ["Lotte|EoD"]],
        ),
        (
            "developer",
            "maker",
            ["A|B", "C|D", "E; F"],
            [["A", "B"], ["C", "D"], ["E", "F"]],
        ),
        ("tags", "tag", ["A;B", "C;D", "E|F"], [["A", "B"], ["C", "D"], ["E|F"]]),
        ("tags", "tag", ["A|B", "Steins;Gate"], [["A", "B"], ["Steins;Gate"]]),
    ],
)
def test_one_odd_cell_does_not_change_how_a_column_is_split(
    column, kind, cells, expected
):
    assert games(*({column: cell} for cell in cells))[kind].to_list() == expected


def test_category_paths_lose_the_sales_talk_that_they_run_on_into():
    path = ["Video Games", "Kids &amp; Family", "Games"]
    talk = [
        "Dual Screen",
        "Explore a vast world with up to four friends.",
        "</span></span>",
    ]
    table = games(*[{"category": path}] * 99, {"category": path + talk})
    assert table["category"].unique().to_list() == [
        ["Video Games", "Kids & Family", "Games"]
    ]


@pytest.mark.parametrize("column", ["keywords", "categories"])
def test_peoples_own_keywords_are_never_dropped(column):
    own = [
        ["co-op", "Good to play with the kids on a rainy day!"],
        ["4X", "ONE MORE TURN AND THEN BED"],
    ]
    assert games(*({column: keywords} for keywords in own))["category"].to_list() == own
    assert (
        games(*({column: "|".join(keywords)} for keywords in own))["category"].to_list()
        == own
    )


@pytest.mark.parametrize(
    ("published", "title"),
    [
        (
            "Ratchet &amp;amp; Clank&#39;s <b>Big</b><br/>Day",
            "Ratchet & Clank's Big Day",
        ),
        ("Portal<script>track()</script>", "Portal"),
        ('Portal <span class="a-size-medium', "Portal"),
        (
            "var aPageStart = (new Date()).getTime();\nvar ue_t0=ue_t0||+new Date();",
            None,
        ),
    ],
)
def test_titles_lose_entities_tags_and_script(published, title):
    assert games({"title": published})["title"].to_list() == [title]


@pytest.mark.parametrize(
    "text",
    [
        "'}) MATCH (n) DETACH DELETE n //",
        "[bold red]x[/]",
        "[PROTOTYPE]",
        "a <b and c> d <Untitled>",
        "\x1b[31mred\x1b[0m",
        '=HYPERLINK("x")',
        "Rock&nothing;R&D&copy",
    ],
)
def test_text_that_looks_like_code_stays_text(text):
    dataset = (
        read([Rows("rows", [{"user": text, "sku": text, "game_title": text}])])
        .settle()
        .dataset
    )
    assert (
        dataset.reviews["user"][0],
        *dataset.games.select("id", "title").row(0),
    ) == (text, text, text)


def test_a_description_in_paragraphs_becomes_one_text():
    row = {
        "description": ["<p>One.</p>", "", "Two."],
        "images": [{"thumb": "t.jpg", "large": "l.jpg"}],
    }
    assert games(row).select("description", "image").rows() == [("One. Two.", "l.jpg")]
