"""A filter that leaves too many games to score them all steers the vector index.

The matrices score every game.
"""

import random
from itertools import islice

import polars as pl
import pytest

pytestmark = pytest.mark.large_store

TASTES, GAMES_OF_A_TASTE, USERS, REVIEWS_EACH = 8, 300, 1500, 6
USERS_COMPARED = 60


def platform(taste, number):
    """All but one in 30 of a taste's games are on one platform, so half the users have
    few PC games near them.
    """
    is_exception = number % 30 == 29
    return ("PC", "Wii")[(taste + is_exception) % 2]


def generated():
    """Users keep to one taste, and now and then stray into the next."""
    chance = random.Random(0)
    numbers = range(GAMES_OF_A_TASTE)
    games = [
        (f"g{taste}-{number}", platform(taste, number))
        for taste in range(TASTES)
        for number in numbers
    ]
    popularity = [1 / (number + 10) for number in numbers]
    reviews = []
    for user in range(USERS):
        for number in chance.choices(numbers, popularity, k=REVIEWS_EACH):
            strays = chance.random() < 0.05
            reviews.append((f"u{user}", f"g{(user + strays) % TASTES}-{number}"))
    return pl.DataFrame(reviews, ["user", "game"], orient="row"), pl.DataFrame(
        games, ["game", "keywords"], orient="row"
    )


@pytest.mark.parametrize(
    "shape", [{"with_": ["PC"]}, {"without": ["PC"]}], ids=["with", "without"]
)
def test_a_list_filtered_by_a_common_keyword_holds_the_best_games_that_pass(
    server, shape
):
    store = server.holding("steering", *generated())
    assert [keyword.games for keyword in store.keywords()] == [1200, 1200]
    as_good = 0
    for exact in islice(store.recommend_all(**shape), USERS_COMPARED):
        found = store.recommend(exact.user, **shape).games
        # Games with equal scores may stand in for each other.
        as_good += sum(game.score >= exact.games[-1].score - 0.01 for game in found)
    # The index is approximate and built at random. About 97% are found.
    assert as_good >= 0.92 * 10 * USERS_COMPARED
