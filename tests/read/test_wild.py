"""The files in wild/ give their right values with no option."""

from datetime import UTC, datetime
from pathlib import Path

import polars as pl
import pytest

from graphrec.core.merge import merge_reviews
from graphrec.read import read

WILD = Path(__file__).with_name("wild")
TEN = {"users": 4, "games": 4, "reviews": 10}
RATED = TEN | {"liked": 6, "disliked": 4}
CATALOGUE = {"reviews": 0, "games": 4, "titled": 4, "with keywords": 4}
ONE_TO_TEN = {"hours": list(range(1, 11))}
# The last order of each was refunded.
ORDERS = TEN | {"titled": 4, "disliked": 2, "keywords": {"Acme"}, "prices": {24.95}}
CASES = {
    "catalogue-average-as-rating": TEN | {"liked": 0, "disliked": 0},
    "catalogue-id-not-joined": RATED | {"titled": 4},
    "event-type-dislike": RATED | {"dated": 10},
    "hint-makes-catalogue-reviews": RATED | {"titled": 4},
    "jsonl-blank-records": CATALOGUE | {"skipped": 0},
    "kaggle-steam-folder": RATED
    | {"titled": 4, "with keywords": 4, "years": {2018}, "prices": {9.99}}
    | {"hours": [whole + 0.5 for whole in range(3, 13)]},
    "metacritic-name-column": RATED | {"titled": 4, "with keywords": 4},
    "movielens-1m": RATED | {"dated": 10, "titled": 4, "with keywords": 4},
    "posted-date-ignored": RATED | {"dated": 10},
    "recbole-atomic": RATED
    | {"dated": 10, "titled": 4}
    | {"keywords": {"Puzzle", "Indie", "Racing", "Strategy", "Horror"}},
    "shopify-guests-and-blank-sku/blank_sku.csv": ORDERS,
    "shopify-guests-and-blank-sku/guests.csv": {"users": 3, "reviews": 8, "skipped": 2},
    "shopify-order-tags": ORDERS,
    "steam-2021-playtime": RATED | ONE_TO_TEN | {"titled": 4, "dated": 10},
    "steam-appdetails": {"games": 2, "titled": 2, "years": {2015}, "reviews": 0},
    "steam-appreviews/review_*.json": RATED | ONE_TO_TEN | {"dated": 10},
    "steam-appreviews/api_110.json": {"users": 3, "games": 1, "reviews": 3},
    "steam-appreviews": RATED,
    "steam-owned-games/libraries.json": TEN | ONE_TO_TEN,
    "steam-owned-games/one_user.json": {"games": 4, "titled": 4, "reviews": 0},
    "two-digit-release-year": CATALOGUE | {"years": {2000, 1989, 2021, None}},
    "ucsd-nested/australian_user_reviews.json": RATED | {"dated": 10},
    "ucsd-nested/australian_users_items.json": TEN | ONE_TO_TEN | {"titled": 4},
    "wide-matrix/matrix.csv": RATED | {"titled": 4},
    "wide-matrix/transposed.csv": RATED | {"titled": 4},
}


def settle(pattern):
    return read(sorted(WILD.glob(pattern))).settle()


@pytest.mark.parametrize("case", CASES)
def test_a_wild_file_gives_its_values(case):
    settled = settle(case)
    reviews = merge_reviews(settled.dataset.reviews)
    games = settled.dataset.games
    lists = [games[kind].fill_null([]) for kind in ("category", "tag", "maker")]
    keywords = [[*a, *b, *c] for a, b, c in zip(*lists, strict=True)]
    found = {
        "users": reviews["user"].n_unique(),
        "games": len(games),
        "reviews": len(reviews),
        "liked": (reviews["liked"] >= 0.75).sum(),
        "disliked": (reviews["liked"] < 0.5).sum(),
        "dated": reviews["at"].count(),
        "hours": sorted(reviews["hours"].drop_nulls()),
        "titled": games["title"].count(),
        "with keywords": sum(map(bool, keywords)),
        "keywords": set().union(*keywords),
        "years": set(games["year"]),
        "prices": set(games["price"]),
        "skipped": len(settled.skipped),
    }
    assert {name: found[name] for name in CASES[case]} == CASES[case]


@pytest.mark.parametrize(
    ("case", "says"),
    [
        ("catalogue-average-as-rating", "rating seems to be the game's average"),
        ("catalogue-id-not-joined", "index is taken as the games' id"),
        ("kaggle-steam-folder", "users.csv: passed over, as it lists users"),
        ("shopify-guests-and-blank-sku/guests.csv", "have no Email: 2 of 10"),
        ("shopify-order-tags", "Tags seems to be the order's"),
        ("steam-owned-games/one_user.json", "names no user"),
    ],
)
def test_what_was_not_read_as_its_name_says_gets_a_note(case, says):
    assert says in "\n".join(settle(case).notes)


def test_a_games_genres_are_its_keywords_and_no_games():
    games = settle("steam-appdetails").dataset.games
    assert games.select("id", "title", "description", "category", "maker").row(0) == (
        "110",
        "Moss Keep",
        "About Moss Keep.",
        ["Single-player", "Achievements", "Puzzle", "Indie"],
        ["Acme"],
    )


def test_the_game_is_the_number_in_the_files_name():
    games = settle("steam-appreviews").dataset.games
    assert sorted(games["id"]) == ["110", "120", "130", "140"]


def test_a_date_under_an_unknown_name_orders_the_reviews():
    reviews = merge_reviews(settle("posted-date-ignored").dataset.reviews)
    assert reviews.filter(user="p1")["game"].to_list() == ["130", "120", "110"]


def test_a_date_may_be_a_sentence():
    reviews = settle("ucsd-nested/australian_user_reviews.json").dataset.reviews
    first = reviews["at"].cast(pl.Datetime("ms", "UTC"))[0]
    assert first == datetime(2014, 3, 1, tzinfo=UTC)
