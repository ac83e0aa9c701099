"""Benchmarks of work on a whole store: loading, training, bulk lists and upkeep."""

import statistics
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import polars as pl
from harness import GRAPHREC, Bench, median_of, median_pair, process, timed
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import users_of
from graphrec.core.histories import Histories
from graphrec.core.shape import Shape
from graphrec.core.titles.listings import listings_of
from graphrec.core.titles.plain_titles import plain_title
from graphrec.learn.training import train
from graphrec.rank.all_users import Batches, rank_everyone

# The usual way to load reviews, which is the peer of graphrec's writer.
THREE_MERGES = """
UNWIND $rows AS row
MERGE (user:User {id: row.user})
MERGE (game:Game {id: row.game})
MERGE (user)-[review:REVIEWED]->(game)
SET review.order = row.order, review.rating = row.rating,
    review.hours = row.hours, review.at = row.at
"""
CLEAR = "MATCH (n:User|Game) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS"
WARMING_REVIEWS = 500_000
SMALL_STORE_REVIEWS = 25_000
# From so many reviews on, training is timed once and not five times.
LARGE_SET_REVIEWS = 1_000_000
ADDED_REVIEWS = 1000
PLAIN_JOB = Path(__file__).with_name("plain_job.py")
ALS = "implicit ALS, 256 factors, 15 iterations"


def writing(bench: Bench) -> None:
    def ours(reviews: pl.DataFrame) -> None:
        bench.store.load(reviews.drop("liked", "at"), train=False)

    def merges(reviews: pl.DataFrame) -> None:
        rows = reviews.select(
            "user", "game", "rating", "hours", order=pl.int_range(pl.len())
        )
        filled = rows.select(column for column in rows if column.count())
        for batch in filled.iter_slices(10_000):
            bench.cypher(THREE_MERGES, rows=batch.to_dicts())

    def timed_then_cleared(write: Callable[..., None], reviews: pl.DataFrame) -> float:
        seconds = timed(write, reviews)
        bench.cypher(CLEAR)
        return seconds

    reviews = bench.dataset.reviews
    for write in ours, merges:
        timed_then_cleared(write, reviews.head(WARMING_REVIEWS))
    our_seconds = timed_then_cleared(ours, reviews)
    their_seconds = timed_then_cleared(merges, reviews)
    bench.row("Writing reviews", our_seconds, "UNWIND with three MERGEs", their_seconds)


def learning(bench: Bench) -> None:
    """Training and bulk lists beside implicit's ALS. Neither side uses a database."""
    dataset = bench.dataset
    users = users_of(dataset.reviews)
    histories = Histories.of(dataset.reviews, users, Catalogue(dataset.games).ids)
    owned = csr_matrix(histories.owned)

    turns = []
    for _ in range(5 if len(dataset.reviews) < LARGE_SET_REVIEWS else 1):
        # implicit has threads of its own, and asks for BLAS to have one.
        with threadpool_limits(1, "blas"):
            als = AlternatingLeastSquares(factors=256, iterations=15, random_state=0)
            fitting = timed(als.fit, owned, show_progress=False)
        plain_title.cache_clear()
        started = time.perf_counter()
        model = train(dataset)
        turns.append((time.perf_counter() - started, fitting))
    ours, theirs = median_pair(turns)
    bench.row("Training", ours, ALS, theirs)

    listings = listings_of(dataset.games)
    user_rows = np.arange(len(users))
    theirs = statistics.median(timed(als.recommend, user_rows, owned) for _ in turns)

    def list_all(rank: Callable[..., Iterable[object]]) -> None:
        catalogue = Catalogue(dataset.games, listings)
        deque(rank(model, catalogue, dataset.reviews, Shape()), maxlen=0)

    ways = {"with scores and parts": Batches, "as objects with reasons": rank_everyone}
    for name, rank in ways.items():
        ours = median_of(list_all, [rank] * 3)
        bench.row(f"Lists for everyone, {name}", ours, "its batch recommend", theirs)


def loading(bench: Bench) -> None:
    bench.command_row("load --dry-run", "load", *bench.files, "--dry-run")
    bench.command_row("load", "load", *bench.files)


def nightly(bench: Bench) -> None:
    """A shop's night, the first load and the demo, beside a plain script."""

    def script() -> float:
        return process(sys.executable, PLAIN_JOB, bench.files[0]).seconds

    def night(seed: int) -> float:
        file = bench.scratch / "today.csv"
        new_reviews(bench.dataset.reviews, seed).write_csv(file)
        commands = ("load", file), ("recommend", "--all")
        return sum(bench.command(*command).seconds for command in commands)

    night(0)  # From the second night on, an old model is removed too.
    ours, theirs = median_pair((night(seed), script()) for seed in (1, 2, 3))
    bench.row("A night: `load` and `recommend --all`", ours, "plain_job.py", theirs)
    bench.row("The first `load`", bench.seconds["`load`"], "plain_job.py", theirs)
    home = bench.scratch / "demo"
    demo = process(GRAPHREC, "demo", "--home", home).seconds
    process(GRAPHREC, "stop", "--home", home)
    bench.row("`demo` in a new home", demo, "plain_job.py", theirs)


def new_reviews(reviews: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Reviews of known games by known users, paired at random."""
    known_users = users_of(reviews)
    users = known_users.sample(ADDED_REVIEWS, with_replacement=True, seed=seed)
    return pl.DataFrame([users, reviews["game"].sample(ADDED_REVIEWS, seed=seed)])


def everyone(bench: Bench) -> None:
    bench.command_row("recommend --all", "recommend", "--all")
    bench.command_row("similar --all", "similar", "--all")


def adding(bench: Bench) -> None:
    """A small load into this store, beside the same load into a small store."""

    def add_to(target: Bench, reviews: pl.DataFrame, seed: int) -> float:
        return timed(target.store.load, new_reviews(reviews, seed), train=False)

    reviews = bench.dataset.reviews
    few = reviews.head(SMALL_STORE_REVIEWS).drop("liked", "at")
    with Bench(bench.files[0].parent, bench.scratch / "small") as small:
        small.store.load(few, train=False)
        turns = [
            (add_to(bench, reviews, seed), add_to(small, few, seed))
            for seed in range(40)
        ]
    ours, theirs = median_pair(turns[25:])  # The first turns warm up.
    work = f"Adding {ADDED_REVIEWS:,} reviews without training"
    bench.row(work, ours, f"into a store of {len(few):,}", theirs)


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
    backup = bench.scratch / "store.graphrec"
    if not backup.exists():
        bench.store.backup(backup)
    bench.command_row("restore", "restore", backup, "--yes")
