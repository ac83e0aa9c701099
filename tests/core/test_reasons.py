import pytest

from graphrec.core.reasons import Circumstances, Grounds, Source, because, cited_title
from graphrec.core.score_parts import PARTS


def reason(
    players=0,
    followers=0,
    series=False,
    shared=(),
    borrowed=False,
    graded=False,
    ordered=True,
    **parts,
):
    source = Source(
        "Portal", players, followers, series, parts.get("text", 0) > 0, shared
    )
    return because(
        Grounds.of(dict.fromkeys(PARTS, 0.0) | parts),
        source,
        Circumstances(borrowed, graded, ordered),
    )


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {
                "next": 1.0,
                "keywords": 0.5,
                "players": 1500,
                "followers": 1200,
                "shared": ["Puzzle", "Co-op", "Indie"],
            },
            "1,200 players of Portal went on to it; shares Puzzle, Co-op",
        ),
        (
            {"next": 1.0, "players": 9, "followers": 8, "graded": True},
            "8 players who liked Portal went on to like it",
        ),
        (
            {"next": 1.0, "players": 9, "followers": 8, "ordered": False},
            "9 players of Portal also have it",
        ),
        (
            {"together": 1.0, "players": 9, "followers": 3},
            "9 players of Portal also have it",
        ),
        (
            {"together": 1.0, "players": 3, "graded": True},
            "3 players who liked Portal liked it too",
        ),
        ({"text": 1.0}, "resembles Portal"),
        ({"text": 1.0, "series": True}, "same series as Portal"),
        ({"vector": 2.0, "next": 0.01, "players": 9}, "close in taste to Portal"),
        (
            {"vector": 4.0, "next": 0.3, "players": 9, "followers": 9},
            "9 players of Portal went on to it",
        ),
        ({"keywords": 0.5, "shared": ["Puzzle"]}, "shares Puzzle with Portal"),
    ],
)
def test_the_reason_cites_the_most_telling_evidence(given, expected):
    assert reason(**given) == expected


def test_one_or_two_players_are_not_cited():
    assert reason(next=3.0, players=2, followers=2) == "close in taste to Portal"
    assert (
        reason(next=3.0, players=3, followers=2) == "3 players of Portal also have it"
    )


def test_what_counts_against_a_game_is_not_cited():
    assert (
        reason(next=-2.0, players=9, vector=0.5, keywords=-0.3, shared=["Puzzle"])
        == "close in taste to Portal"
    )


@pytest.mark.parametrize(
    ("title", "cited"),
    [
        ("Headset - " * 20, f"{'Headset - ' * 3}Headset…"),
        ("Portal™ 2 - Xbox 360", "Portal 2"),
        ("Fallout 3: Game of the Year Edition - PC", "Fallout 3"),
    ],
)
def test_a_cited_title_is_short(title, cited):
    assert cited_title(title) == cited


def test_a_game_that_is_only_popular_says_so():
    assert reason(popular=3.0, vector=0.01) == "popular overall"


def test_popularity_or_quality_comes_first_where_it_is_the_largest_part():
    assert (
        reason(popular=3.0, next=2.0, players=9)
        == "popular overall; 9 players of Portal also have it"
    )
    assert (
        reason(popular=1.0, next=2.0, players=9) == "9 players of Portal also have it"
    )
    assert (
        reason(quality=3.0, vector=1.0)
        == "well liked by its players; close in taste to Portal"
    )


def test_a_game_that_nobody_has_is_not_said_to_have_players():
    assert reason(next=1.0, borrowed=True) == "like games that suit players of Portal"
    assert reason(popular=1.0, borrowed=True) == "like games that are popular overall"


def test_a_game_that_only_fills_the_list_is_not_called_popular():
    assert reason(popular=-1.0) == "nothing closer is left"


def test_two_spellings_of_a_keyword_are_cited_once():
    shared = ["Base-Building", "Base Building"]
    assert reason(keywords=1.0, shared=shared) == "shares Base-Building with Portal"
