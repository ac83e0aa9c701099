"""Which title a name fits best, and when it is clear, without a store."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphrec.core.titles.name_choice import Candidate, is_clear
from graphrec.core.titles.name_fit import Name, parse_title
from graphrec.core.titles.name_forms import spellings, tokens


def ranked(said, *titles, fame=10):
    name = Name(said)
    candidates = [Candidate(name.fit(parse_title(title)), fame) for title in titles]
    return sorted(candidates, key=lambda each: -each.relevance)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FF7", ["ff", "7"]),
        ("Assassin\u2019s Creed\u00ae II", ["assassins", "creed", "ii"]),
        ("PS4", ["playstation", "4"]),
        ("東方Project", ["東", "方", "project"]),
    ],
)
def test_tokens_end_at_digits_and_at_each_chinese_character(text, expected):
    assert tokens(text) == expected


def test_a_number_has_the_same_spellings_however_it_is_written():
    assert spellings("vii") == spellings("7") == ("7", "07", "vii", "seven")
    assert spellings("19") == ("19", "xix")
    assert spellings("2015") == ("2015", "15")


@pytest.mark.parametrize(
    ("said", "meant", "other"),
    [
        ("gta 5", "Grand Theft Auto V", "Grand Theft Auto: Vice City"),
        ("ffvii", "Final Fantasy VII", "Final Fantasy VIII"),
        ("l4d2", "Left 4 Dead 2", "Left 4 Dead"),
        ("fallout iv", "Fallout 4", "Fallout 3 - PlayStation 4"),
        ("mega man x", "Mega Man X", "Mega Man 10"),
        ("mass effect 1", "Mass Effect", "Mass Effect 2"),
        ("black ops", "Call of Duty: Black Ops", "Call of Duty: Black Ops II"),
        ("civ 5", "Sid Meier's Civilization V", "Sid Meier's Civilization VI"),
        ("madden 2015", "Madden NFL 15", "Madden NFL 16"),
        ("star craft", "StarCraft", "Star Wars"),
        ("stalker", "S.T.A.L.K.E.R.", "Stacker"),
        ("ac black flag", "Assassin's Creed IV Black Flag", "Black Flag Racing"),
        ("rome total war", "Total War: Rome", "Total War: Rome II"),
        ("city skylines", "Cities: Skylines", "City Life"),
        ("homm 3", "Heroes of Might and Magic III", "Home Design 3D"),
        ("smash brothers", "Super Smash Bros.", "Smash Cars"),
        ("mortal combat x", "Mortal Kombat X", "Mortal Kombat 3"),
        ("stardew", "Stardew Valley", "Don't Starve"),
    ],
)
def test_a_name_clearly_means_one_of_two_titles(said, meant, other):
    candidates = ranked(said, other, meant)
    assert candidates[0].fit.title is parse_title(meant)
    assert is_clear(candidates)


@pytest.mark.parametrize(
    ("said", "only_title"),
    [
        ("portal", "Portal 2"),
        ("portal 1", "Portal 2"),
        ("half life 3", "Half-Life 2"),
        ("halo 4", "Halo 5 - PlayStation 4"),
        ("mega man x", "Mega Man Xtreme"),
        ("resident evil 2", "Resident Evil Revelations 2"),
        ("mario 64", "Mario Kart 64"),
        ("minecraft", "Minecraft: Story Mode"),
        ("god of war", "Godus Wars"),
        ("the forest", "Ori and the Blind Forest"),
        ("fable 2", "Endless Fables 2: Frozen Path"),
        ("kingdom hearts", "Heart of the Kingdom"),
        ("fable", "Table"),
        ("re4", "Rayvenge 4"),
        ("port", "Portal"),
    ],
)
def test_a_game_that_is_missing_is_not_taken_for_another(said, only_title):
    assert not is_clear(ranked(said, only_title))


def test_initials_must_mean_a_well_known_game_but_its_words_need_not():
    title = "Kerbal Space Program"
    assert is_clear(ranked("ksp", title, fame=50), well_known=20)
    assert not is_clear(ranked("ksp", title, fame=5), well_known=20)
    assert is_clear(ranked("kerbal spase program", title, fame=5), well_known=20)


@given(st.text("ai2 :-'+é龍", max_size=12), st.text("ai2 :-'+é龍", max_size=20))
def test_any_name_earns_any_title_a_credit_from_0_to_1(said, title):
    candidates = ranked(said, title)
    assert 0 <= candidates[0].fit.credit <= 1
    assert candidates[0].fit.is_complete or not is_clear(candidates)
