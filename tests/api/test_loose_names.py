"""Games and keywords, named as people say them."""

import polars as pl
import pytest

import graphrec
from graphrec.results import KeywordCount

# Each game's id, title, keywords and number of reviews.
CATALOGUE = [
    ("gta5-ps", "Grand Theft Auto V - PlayStation 4", ["PlayStation 4", "Action"], 6),
    ("gta5-x", "Grand Theft Auto V - Xbox 360", ["Xbox 360", "Action"], 8),
    ("gta-pad", "Grand Theft Auto V Wireless Controller", ["Accessories"], 12),
    ("gt5", "Gran Turismo 5", ["PlayStation 3", "Racing"], 12),
    ("ff7", "Final Fantasy VII", ["PlayStation 3", "RPG"], 3),
    ("ff10", "Final Fantasy X", ["PlayStation 3", "RPG"], 12),
    ("tes5", "The Elder Scrolls V: Skyrim - PC", ["PC", "RPG"], 9),
    ("code", "Skyrim [Digital Code]", ["PC", "RPG"], 1),
    ("hl", "Half-Life 2", ["PC", "Action"], 5),
    ("sc", "StarCraft II: Wings of Liberty", ["PC"], 4),
    ("zelda", "The Legend of Zelda: Breath of the Wild", ["Puzzle"], 4),
    ("pain", "Metal Gear Solid V: The Phantom Pain", ["PlayStation 4"], 4),
    ("zeroes", "Metal Gear Solid V: Ground Zeroes", ["PlayStation 4"], 4),
    ("glued", "FIFA14", ["Co-op"], 2),
    ("ja-zelda", "ゼルダの伝説 時のオカリナ", ["Puzzle"], 2),
    ("ja-quest", "ドラゴンクエストXI 過ぎ去りし時を求めて", ["RPG"], 2),
    ("zh-sword", "仙剑奇侠传三", ["RPG"], 2),
    ("touhou", "東方Project", ["Action"], 2),
]
GAMES = pl.DataFrame(
    [row[:3] for row in CATALOGUE], ["game", "title", "tags"], orient="row"
)
REVIEWS = pl.DataFrame(
    [(f"u{n}", game) for game, _, _, reviews in CATALOGUE for n in range(reviews)],
    ["user", "game"],
    orient="row",
)


class Notes(graphrec.Progress):
    def __init__(self):
        self.said = []

    def note(self, text):
        self.said.append(text)


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture
def shop(server, notes):
    server.holding("loose names", REVIEWS, GAMES)
    with server.connect() as store:
        store.report_to(notes)
        yield store


def ids(ranking):
    return sorted(game.game for game in ranking.games)


def test_search_puts_first_what_people_mean(shop):
    meant = {
        "gta 5": "gta5-x",
        "GTAV": "gta5-x",
        "gta 5 ps4": "gta5-ps",
        "final fantasy 7": "ff7",
        "ffx": "ff10",
        "gran turismo v": "gt5",
        "halflife2": "hl",
        "star craft 2": "sc",
        "sc2": "sc",
        "final fantsy 7": "ff7",
        "botw": "zelda",
        "skyrim": "tes5",
        "fifa 14": "glued",
        "オカリナ": "ja-zelda",
        "ドラゴンクエスト11": "ja-quest",
        "奇侠": "zh-sword",
        "project": "touhou",
    }
    assert {said: shop.search(said)[0].game for said in meant} == meant


def test_search_takes_long_and_odd_text(shop):
    for rest in "c++ 2+", "a" * 900, "abcdefg hijk " * 70, "龍" * 300, "x\u0301/":
        assert "tes5" in [each.game for each in shop.search(f"skyrim {rest}")]


def test_a_clear_name_is_taken_for_the_whole_work_with_a_note(shop, notes):
    exact = shop.recommend(liked=["Grand Theft Auto V"], disliked=["Half-Life 2"])
    assert notes.said == []
    assert shop.recommend(liked=["gta 5"], disliked=["halflife 2"]).games == exact.games
    assert notes.said == [
        '"gta 5" was taken as Grand Theft Auto V.',
        '"halflife 2" was taken as Half-Life 2.',
    ]
    assert shop.explain("u11", "zelda botw").game == "zelda"


def test_a_platform_in_a_name_picks_its_listing(shop, notes):
    assert shop.similar("gta 5 ps4").user == "gta5-ps"
    assert notes.said == [
        '"gta 5 ps4" was taken as Grand Theft Auto V - PlayStation 4.'
    ]


def test_a_short_title_means_the_well_known_listing(shop, notes):
    assert shop.similar("Skyrim").user == "tes5"
    assert notes.said == ['"Skyrim" was taken as The Elder Scrolls V: Skyrim.']
    assert shop.game("Skyrim").game == "tes5"
    assert shop.game("Skyrim [Digital Code]").game == "code"


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("mgs 5", "Metal Gear Solid V"),
        ("final fantasy", "Final Fantasy X"),
        ("final fantasy 8", "Final Fantasy"),
        ("gta 6", "Grand Theft Auto V"),
        ("7", "Final Fantasy VII"),
    ],
)
def test_an_unclear_name_is_refused_with_the_nearest(shop, name, nearest):
    with pytest.raises(graphrec.NotFoundError, match=f"Nearest: {nearest}"):
        shop.recommend(liked=[name])


def test_a_change_needs_an_exact_name(shop):
    changes = (
        lambda: shop.hide("gta 5"),
        lambda: shop.unhide("gta 5"),
        lambda: shop.review("u1", "gta 5"),
        lambda: shop.remove_review("u1", "gta 5"),
    )
    for change in changes:
        with pytest.raises(graphrec.NotFoundError, match=r"exact one.*Theft Auto V"):
            change()


def test_a_clear_keyword_is_taken_with_a_note(shop, notes):
    exact = shop.recommend(with_=["PlayStation 4|Puzzle"], without=["Action"])
    assert ids(exact) == ["ja-zelda", "pain", "zelda", "zeroes"]
    assert shop.recommend(with_=["ps4|puzle"], without=["acton"]).games == exact.games
    assert notes.said == [
        '"ps4" was taken as the keyword PlayStation 4.',
        '"puzle" was taken as the keyword Puzzle.',
        '"acton" was taken as the keyword Action.',
    ]
    assert shop.recommend(keywords=["coop"]).games[0].game == "glued"
    assert shop.keyword("x360").keyword == "Xbox 360"
    assert shop.keywords("ps4") == [KeywordCount("PlayStation 4", 3)]


@pytest.mark.parametrize("name", ["playstation", "ps5"])
def test_an_unclear_keyword_is_refused_with_the_nearest(shop, name):
    with pytest.raises(graphrec.NotFoundError, match="Nearest: PlayStation"):
        shop.recommend(with_=[name])


def test_the_loose_name_of_a_hidden_game_means_nothing(shop, server):
    server.release()
    shop.hide("hl")
    with pytest.raises(graphrec.NotFoundError) as refusal:
        shop.game("halflife 2")
    assert "Half-Life" not in str(refusal.value)
