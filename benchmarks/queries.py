"""Benchmarks of single queries, from Python and from the shell."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from harness import Bench, median_of, median_pair, process, timed

from graphrec.core.catalogue import Catalogue
from graphrec.core.shape import Shape
from graphrec.graph.model_reader import read_model
from graphrec.graph.table_reader import read_games, read_listings
from graphrec.rank.all_users import rank_everyone

# The usual recommendation query in Cypher, which is the peer of recommend.cypher.
CO_REVIEW = """
MATCH (u:User {id: $user})-[:REVIEWED]->()<-[:REVIEWED]-()-[:REVIEWED]->(game)
WHERE NOT (u)-[:REVIEWED]->(game)
RETURN game.id, count(*) AS score ORDER BY score DESC LIMIT 10
"""
# Java goes on compiling the query for about so many runs.
WARMING_LISTS = 500
BARE_IMPORTS = "import neo4j, typer, rich.table"


def keywords_by_share(bench: Bench) -> dict[str, str]:
    """Keywords that about 0.3%, 3%, 8% and 25% of the games have, by those shares."""
    keywords = bench.store.keywords(top=1000)
    games = len(bench.dataset.games)

    def nearest(share: float) -> str:
        return min(keywords, key=lambda each: abs(each.games / games - share)).keyword

    return {f"{share:.1%}": nearest(share) for share in (0.003, 0.03, 0.08, 0.25)}


def filters(bench: Bench) -> dict[str, dict[str, Any]]:
    """Options of `recommend`, by what the table calls them."""
    keywords = keywords_by_share(bench)
    rare_to_common = list(keywords.values())
    ids = bench.dataset.games["id"]

    def some_games(count: int) -> list[str]:
        return ids.sample(min(count, len(ids)), seed=0).to_list()

    return {
        **{
            f"with a keyword of about {share} of games": {"with_": [name]}
            for share, name in keywords.items()
        },
        "with two keywords": {"with_": rare_to_common[-2:]},
        "without a common keyword": {"without": rare_to_common[-1:]},
        "among 300 games": {"among": some_games(300)},
        "among 3,000 games": {"among": some_games(3000)},
        "excluding 20 games": {"exclude": some_games(20)},
        "diversity 0.5": {"diversity": 0.5},
    }


def questions(bench: Bench) -> dict[str, Callable[[int], Any]]:
    """Queries by name. Each takes a number below 200, which picks its user and game."""
    store = bench.store
    users = bench.users(200, seed=2)
    games = bench.dataset.reviews["game"].sample(201, seed=2).to_list()
    names = bench.dataset.games.select("id", name=pl.coalesce("title", "id"))
    title_by_id = dict(names.rows())
    titles = [title_by_id[game] for game in games]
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
    recommend = bench.store.recommend

    def co_review(user: str) -> None:
        bench.cypher(CO_REVIEW, user=user)

    for user in bench.users(WARMING_LISTS, seed=1):
        recommend(user)
    for user in bench.users(100, seed=1):
        co_review(user)

    users = bench.users(1000)
    turns = [(timed(recommend, user), timed(co_review, user)) for user in users]
    for name, quantile in ("median", 0.5), ("p99", 0.99):
        ours, theirs = np.quantile(turns, quantile, axis=0)
        bench.row(f"One list, {name}", ours, "co-review query", theirs)

    # In turns, each side finds the processor's caches full of the other's data.
    users = bench.users(200, seed=6)
    ours = median_of(recommend, users)
    theirs = median_of(co_review, users)
    bench.row("One list, median, each side alone", ours, "co-review query", theirs)


def in_python(bench: Bench) -> None:
    """Each kind of query beside a plain list."""
    store = bench.store
    collection = bench.dataset.games.select(user=pl.lit("collector"), game="id")
    store.load(collection.sample(min(5000, len(collection) // 2), seed=0), train=False)
    users = bench.users(100, seed=3)
    for name, ask in questions(bench).items():
        for n in range(100, 150):  # Warms up on other cases than are timed.
            ask(n)
        turns = [(timed(ask, n), timed(store.recommend, users[n])) for n in range(80)]
        ours, plain = median_pair(turns)
        bench.row(name, ours, "a plain list", plain)
    store.forget("collector")


def changes(bench: Bench) -> None:
    store = bench.store
    games = bench.dataset.reviews["game"].unique(maintain_order=True).head(30).to_list()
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
    """How far the lists from Cypher agree with the exact ones from the matrices."""
    store = bench.store
    database = store._connection.database
    model = read_model(database, store.status().model)
    games, listings = read_games(database), read_listings(database)
    some = bench.dataset.reviews.filter(pl.col("user").is_in(bench.users(300, seed=4)))
    first_reviews = some.unique("user", maintain_order=True)
    single = first_reviews.with_columns(user="single " + pl.col("user"))
    store.load(single.select("user", "game"), train=False)

    def compare(name: str, reviews: pl.DataFrame, **options: Any) -> None:
        catalogue = Catalogue(games, listings)
        entries = 0
        gaps = []  # One for each entry that both sides list.
        for user, exact in rank_everyone(
            model, catalogue, reviews, Shape.of(**options)
        ):
            from_cypher = store.recommend(user, **options).games
            scores = {each.game: each.score for each in from_cypher}
            shared = [each for each in exact if each.game in scores]
            gaps += [abs(scores[each.game] - each.score) for each in shared]
            entries += len(exact)
        bench.print_row(
            f"Agreement: {name}",
            f"{len(gaps) / entries:.1%}" if entries else "no game qualifies",
            f"scores within {max(gaps, default=0):.0e}",
        )

    compare("plain", some)
    compare("one-review users", single.with_columns(liked=None))
    for name, options in filters(bench).items():
        compare(name, some, **options)


def as_commands(bench: Bench) -> None:
    """Whole processes, beside one that only imports the libraries that they need."""
    (user,) = bench.users(1)
    game = bench.dataset.reviews["game"][0]
    bare = sys.executable, "-c", BARE_IMPORTS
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
        ours, theirs = median_pair(
            (bench.command(*arguments).seconds, process(*bare).seconds)
            for _ in range(7)
        )
        bench.row(f"`{name}`, whole process", ours, f"`{BARE_IMPORTS}`", theirs)
