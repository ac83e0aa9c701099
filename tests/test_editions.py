import pytest

from graphrec.editions import plain_title, works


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
    ],
)
def test_different_things_stay_apart(titles):
    first, second = works([("a", titles[0], None), ("b", titles[1], None)]).values()
    assert first != second


def test_blank_titles_are_never_grouped():
    assert works([("a", None, None), ("b", "", None), ("c", "???", None)]) == {"a": None, "b": None, "c": None}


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
