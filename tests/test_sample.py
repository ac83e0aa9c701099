"""The bundled sample is consistent, and its script remakes it."""

import csv
import gzip
from itertools import pairwise
from pathlib import Path
from time import gmtime

from graphrec.data import simulate

DATA = Path(__file__).parent.parent / "data"
REVIEWS_TEXT = gzip.decompress((DATA / "reviews.csv.gz").read_bytes()).decode()
REVIEWS = list(csv.DictReader(REVIEWS_TEXT.splitlines()))
GAMES = list(
    csv.DictReader((DATA / "games.csv").read_text(encoding="utf-8").splitlines())
)


def test_the_script_reproduces_the_committed_reviews():
    # Unpacked, because the compressed bytes depend on the zlib build.
    assert simulate.simulate().splitlines() == REVIEWS_TEXT.splitlines()


def test_the_reviewed_games_are_exactly_the_listed_games():
    assert {review["game"] for review in REVIEWS} == {game["game"] for game in GAMES}


def test_game_ids_and_titles_are_unique():
    assert (
        len({game["game"] for game in GAMES})
        == len({game["title"] for game in GAMES})
        == len(GAMES)
    )


def test_no_player_reviews_a_game_twice():
    assert len({(review["user"], review["game"]) for review in REVIEWS}) == len(REVIEWS)


def test_every_game_has_two_to_five_genres_and_a_platform():
    assert [
        game.id
        for game in simulate.read_games()
        if not (2 <= len(game.genres) <= 5 and game.platforms)
    ] == []


def test_reviews_fall_between_the_games_year_and_2025():
    years = {game["game"]: int(game["year"]) for game in GAMES}
    assert all(
        years[review["game"]] <= gmtime(int(review["timestamp"])).tm_year <= 2025
        for review in REVIEWS
    )


def test_each_players_reviews_are_in_time_order():
    assert all(
        int(a["timestamp"]) < int(b["timestamp"])
        for a, b in pairwise(REVIEWS)
        if a["user"] == b["user"]
    )


def test_the_demo_player_likes_four_puzzle_games():
    history = [
        (review["game"], review["rating"])
        for review in REVIEWS
        if review["user"] == "u1"
    ]
    assert history == [
        ("portal", "5"),
        ("braid", "5"),
        ("limbo", "4"),
        ("the-witness", "5"),
    ]
