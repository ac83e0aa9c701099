"""Simulate players of the games in games.csv and write their reviews. Run: python data/simulate.py"""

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
FIRST_YEAR, LAST_YEAR = 2005, 2025
PLATFORMS = {
    *("PC", "Mobile", "Arcade Cabinet", "Sega Genesis"),
    *(
        "PlayStation",
        "PlayStation 2",
        "PlayStation 3",
        "PlayStation 4",
        "PlayStation 5",
    ),
    *("Xbox", "Xbox 360", "Xbox One", "Xbox Series X/S"),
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
        return [
            Game(
                id=row["game"],
                genres=[
                    word for word in row["keywords"].split("|") if word not in PLATFORMS
                ],
                platforms=[
                    word for word in row["keywords"].split("|") if word in PLATFORMS
                ],
                developer=row["developer"],
                series=row["game"]
                .removeprefix("the-")
                .removeprefix("new-")
                .removeprefix("super-")
                .split("-")[0],
                year=int(row["year"]),
                fame=1 / (rank + 15),
            )
            for rank, row in enumerate(csv.DictReader(file))
        ]


def pick(
    rng: Random, options: Sequence[T], weights: Sequence[float] | None = None
) -> T:
    # random() is the only method whose output Python promises to keep between versions.
    totals = list(accumulate(weights or [1.0] * len(options)))
    return options[bisect(totals, rng.random() * totals[-1])]


def pull(last: Game, game: Game) -> int:
    """How many times likelier a player who liked `last` is to go on to `game`."""
    if game.developer != last.developer:
        return 1
    # A series is told by its first word; the developer keeps Dead Space apart from Dead Cells.
    return 25 if game.series == last.series else 3


def play(rng: Random, games: list[Game]) -> Iterator[tuple[str, int, int]]:
    """Yield one player's reviews as (game, rating, timestamp), oldest first."""
    # Tastes and platforms come from the same games, so nobody wants MMOs on a Game Boy.
    favourites = [pick(rng, games) for _ in range(pick(rng, [1, 2]))]
    tastes = {pick(rng, game.genres[:2]) for game in favourites}
    platforms = {pick(rng, game.platforms) for game in favourites}
    appeal = {
        game.id: game.fame
        * (40 if tastes.intersection(game.genres) else 1)
        * (5 if platforms.intersection(game.platforms) else 1)
        for game in games
    }
    count = (
        min(int(5 / (1.04 - rng.random()) - 3), 80)
        if rng.random() < 0.65
        else pick(rng, [1, 2, 3])
    )
    generosity = rng.random() - 0.5
    end = timegm((LAST_YEAR + 1, 1, 1, 0, 0, 0))
    joined = max(FIRST_YEAR, *(game.year for game in favourites))
    start = timegm((joined, 1, 1, 0, 0, 0))
    liked = None
    for timestamp in sorted(
        start + int(rng.random() * (end - start)) for _ in range(count)
    ):
        year = gmtime(timestamp).tm_year
        unplayed = [game for game in games if game.id in appeal and game.year <= year]
        game = pick(
            rng,
            unplayed,
            [
                appeal[game.id] * (pull(liked, game) if liked else 1)
                for game in unplayed
            ],
        )
        del appeal[game.id]
        expected = 4.3 if tastes.intersection(game.genres) else 3.1
        rating = max(
            1, min(5, round(expected + generosity + 2 * (rng.random() - rng.random())))
        )
        liked = game if rating >= 4 else None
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
