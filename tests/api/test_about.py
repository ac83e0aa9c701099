"""Lists for a request in words."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from support import SAMPLE

import graphrec

with SAMPLE[1].open(encoding="utf-8") as file:
    KEYWORDS = {
        row["game"]: set(row["keywords"].split("|")) for row in csv.DictReader(file)
    }


def games(ranking):
    return [entry.game for entry in ranking.games]


def test_words_lead_through_titles_and_descriptions_to_keywords(store):
    rows = [
        ("farm1", "Happy Farm", "Agriculture", ""),
        ("farm2", "Farming Days", "Agriculture", ""),
        ("farm3", "The Farmer Returns", "Agriculture", ""),
        ("valley", "Quiet Valley", "Agriculture", ""),
        ("crypt", "Crypt", "Horror", "A SCARY walk."),
        ("attic", "Attic", "Horror", "Very scary,\nvery short."),
        ("well", "Well", "Horror", "Scary."),
        ("fog", "Fog", "Horror", ""),
        ("scar", "Old Wounds", "Racing", "A scar and a scarf."),
        *((f"race{n}", f"Lap{n}", "Racing", "") for n in range(30)),
    ]
    columns = ["game", "title", "tags", "description"]
    reviews = {"user": ["ann", "ann", "bob"], "game": ["race1", "race2", "race1"]}
    store.load(pl.DataFrame(rows, columns, orient="row"), pl.DataFrame(reviews))

    farming = store.recommend(about="farming")
    assert farming.understood == ["Agriculture"]
    assert sorted(games(farming)) == ["farm1", "farm2", "farm3", "valley"]
    assert farming.games[0].because == 'has Agriculture, "farming" in its title'

    scary = store.recommend(about="something scary")
    assert scary.understood == ["Horror"]
    assert sorted(games(scary)) == ["attic", "crypt", "fog", "well"]

    calm = store.recommend(about="not scary", top=100)
    assert len(calm.games) == len(rows) - 4 and "fog" not in games(calm)


def test_every_entry_fits_the_words_and_their_filters(sample):
    ranking = sample.recommend(about="shooters on ps4, no sci-fi, blorpy")
    assert ranking.understood == ["Shooter", "PlayStation 4"]
    assert ranking.notes == ["Left out games with: Sci-Fi.", "Not understood: blorpy."]
    assert len(ranking.games) == 10
    for entry in ranking.games:
        assert {"Shooter", "PlayStation 4"} <= KEYWORDS[entry.game]
        assert "Sci-Fi" not in KEYWORDS[entry.game]
        assert sum(entry.parts.values()) == pytest.approx(entry.score, abs=1e-5)


def test_games_that_fit_all_words_come_first(sample):
    for game in games(sample.recommend(about="horror survival", top=3)):
        assert {"Horror", "Survival"} <= KEYWORDS[game]


def test_a_users_taste_orders_the_games_that_fit(sample):
    own = {review.game for review in sample.user("u1", top=1000).history}
    for_user = games(sample.recommend("u1", about="puzzle"))
    assert len(for_user) == 10 and own.isdisjoint(for_user)
    assert all("Puzzle" in KEYWORDS[game] for game in for_user)
    unowned = sample.recommend(about="puzzle", exclude=own)
    assert for_user != games(unowned)


def test_a_game_after_like_is_a_liked_game(sample):
    in_words = sample.recommend(about="something like Portal 2, but co-op")
    assert in_words.games == sample.recommend(liked=["Portal 2"], about="co-op").games
    assert all("Co-op" in KEYWORDS[game] for game in games(in_words))


def test_a_word_of_titles_finds_those_games(sample):
    assert "Zelda" in sample.recommend(about="zelda").games[0].title


@pytest.mark.parametrize("text", ["", "qwzx vbnm", "a good game", 'no "qwzx*" ~('])
def test_words_that_mean_nothing_are_an_error(sample, text):
    with pytest.raises(graphrec.NotFoundError, match="Try a genre"):
        sample.recommend(about=text)


def test_a_classic_method_refuses_words(sample):
    with pytest.raises(graphrec.InputError, match="Only the hybrid"):
        sample.recommend(about="puzzle", method="popular")


def test_each_call_gets_its_own_notes(sample):
    def notes(word):
        return sample.recommend(about=f"puzzle {word}", top=1).notes

    words = [f"qwzx{letter}" for letter in "abcdef"]
    with ThreadPoolExecutor(len(words)) as pool:
        found = list(pool.map(notes, words))
    assert found == [[f"Not understood: {word}."] for word in words]
    assert sample.recommend("u1").notes == []


def test_the_command_shows_what_it_understood(sample, server):
    done = server.run("recommend", "--about", "puzles", "--format", "json")
    assert done.stderr == "Understood: Puzzle.\n"
    assert json.loads(done.stdout)["understood"] == ["Puzzle"]
