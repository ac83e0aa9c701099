"""Requests in words, given the keywords and what the games with each word have."""

import pytest

from graphrec.core.about.evidence import Mentions
from graphrec.core.about.phrases import clauses, comparisons, without_popularity
from graphrec.core.about.topics import Term, Vocabulary, topics_of
from graphrec.core.about.wishes import wishes_of

GAMES_BY_KEYWORD = {
    "Action": 5000,
    "Adventure": 4000,
    "Card Game": 150,
    "City Builder": 150,
    "Horror": 400,
    "Nintendo Switch": 900,
    "Nudity": 300,
    "PlayStation 4": 900,
    "Puzzle": 800,
    "Rogue-like": 200,
    "RTS": 200,
    "Strategy": 2000,
    "Superhero": 120,
    "Survival Horror": 120,
    "Violent": 500,
    "World War II": 120,
    "Xbox": 300,
    "Xbox 360": 900,
}
VOCABULARY = Vocabulary(
    {
        name.lower(): Term(name.lower(), name, games, is_maker=False, suits_kind=True)
        for name, games in GAMES_BY_KEYWORD.items()
    },
    catalogue_size=10_000,
)


def wishes(text, **votes_by_word):
    topics = topics_of(clauses(text), VOCABULARY)
    mentions = {
        topic: Mentions(["a game"], [], [], votes_by_word[topic.text])
        for topic in topics
        if topic.text in votes_by_word
    }
    return wishes_of(topics, mentions, VOCABULARY, examples=[])


def names(terms):
    return [term.name for term in terms]


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("I want some PUZZLES!", "Puzzle"),
        ("puzle", "Puzzle"),
        ("roguelikes", "Rogue-like"),
        ("rogue like", "Rogue-like"),
        ("superheroes", "Superhero"),
        ("cards", "Card Game"),
        ("build my own city", "City Builder"),
        ("world war 2", "World War II"),
        ("ww2", "World War II"),
        ("WWII", "World War II"),
        ("real time strategy", "RTS"),
        ("violence", "Violent"),
    ],
)
def test_a_keyword_is_known_in_its_other_forms(text, keyword):
    assert names(wishes(text).keywords) == [keyword]


def test_a_rare_keyword_counts_for_more_than_a_common_one():
    assert names(wishes("action with cards").keywords) == ["Card Game", "Action"]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("puzzle, no horror", ["Puzzle"], ["Horror", "Survival Horror"]),
        ("no violence but lots of action", ["Action"], ["Violent"]),
        ("adventure without puzzles or cards", ["Adventure"], ["Puzzle", "Card Game"]),
        ("a non-violent adventure", ["Adventure"], ["Violent"]),
        ("violence-free puzzles", ["Puzzle"], ["Violent"]),
        ("I don't like puzzles", [], ["Puzzle"]),
        ("anything but strategy", [], ["Strategy"]),
        ("nothing but strategy", ["Strategy"], []),
    ],
)
def test_a_negated_keyword_is_ruled_out_and_not_favoured(text, wanted, unwanted):
    found = wishes(text)
    assert (names(found.keywords), names(found.unwanted)) == (wanted, unwanted)


@pytest.mark.parametrize(
    ("text", "platforms"),
    [
        ("puzzles on ps4 or switch", ["PlayStation 4", "Nintendo Switch"]),
        ("xbox puzzles", ["Xbox", "Xbox 360"]),
        ("xbox 360 puzzles", ["Xbox 360"]),
    ],
)
def test_platforms_are_set_apart_from_tastes(text, platforms):
    found = wishes(text)
    assert (names(found.platforms), names(found.keywords)) == (platforms, ["Puzzle"])


def test_a_word_leads_to_what_its_games_have_unusually_often():
    # Half of all games have Action.
    votes = 4 * [["horror", "action"]] + 4 * [["horror"]]
    assert names(wishes("eerie", eerie=votes).keywords) == ["Horror"]
    negated = wishes("not eerie", eerie=votes)
    assert names(negated.unwanted) == ["Horror", "Survival Horror"]
    assert not negated.keywords and not negated.favours


@pytest.mark.parametrize(
    "votes",
    [[["horror"]], 8 * [["horror", "one studio"]], 8 * [["nudity"]]],
    ids=["one game", "one maker", "a sensitive keyword"],
)
def test_some_games_lead_nowhere(votes):
    found = wishes("eerie", eerie=votes)
    assert not found.keywords
    assert [topic.text for topic in found.only_mentioned] == ["eerie"]


def test_titles_after_like_are_tried_from_the_longest():
    readings = [titles for titles, _rest in comparisons("like Portal or Braid, but 3D")]
    assert readings[-3:] == [["Portal or Braid"], ["Portal", "Braid"], ["Portal"]]


@pytest.mark.parametrize("text", ["I like cars", "I'd like cars", "a rogue-like game"])
def test_not_every_like_brings_in_a_title(text):
    assert list(comparisons(text)) == []


@pytest.mark.parametrize(
    ("text", "popularity"),
    [("hidden gems", 0), ("not popular", 0), ("best-selling", 0.9), ("gems", None)],
)
def test_words_can_turn_the_dial(text, popularity):
    assert without_popularity(text)[0] == popularity
