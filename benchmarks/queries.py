"""Single questions, from Python and from the shell."""

import statistics
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from harness import Bench, median_of, process, timed

from graphrec.core.catalogue import Catalogue
from graphrec.core.shape import Shape
from graphrec.graph.embeddings import read_model
from graphrec.graph.models import stored_models
from graphrec.graph.tables import read_games, read_listings
from graphrec.rank.all_users import rank_everyone

CO_REVIEW = """
MATCH (u:User {id: $user})-[:REVIEWED]->()<-[:REVIEWED]-()-[:REVIEWED]->(game)
WHERE NOT (u)-[:REVIEWED]->(game)
RETURN game.id, count(*) AS score ORDER BY score DESC LIMIT 10
"""
# Java goes on compiling the query for about so many runs.
WARMING_LISTS = 4000
BARE_IMPORTS = "import neo4j, typer, rich.table"


def keywords_by_share(bench: Bench) -> dict[str, str]:
    """Keywords that about 0.3%, 3%, 8% and 25% of the games have, by those shares."""
    keywords, games = bench.store.keywords(top=1000), len(bench.dataset.games)
    shares = 0.003, 0.03, 0.08, 0.25
    return {
        f"{share:.1%}": min(
            keywords, key=lambda k: abs(k.games / games - share)
        ).keyword
        for share in shares
    }


def filters(bench: Bench) -> dict[str, dict[str, Any]]:
    keywords, ids = keywords_by_share(bench), bench.dataset.games["id"]
    names = list(keywords.values())
    return {
        **{
            f"with a keyword of about {share} of games": {"with_": [name]}
            for share, name in keywords.items()
        },
        "with two keywords": {"with_": names[-2:]},
        "without a common keyword": {"without": names[-1:]},
        "among 300 games": {"among": ids.sample(min(300, len(ids)), seed=0).to_list()},
        "among 3,000 games": {
            "among": ids.sample(min(3000, len(ids)), seed=0).to_list()
        },
        "excluding 20 games": {"exclude": ids.sample(20, seed=0).to_list()},
        "diversity 0.5": {"diversity": 0.5},
    }


def questions(bench: Bench) -> dict[str, Callable[[int], Any]]:
    """Each takes a number below 200, which picks its user and game."""
    store, users = bench.store, bench.users(200, seed=2)
    games = bench.dataset.reviews["game"].sample(201, seed=2).to_list()
    titled = dict(
        bench.dataset.games.select(
            "id", pl.coalesce("title", "id").alias("name")
        ).rows()
    )
    titles = [titled[game] for game in games]
    keywords = list(keywords_by_share(bench).values())
    asked: dict[str, Callable[[int], Any]] = {
        f"recommend {name}": lambda n, shape=shape: store.recommend(users[n], **shape)
        for name, shape in filters(bench).items()
    }
    return asked | {
        "recommend, two liked titles": lambda n: store.recommend(
            liked=titles[n : n + 2]
        ),
        "recommend, a user and a disliked game": lambda n: store.recommend(
            users[n], disliked=[games[n]]
        ),
        "recommend, a rare keyword alone": lambda n: store.recommend(
            keywords=keywords[:1]
        ),
        "recommend, a user and a common keyword": lambda n: store.recommend(
            users[n], keywords=keywords[-1:]
        ),
        "recommend, a user with 5,000 reviews": lambda n: store.recommend("collector"),
        "similar": lambda n: store.similar(titles[n]),
        "explain": lambda n: store.explain(users[n], games[n]),
        "search, with a typo": lambda n: store.search(
            " ".join(titles[n].split()[:3])[:-1] + "x"
        ),
        "show user": lambda n: store.user(users[n]),
        "show game": lambda n: store.game(games[n]),
        "show keyword": lambda n: store.keyword(keywords[n % len(keywords)]),
    }


