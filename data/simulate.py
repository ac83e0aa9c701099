"""Simulate players of the games in games.csv, and write their reviews.

Run: python data/simulate.py
"""

import csv
import gzip
from bisect import bisect
from calendar import timegm
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from time import gmtime
from typing import NamedTuple, TypeVar

T = TypeVar("T")

HERE = Path(__file__).parent
SEED = 1
PLAYERS = 3000
FIRST_YEAR = 2005
LAST_YEAR = 2025

# How many times likelier a player is to pick a game of a favourite genre or platform,
# and one of the same developer or series as the game that they have just liked.
GENRE_APPEAL = 40
PLATFORM_APPEAL = 5
DEVELOPER_APPEAL = 3
SERIES_APPEAL = 25
# The share of players whose number of reviews has a long tail. The rest write 1 to 3.
REGULARS = 0.65
MOST_REVIEWS = 80
# The mean rating of a game of a favourite genre, and of any other.
FAVOURITE_RATING = 4.3
OTHER_RATING = 3.1
LIKED_FROM = 4

PLATFORMS = {
    *("PC", "Mobile", "Arcade Cabinet", "Sega Genesis"),
    *("PlayStation", "PlayStation 2", "PlayStation 3", "PlayStation 4"),
    *("PlayStation 5", "Xbox", "Xbox 360", "Xbox One", "Xbox Series X/S"),
    *("NES", "SNES", "Nintendo 64", "GameCube", "Wii", "Wii U", "Nintendo Switch"),
    *("Game Boy", "Game Boy Advance", "Nintendo DS", "Nintendo 3DS"),
}
# The demo shows u1, so that history is fixed: it survives a new seed or a new game.
DEMO_REVIEWS = [
    ("portal", 5, timegm((2017, 1, 14, 20, 0, 0))),
    ("braid", 5, timegm((2017, 3, 5, 18, 0, 0))),
    ("limbo", 4, timegm((2017, 6, 24, 21, 0, 0))),
    ("the-witness", 5, timegm((2017, 11, 12, 19, 0, 0))),
]


class Game(NamedTuple):
    id: str
    genres: list[str]
    platforms: list[str]
    developer: str
    series: str
    year: int
    fame: float


def read_games() -> list[Game]:
    """Read games.csv, whose rows run roughly from the most to the least famous."""
    with (HERE / "games.csv").open(encoding="utf-8", newline="") as file:
        return [as_game(row, rank) for rank, row in enumerate(csv.DictReader(file))]


def as_game(row: dict[str, str], rank: int) -> Game:
    keywords = row["keywords"].split("|")
    name = row["game"].removeprefix("the-").removeprefix("new-").removeprefix("super-")
    return Game(
        id=row["game"],
        genres=[keyword for keyword in keywords if keyword not in PLATFORMS],
        platforms=[keyword for keyword in keywords if keyword in PLATFORMS],
        developer=row["developer"],
        series=name.split("-")[0],
        year=int(row["year"]),
        fame=1 / (rank + 15),
    )


def pick[T](
    rng: Random, options: Sequence[T], weights: Sequence[float] | None = None
) -> T:
    # Of Random's methods, only random() gives the same output in every Python version.
    totals = list(accumulate(weights or [1.0] * len(options)))
    return options[bisect(totals, rng.random() * totals[-1])]


def follow_on(liked: Game | None, game: Game) -> int:
    """How many times likelier a player is to pick `game` right after `liked`."""
    # A series is told by its first word, so the developer has to match too: that keeps
    # Dead Space apart from Dead Cells.
    if liked is None or game.developer != liked.developer:
        return 1
    return SERIES_APPEAL if game.series == liked.series else DEVELOPER_APPEAL


def review_count(rng: Random) -> int:
    if rng.random() < REGULARS:
        return min(int(5 / (1.04 - rng.random()) - 3), MOST_REVIEWS)
    return pick(rng, [1, 2, 3])


def play(rng: Random, games: list[Game]) -> Iterator[tuple[str, int, int]]:
    """Yield one player's reviews as (game, rating, timestamp), oldest first."""
    # Genres and platforms come from the same games, so nobody wants MMOs on a Game Boy.
    favourites = [pick(rng, games) for _ in range(pick(rng, [1, 2]))]
    genres = {pick(rng, game.genres[:2]) for game in favourites}
    platforms = {pick(rng, game.platforms) for game in favourites}
    # Only games that the player has not yet played are in it.
    appeal = {
        game.id: game.fame
        * (GENRE_APPEAL if genres.intersection(game.genres) else 1)
        * (PLATFORM_APPEAL if platforms.intersection(game.platforms) else 1)
        for game in games
    }
    count = review_count(rng)
    generosity = rng.random() - 0.5

    joined = max(FIRST_YEAR, *(game.year for game in favourites))
    start = timegm((joined, 1, 1, 0, 0, 0))
    end = timegm((LAST_YEAR + 1, 1, 1, 0, 0, 0))
    timestamps = sorted(start + int(rng.random() * (end - start)) for _ in range(count))

    liked = None
    for timestamp in timestamps:
        year = gmtime(timestamp).tm_year
        unplayed = [game for game in games if game.id in appeal and game.year <= year]
        weights = [appeal[game.id] * follow_on(liked, game) for game in unplayed]
        game = pick(rng, unplayed, weights)
        del appeal[game.id]

        mean = FAVOURITE_RATING if genres.intersection(game.genres) else OTHER_RATING
        noise = 2 * (rng.random() - rng.random())
        rating = max(1, min(5, round(mean + generosity + noise)))
        liked = game if rating >= LIKED_FROM else None
        yield game.id, rating, timestamp


def simulate() -> str:
    """Return every player's reviews as CSV text."""
    rng = Random(SEED)
    games = read_games()
    histories = [DEMO_REVIEWS, *(list(play(rng, games)) for _ in range(PLAYERS - 1))]
    return "user,game,rating,timestamp\n" + "".join(
        f"u{number},{game},{rating},{timestamp}\n"
        for number, history in enumerate(histories, start=1)
        for game, rating, timestamp in history
    )


if __name__ == "__main__":
    (HERE / "reviews.csv.gz").write_bytes(gzip.compress(simulate().encode(), mtime=0))
