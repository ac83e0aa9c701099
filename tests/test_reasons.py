import pytest

from graphrec.reasons import because
from graphrec.results import PARTS

SOURCES = ("Portal", "Braid", "Fez", "Limbo")


def reason(keywords_shared=(), followed=True, borrowed=False, **parts):
    return because(dict.fromkeys(PARTS, 0.0) | parts, SOURCES, keywords_shared, followed, borrowed)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {"next": 1.0, "keywords": 0.2, "keywords_shared": ["Puzzle", "Co-op", "PC"]},
            "players of Portal went on to it; shares Puzzle, Co-op",
        ),
        ({"next": 1.0, "followed": False}, "players of Portal also have it"),
        ({"next": 0.2, "together": 1.0}, "players of Braid also have it"),
        ({"text": 1.0}, "resembles Fez"),
        ({"vector": 2.0, "next": 0.05}, "close in taste to Limbo"),
        ({"vector": 4.0, "next": 0.3}, "players of Portal went on to it"),
        ({"keywords": 0.5, "keywords_shared": ["Puzzle"]}, "shares Puzzle"),
    ],
)
def test_the_reason_cites_what_gave_most(given, expected):
    assert reason(**given) == expected


def test_what_counts_against_a_game_is_not_cited():
    assert reason(next=-2.0, vector=0.5, keywords=-0.3, keywords_shared=["Puzzle"]) == "close in taste to Limbo"


def test_a_long_title_is_cut_at_a_word():
    parts = dict.fromkeys(PARTS, 0.0) | {"text": 1.0}
    assert because(parts, ["Headset - " * 20] * 4, (), False, False) == f"resembles {'Headset - ' * 5}Headset…"


def test_a_game_that_is_only_popular_says_so():
    assert reason(popular=3.0, vector=0.01) == "popular overall"


def test_a_game_that_nobody_has_is_not_said_to_have_players():
    assert reason(next=1.0, borrowed=True) == "like games that suit players of Portal"
    assert reason(popular=1.0, borrowed=True) == "like games that are popular overall"


def test_a_game_that_only_fills_the_list_is_not_called_popular():
    assert reason(popular=-1.0) == "nothing closer is left"
