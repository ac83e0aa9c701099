"""Work on a whole store."""

import statistics
from collections import deque

import numpy as np
import polars as pl
from harness import Bench, median_of, timed
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.shape import Shape
from graphrec.core.titles.listings import listings_of
from graphrec.core.titles.plain_titles import plain_title
from graphrec.learn.training import train
from graphrec.rank.all_users import Batches, rank_everyone

THREE_MERGES = """
UNWIND $rows AS row
MERGE (user:User {id: row.user})
MERGE (game:Game {id: row.game})
MERGE (user)-[review:REVIEWED]->(game)
SET review.order = row.order, review.rating = row.rating, review.hours = row.hours, review.at = row.at
"""
CLEAR = "MATCH (n:User|Game) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS"
WARMING_REVIEWS = 500_000
SMALL_STORE_REVIEWS = 25_000
ALS = "implicit ALS, 256 factors, 15 iterations"


def writing(bench: Bench) -> None:
    def ours(reviews: pl.DataFrame) -> None:
        bench.store.load(reviews.drop("liked", "at"), train=False)

    def merges(reviews: pl.DataFrame) -> None:
        rows = reviews.select(
            "user", "game", "rating", "hours", order=pl.int_range(pl.len())
        )
        for batch in rows.select(
            column for column in rows if column.count()
        ).iter_slices(10_000):
            bench.cypher(THREE_MERGES, rows=batch.to_dicts())

    seconds = {}
    for reviews in (
        bench.dataset.reviews.head(WARMING_REVIEWS),
        bench.dataset.reviews,
    ):  # The first is to warm up.
        for write in ours, merges:
            seconds[write] = timed(write, reviews)
            bench.cypher(CLEAR)
    bench.row(
        "Writing reviews", seconds[ours], "UNWIND with three MERGEs", seconds[merges]
    )


def learning(bench: Bench) -> None:
    """Without the database on either side. Training is the median of five turns each, or one on a large set."""
    dataset, models = bench.dataset, []
    users = dataset.reviews["user"].unique(maintain_order=True)
    owned = csr_matrix(
        Histories.of(dataset.reviews, users, Catalogue(dataset.games).ids).owned
    )
    turns = []
    for _ in range(5 if len(dataset.reviews) < 10**6 else 1):
        with threadpool_limits(
            1, "blas"
        ):  # As implicit asks: it has threads of its own.
            als = AlternatingLeastSquares(factors=256, iterations=15, random_state=0)
            fitting = timed(als.fit, owned, show_progress=False)
        plain_title.cache_clear()
        turns.append((timed(lambda: models.insert(0, train(dataset))), fitting))
    ours, theirs = np.median(turns, axis=0)
    bench.row("Training", ours, ALS, theirs)

    listings, everyone = listings_of(dataset.games), np.arange(len(users))
    listing = statistics.median(timed(als.recommend, everyone, owned) for _ in turns)
    for name, rank in (
        ("with scores and parts", Batches),
        ("as objects with reasons", rank_everyone),
    ):
        seconds = median_of(
            lambda _, rank=rank: deque(
                rank(
                    models[0],
                    Catalogue(dataset.games, listings),
                    dataset.reviews,
                    Shape(),
                ),
                0,
            ),
            range(3),
        )
        bench.row(
            f"Lists for everyone, {name}", seconds, "its batch recommend", listing
        )


def loading(bench: Bench) -> None:
    bench.command_row("load --dry-run", "load", *bench.files, "--dry-run")
    bench.command_row("load", "load", *bench.files)


def everyone(bench: Bench) -> None:
    bench.command_row("recommend --all", "recommend", "--all")
    bench.command_row("similar --all", "similar", "--all")


def adding(bench: Bench) -> None:
    """Into this store and, by turns, into one of its first reviews. The first turns are to warm up."""

    def add_to(target: Bench, reviews: pl.DataFrame, seed: int) -> float:
        users = (
            reviews["user"]
            .unique(maintain_order=True)
            .sample(1000, with_replacement=True, seed=seed)
        )
        return timed(
            target.store.load,
            pl.DataFrame([users, reviews["game"].sample(1000, seed=seed)]),
            train=False,
        )

    reviews = bench.dataset.reviews
    few = reviews.head(SMALL_STORE_REVIEWS).drop("liked", "at")
    with Bench(bench.files[0].parent, bench.scratch / "small") as small:
        small.store.load(few, train=False)
        turns = [
            (add_to(bench, reviews, seed), add_to(small, few, seed))
            for seed in range(40)
        ]
    ours, theirs = np.median(turns[25:], axis=0)
    bench.row(
        "Adding 1,000 reviews without training",
        ours,
        f"into a store of {len(few):,}",
        theirs,
    )


def upkeep(bench: Bench) -> None:
    bench.command_row("train", "train")
    bench.command_row("backup", "backup", bench.scratch / "store.graphrec")
    bench.command_row("rollback", "rollback")


def evaluating(bench: Bench) -> None:
    bench.command_row("evaluate", "evaluate")


def studies(bench: Bench) -> None:
    bench.command_row(
        "recommend USER --method als", "recommend", bench.users(1)[0], "--method", "als"
    )
    bench.command_row("show communities, the first time", "show", "communities")
    bench.command_row("export of the graph", "export", bench.scratch / "graph.graphml")
    bench.command_row("export of the vectors", "export", bench.scratch / "games.kv")
    bench.command_row("report", "report", bench.scratch / "report.html")


def restoring(bench: Bench) -> None:
    if not (backup := bench.scratch / "store.graphrec").exists():
        bench.store.backup(backup)
    bench.command_row("restore", "restore", backup, "--yes")
