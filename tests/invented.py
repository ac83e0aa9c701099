"""An invented shop of over 200 games, with every kind of product and of review that the
ranking tells apart.
"""

import random
from itertools import product

import polars as pl

GENRES = ("Farming", "Racing", "Horror", "Puzzle", "Strategy", "Fantasy")
GAMES_OF_A_GENRE, PLAYERS = 36, 900
DAY = 86_400

FARMING = "Farming|Crops|Relaxing"
SAGA = [f"saga{number}" for number in range(1, 8)]
LEAGUE = [f"goal{year}" for year in range(14, 19)]
ADD_ONS = {"harvest-music", "harvest-pass", "harvest-winter", "arena-skins", "stray"}
HARDWARE = {"viper", "cobra", "xbox-small", "xbox-large", "ps4", "echo"}

# Each is its id, title and tags, and then the positive and negative ratings that the
# catalogue knows of.
NAMED = [
    ("arena", "Omni Arena", "MOBA|Competitive"),
    ("harvest", "Golden Harvest", FARMING),
    ("harvest-port", "Golden Harvest - Xbox 360", FARMING),
    ("loved", "Sunny Acres", FARMING),
    ("unplayed", "Dusty Barn", FARMING),
    ("disliked", "Broken Plough", FARMING),
    ("praised", "Quiet Meadow", FARMING, 5000, 100),
    ("junk", "Asset Flip", FARMING, 20, 200),
    ("namesake", "Harvest Massacre", "Horror|Gore"),
    ("harvest-music", "Golden Harvest Soundtrack", FARMING),
    ("harvest-pass", "Golden Harvest Season Pass", FARMING),
    ("harvest-winter", "Golden Harvest Winter Fields", FARMING),
    ("arena-skins", "Omni Arena Skin Pack", "MOBA"),
    ("stray", "Desert Map Pack", ""),
    ("viper", "Viper Gaming Mouse", ""),
    ("cobra", "Cobra Gaming Mouse", ""),
    ("xbox-small", "Xbox One Console 500GB", ""),
    ("xbox-large", "Xbox One Console 1TB", ""),
    ("ps4", "PlayStation 4 Console", ""),
    ("echo", "Echo Headset", ""),
    ("guide", "Omni Arena Strategy Guide", ""),
    *((game, f"Dragon Saga {game[4:]}", "Fantasy|Dragons|Epic") for game in SAGA),
    *((game, f"Goal League {game[4:]}", "Football|Sports") for game in LEAGUE),
]
LATE = pl.DataFrame(
    {
        "game": ["late"],
        "title": ["Late Orchard"],
        "tags": [FARMING],
        "positive_ratings": 3000,
        "negative_ratings": 90,
    }
)
# Users whom tests ask about. Each review is a game, its stars and its hours.
CAST = {
    "farmer": [("harvest", 5, None)],
    "saga fan": [("saga1", 5, None)],
    "striker": [("goal16", 5, None)],
    "shopper": [("viper", 5, None), ("xbox-small", 5, None)],
    "long at farming": [("farming0", None, 900), ("racing0", None, 0)],
    "long at racing": [("farming0", None, 0), ("racing0", None, 900)],
    "fond of farming": [("farming0", 5, None), ("racing0", 3, None)],
    "fond of racing": [("farming0", 3, None), ("racing0", 5, None)],
    "puzzler": [("puzzle0", 5, None)],
    "scared puzzler": [("puzzle0", 5, None), ("horror0", 1, None)],
    "only scared": [("horror0", 1, None)],
}


def games():
    names = (
        first + second
        for first, second in product(
            ["Ba", "Ke", "Li", "Mo", "Nu", "Pa", "Re", "Si", "To"], _endings()
        )
    )
    rows = [
        (
            f"{genre.lower()}{number}",
            next(names),
            f"{genre}|{_style(genre, number)}|Steam Cloud|Single-player",
            400 - 10 * number,
            40,
        )
        for genre, number in product(GENRES, range(GAMES_OF_A_GENRE))
    ]
    columns = "game", "title", "tags", "positive_ratings", "negative_ratings"
    return pl.DataFrame(
        [dict(zip(columns, row, strict=False)) for row in [*rows, *NAMED]]
    )


def _endings():
    return [
        middle + end
        for middle, end in product(
            ("lan", "rok", "vet", "dim", "sul"), ("a", "or", "is", "un", "ek")
        )
    ]


def _style(genre, number):
    return (
        "Crops"
        if genre == "Farming" and number % 4 == 0
        else f"{genre} style {number % 4}"
    )


def reviews():
    chance = random.Random(0)
    histories = {
        f"u{user}": _history(chance, GENRES[user % len(GENRES)])
        for user in range(PLAYERS)
    } | CAST
    rows = [
        (user, game, stars, hours, 1_500_000_000 + (number + 30 * place) * DAY)
        for number, (user, history) in enumerate(histories.items())
        for place, (game, stars, hours) in enumerate(history)
    ]
    columns = {
        "user": pl.String,
        "game": pl.String,
        "rating": pl.Int64,
        "hours": pl.Float64,
        "timestamp": pl.Int64,
    }
    return pl.DataFrame(rows, columns, orient="row")


def _history(chance, genre):
    """Players keep to one genre, but most have the bestseller too."""

    def enjoyed(*ids):
        return [
            (game, chance.choice([4, 5]), None)
            if chance.random() < 0.5
            else (game, None, chance.randint(3, 200))
            for game in ids
        ]

    def sometimes(share, found):
        return found if chance.random() < share else []

    numbers = chance.choices(
        range(GAMES_OF_A_GENRE), [1 / (n + 3) for n in range(GAMES_OF_A_GENRE)], k=5
    )
    history = enjoyed(
        *(f"{genre.lower()}{number}" for number in dict.fromkeys(numbers))
    )
    history += sometimes(
        0.6, enjoyed("arena") + sometimes(0.1, enjoyed("arena-skins", "guide"))
    )
    history += sometimes(0.1, enjoyed(*chance.sample(sorted(HARDWARE), 3)))
    if genre == "Farming":
        extras = sometimes(0.3, [("harvest-winter", None, 0)]) + sometimes(
            0.3, enjoyed("harvest-pass")
        )
        history += sometimes(
            0.6, enjoyed(chance.choice(["harvest", "harvest", "harvest-port"])) + extras
        )
        history += sometimes(0.4, enjoyed("loved")) + sometimes(
            0.4, [("unplayed", None, 0)]
        )
        history += sometimes(0.4, [("disliked", chance.choice([1, 1, 1, 2, 4]), None)])
    if genre == "Fantasy":
        history += sometimes(0.5, enjoyed(*chance.sample(SAGA, 5)))
    if genre == "Racing":
        history += sometimes(0.5, enjoyed(*chance.sample(LEAGUE, 3)))
    chance.shuffle(history)
    return history


def stocked(server):
    """The shop in a store, trained, and then with one more game.

    Tests must leave it as it is.
    """
    if not server.holds("invented"):
        server.holding("invented", reviews(), games()).load(LATE, train=False)
    return server.store
