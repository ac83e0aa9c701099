"""What a catalogue's rows turn out to be: their kinds, base games, series and years."""

import pytest
from support import listings

GAMING = {"title": "Iron Tide", "specs": "Single-player"}


def kind_of(**product):
    return listings(product, GAMING)["kind"][0]


@pytest.mark.parametrize(
    ("product", "kind"),
    [
        ({"title": "Winter Fields"}, "game"),
        ({"title": "Winter Fields", "kind": "add-on"}, "add-on"),
        ({"title": "Winter Fields", "type": "dlc"}, "add-on"),
        ({"title": "Winter Fields", "type": "video"}, "other"),
        (
            {"title": "Winter Fields", "specs": "Single-player|Downloadable Content"},
            "add-on",
        ),
        (
            {"title": "Nighthawk", "categories": "Video Games|Xbox 360|Accessories"},
            "hardware",
        ),
        ({"title": "Pixel Studio", "tags": "Utilities|Indie"}, "other"),
        ({"title": "Iron Tide - Original Soundtrack"}, "add-on"),
        ({"title": "Iron Tide Season Pass"}, "add-on"),
        ({"title": "Iron Tide Demo"}, "add-on"),
        ({"title": "Wireless Controller for Xbox One"}, "hardware"),
        ({"title": "Xbox Live 12 Month Membership"}, "other"),
        ({"title": "Keyboard Warriors", "specs": "Single-player"}, "game"),
        ({"title": "Drum Legends with Wireless Controller"}, "game"),
        ({"title": "Mouse Detective"}, "game"),
        ({"title": "Twin Charge Station for Wii U"}, "hardware"),
        ({"title": "Iron Tide - Captain Plush"}, "other"),
        ({"title": "Plush Rally"}, "game"),
        (
            {
                "title": "Iron Tide Soundtrack",
                "kind": "game",
                "specs": "Downloadable Content",
            },
            "game",
        ),
    ],
)
def test_a_kind_is_taken_from_the_catalogue_and_else_from_the_title(product, kind):
    assert kind_of(**product) == kind


def test_a_type_column_that_holds_no_kinds_is_left_out():
    found = listings(
        {"title": "Iron Tide", "type": "music"}, *[{**GAMING, "type": "boxed"}] * 3
    )
    assert found["kind"].to_list() == ["game"] * 4


def test_a_catalogue_that_is_not_of_games_loses_nothing():
    found = listings(
        {"title": "Shaver with USB Charger", "categories": "Beauty|Accessories"},
        {"title": "Rose Soap Gift Card", "categories": "Beauty"},
        {"title": "Clay Skin Pack", "categories": "Beauty"},
    )
    assert found["kind"].to_list() == ["game"] * 3


def test_a_catalogue_of_books_and_music_loses_nothing_by_saying_so():
    assert (
        listings({"title": "Dune", "type": "book"}, {"title": "Blue", "type": "music"})[
            "kind"
        ].to_list()
        == ["game"] * 2
    )


def test_a_stated_kind_holds_however_few_products_have_one():
    found = listings(
        {"title": "Nighthawk", "kind": "hardware"}, *[{"title": "Iron Tide"}] * 99
    )
    assert found["kind"].to_list() == ["hardware"] + ["game"] * 99


def test_an_add_on_belongs_to_the_game_that_it_names_or_that_begins_its_title():
    found = listings(
        GAMING,
        {"title": "Iron Tide 2"},
        {"title": "Iron Tide Soundtrack"},
        {"title": "Iron Tide 2 Season Pass"},
        {"title": "Deep Waters", "add_on_of": "0"},
        {"title": "Stray Map Pack"},
    )
    assert found["base"].to_list() == [
        None,
        None,
        "iron tide",
        "iron tide 2",
        "iron tide",
        None,
    ]


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Iron Tide - Arctic Pack", "add-on"),
        ("Iron Tide Source Code", "add-on"),
        ("Iron Tide Double Pack", "game"),
        ("Iron Tide Arctic Pack - Xbox 360", "game"),
        ("Wolf Pack", "game"),
    ],
)
def test_a_pack_is_an_add_on_if_it_extends_a_game_and_is_no_compilation(title, kind):
    assert kind_of(title=title) == kind


def test_an_add_on_may_name_its_game_by_initials():
    found = listings(
        {**GAMING, "title": "Call of Tides 2"},
        {**GAMING, "title": "Call of Tides"},
        {"title": "CoT 2 - Storm Doctrine DLC"},
    )
    assert found["base"].to_list() == [None, None, "call of tides 2"]


def series_of(*titles):
    return (
        listings(*({"title": title} for title in titles))
        .select("series", "season")
        .rows()
    )


def test_a_series_is_known_by_the_words_before_a_number_or_subtitle():
    found = series_of(
        "Iron Tide",
        "Iron Tide II",
        "Iron Tide: Ashes",
        "Iron Chef",
        "Stardew Valley",
        "Derail Valley",
    )
    assert found == [("iron tide", None)] * 3 + [(None, None)] * 3


@pytest.mark.parametrize(
    ("titles", "years"),
    [
        (["FIFA 14", "FIFA 15 - PC"], [2014, 2015]),
        (["NBA 2K9", "NBA 2K10"], [2009, 2010]),
        (["Madden NFL 99", "Madden NFL 2000", "Madden NFL 25"], [1999, 2000, None]),
        (["Mega Man 9", "Mega Man 10", "Mega Man 11"], [None] * 3),
        (["Metro 2033", "Metro: Last Light"], [None] * 2),
    ],
)
def test_only_a_yearly_series_has_years(titles, years):
    assert [year for _, year in series_of(*titles)] == years
