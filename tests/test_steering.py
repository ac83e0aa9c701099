"""A filter that leaves too many games to score them all steers the vector index. The matrices score every game."""

import random
from itertools import islice

import polars as pl
import pytest

TASTES, GAMES_OF_A_TASTE, USERS = 20, 120, 1500
USERS_COMPARED = 20
# Each platform has the games of half the tastes, so a user's own neighbours are all on one of them.
PLATFORMS = ("PC", "Console")


def generated():
    chance = random.Random(0)
    games = [
        (f"g{taste}-{number}", f"{PLATFORMS[taste % 2]}|Taste {taste}")
        for taste in range(TASTES)
        for number in range(GAMES_OF_A_TASTE)
    ]
    popularity = [1 / (number + 10) for number in range(GAMES_OF_A_TASTE)]
    reviews = [
        (f"u{user}", f"g{user % TASTES}-{number}")
        for user in range(USERS)
        for number in chance.choices(range(GAMES_OF_A_TASTE), popularity, k=12)
    ]
    return pl.DataFrame(reviews, ["user", "game"], orient="row"), pl.DataFrame(
        games, ["game", "keywords"], orient="row"
    )


@pytest.mark.parametrize("shape", [{"with_": ["PC"]}, {"without": ["PC"]}])
def test_a_list_filtered_by_a_common_keyword_holds_the_best_games_that_qualify(server, shape):
    store = server.holding("two platforms", *generated())
    assert [keyword.games for keyword in store.keywords(top=2)] == [1200, 1200]
    as_good = 0
    for exact in islice(store.recommend_all(**shape), USERS_COMPARED):
        found = store.recommend(exact.user, **shape).games
        assert len(found) == 10
        # Games with equal scores may stand in for each other.
        as_good += sum(game.score >= exact.games[-1].score - 0.01 for game in found)
    assert as_good >= 0.98 * 10 * USERS_COMPARED
