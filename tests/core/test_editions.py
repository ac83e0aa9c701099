import polars as pl
import pytest

from graphrec.core.dataset import GAMES
from graphrec.core.titles.listings import listings_of
from graphrec.core.titles.plain_titles import plain_title


def works(listings):
    """The work of each (id, title, edition_of)."""
    games = pl.DataFrame(
        [
            dict(zip(("id", "title", "edition_of"), row, strict=True))
            for row in listings
        ],
        GAMES,
    )
    return dict(listings_of(games).select("id", "work").rows())


@pytest.mark.parametrize(
    ("title", "plain"),
    [
        ("Portal 2 - Xbox 360", "portal 2"),
        ("PORTAL 2 [Online Game Code]", "portal 2"),
        ("Portal 2 (PC/Mac)", "portal 2"),
        ("Portal 2, PS3", "portal 2"),
        ("Portal 2 for PlayStation 3", "portal 2"),
        ("Fallout 3: Game of the Year Edition - PC", "fallout 3"),
        ("Diablo III: Collector's Edition", "diablo iii"),
        ("Pokémon™ Sun - Nintendo 3DS", "pokemon sun"),
        ("Dirt 3 Complete Edition Xbox 360", "dirt 3"),
        ("Halo 4 - Xbox 360 (Standard Game)", "halo 4"),
        ("The Sims 3 -PC", "sims 3"),
        ("किला दो", "किला दो"),
        ("ป่า ผี", "ป่า ผี"),
        ("Need for Speed", "need for speed"),
        ("Mario Kart DS", "mario kart ds"),
        ("Grand Theft Auto - Vice City", "grand theft auto vice city"),
        ("Football Manager (2014)", "football manager 2014"),
        ("Limited Edition", "limited edition"),
        ("[Download]", "download"),
    ],
)
def test_plain_titles_lose_only_platforms_and_editions(title, plain):
    assert plain_title(title) == plain


@pytest.mark.parametrize(
    "titles",
    [
        ("Portal", "Portal 2"),
        ("FIFA 14 - PC", "FIFA 15 - PC"),
        ("Mario Kart DS", "Mario Kart Wii"),
        ("ドラゴンクエスト", "ファイナルファンタジー"),
        ("パズル", "バズル"),
        ("किला", "केला"),
        ("ป่า", "ป้า"),
        ("Medieval: Total War", "Medieval II: Total War"),
        ("Dark Souls", "Dark Souls II (Black Armor Edition)"),
        ("Gran Turismo", "PS3 Gran Turismo 5 XL Edition"),
    ],
)
def test_different_things_stay_apart(titles):
    first, second = works([("a", titles[0], None), ("b", titles[1], None)]).values()
    assert first != second


@pytest.mark.parametrize(
    "titles",
    [
        (
            "Skyrim - Special Edition - Xbox One [Digital Code]",
            "The Elder Scrolls V: Skyrim Special Edition",
        ),
        ("Dark Souls II", "Dark Souls II (Black Armor Edition)"),
        ("Gran Turismo 5", "PS3 Gran Turismo 5 XL Edition"),
        ("The Witcher 3: Wild Hunt", "The Witcher: Wild Hunt (Comic Bundle)"),
    ],
)
def test_editions_under_other_names_are_one_work(titles):
    first, second = works([("a", titles[0], None), ("b", titles[1], None)]).values()
    assert first == second is not None


def test_blank_titles_are_never_grouped():
    assert works([("a", None, None), ("b", "", None), ("c", "???", None)]) == {
        "a": None,
        "b": None,
        "c": None,
    }


def test_edition_of_beats_the_title():
    listings = [
        ("doom-93", "Doom", "doom-93"),
        ("doom-16", "DOOM", None),
        ("remaster", "Hell Again", "doom-16"),
        ("untitled", None, None),
        ("its-port", "Port", "untitled"),
        ("named", "Other", "Quake"),
        ("quake", "Quake - PC", None),
    ]
    assert works(listings) == {
        "doom-93": "#doom-93",
        "doom-16": "doom",
        "remaster": "doom",
        "untitled": "#untitled",
        "its-port": "#untitled",
        "named": "quake",
        "quake": "quake",
    }


def test_editions_that_name_each_other_are_one_work():
    assert works([("a", "A", "b"), ("b", "B", "a")]) == {"a": "#a", "b": "#a"}