def one_list(bench: Bench) -> None:
    def co_review(user: str) -> None:
        bench.cypher(CO_REVIEW, user=user)

    for user in bench.users(WARMING_LISTS, seed=1):
        bench.store.recommend(user)
    median_of(co_review, bench.users(100, seed=1))
    ours, theirs = np.array(
        [
            (timed(bench.store.recommend, u), timed(co_review, u))
            for u in bench.users(1000)
        ]
    ).T
    for name, share in ("median", 0.5), ("p99", 0.99):
        bench.row(
            f"One list, {name}",
            np.quantile(ours, share),
            "co-review query",
            np.quantile(theirs, share),
        )
    # By turns, each side finds the processor's caches full of the other's data.
    ours, theirs = (
        median_of(ask, bench.users(200, seed=6))
        for ask in (bench.store.recommend, co_review)
    )
    bench.row("One list, median, each side alone", ours, "co-review query", theirs)


def in_python(bench: Bench) -> None:
    collection = bench.dataset.games.select(user=pl.lit("collector"), game="id")
    bench.store.load(
        collection.sample(min(5000, len(collection) // 2), seed=0), train=False
    )
    users = bench.users(100, seed=3)
    for name, ask in questions(bench).items():
        median_of(ask, range(100, 150))
        pairs = np.array(
            [(timed(ask, n), timed(bench.store.recommend, users[n])) for n in range(80)]
        )
        own, plain = np.median(pairs, axis=0)
        bench.row(name, own, "a plain list", plain)
    bench.store.forget("collector")


def changes(bench: Bench) -> None:
    store, games = (
        bench.store,
        bench.dataset.reviews["game"].unique(maintain_order=True).head(30).to_list(),
    )
    in_turn: dict[str, Callable[[str], Any]] = {
        "review": lambda game: store.review(f"fan of {game}", game),
        "hide": store.hide,
        "unhide": store.unhide,
        "forget": lambda game: store.forget(f"fan of {game}"),
        "status": lambda game: store.status(),
        "models": lambda game: store.models(),
    }
    for name, change in in_turn.items():
        bench.row(name, median_of(change, games))


def agreement(bench: Bench) -> None:
    """How many entries of the matrices' lists Cypher finds too, and how far apart their scores are."""
    database, reviews = bench.store._connection.database, bench.dataset.reviews
    model = read_model(database, stored_models(database)[bench.store.status().model])
    games, listings = read_games(database), read_listings(database)
    some = reviews.filter(pl.col("user").is_in(bench.users(300, seed=4)))
    single = some.unique("user", maintain_order=True).with_columns(
        user="single " + pl.col("user")
    )
    bench.store.load(single.select("user", "game"), train=False)
    cases = [
        ("plain", some, {}),
        ("one-review users", single.with_columns(liked=None), {}),
    ]
    for name, asked, shape in cases + [
        (name, some, shape) for name, shape in filters(bench).items()
    ]:
        shared, total, gap = 0, 0, 0.0
        for user, listed in rank_everyone(
            model, Catalogue(games, listings), asked, Shape.of(**shape)
        ):
            found = {
                game.game: game.score
                for game in bench.store.recommend(user, **shape).games
            }
            gaps = [
                abs(found[game.game] - game.score)
                for game in listed
                if game.game in found
            ]
            shared, total, gap = (
                shared + len(gaps),
                total + len(listed),
                max([gap, *gaps]),
            )
        bench.fact(
            f"Agreement: {name}",
            f"{shared / max(total, 1):.1%}",
            f"scores within {gap:.0e}",
        )


def as_commands(bench: Bench) -> None:
    user, game = bench.users(1)[0], bench.dataset.reviews["game"][0]
    commands = {
        "recommend USER": ["recommend", user],
        "similar": ["similar", game],
        "explain": ["explain", user, game],
        "search": ["search", "portal"],
        "show game": ["show", "game", game],
        "status": ["status"],
        "review": ["review", "someone new", game],
        "unhide": ["unhide", game],
    }
    for name, arguments in commands.items():
        runs = [
            (
                bench.command(*arguments)[0],
                process(sys.executable, "-c", BARE_IMPORTS)[0],
            )
            for _ in range(7)
        ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        bench.row(f"`{name}`, whole process", ours, f"`{BARE_IMPORTS}`", theirs)
