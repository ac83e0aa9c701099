"""A server, a clock and a table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import neo4j

import graphrec
from graphrec.dataset import Dataset
from graphrec.merge import merge_reviews
from graphrec.read import read
from graphrec.server import PrivateServer

GRAPHREC = str(Path(sys.executable).with_name("graphrec"))


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_of(work: Callable[[Any], Any], cases: Iterable[Any]) -> float:
    return statistics.median(timed(work, case) for case in cases)


def process(*command: object) -> tuple[float, float]:
    """The seconds that a whole process takes, and its peak memory in GB."""
    started = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert child.stderr
    said = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed:\n{said}")
    return time.perf_counter() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def shown(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s"


class Bench:
    def __init__(self, name: str, files: Path, scratch: Path) -> None:
        self.name, self.scratch, self.home = name, scratch, scratch.resolve() / "home"
        self.files = [files / "reviews.csv.gz", files / "games.csv.gz"]
        self.store = graphrec.connect(self.home)

    def __enter__(self) -> "Bench":
        self.store.start()
        server = PrivateServer(self.home)
        self.driver = neo4j.GraphDatabase.driver(
            server.uri, auth=("neo4j", server.password), notifications_min_severity="OFF"
        )
        print(f"\n### {self.name}\n\n| Work | graphrec | Beside | Its time | Ours / its |\n|---|--:|---|--:|--:|")
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.close()
        self.store.stop()

    @cached_property
    def dataset(self) -> Dataset:
        arrived = read(self.files).settle().dataset
        return Dataset(merge_reviews(arrived.reviews).drop("order"), arrived.games)

    def users(self, count: int, seed: int = 0) -> list[str]:
        everyone = self.dataset.reviews["user"].unique(maintain_order=True)
        return everyone.sample(count, with_replacement=True, seed=seed).to_list()

    def cypher(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        with self.driver.session(database="neo4j") as session:
            return list(session.run(query, parameters))

    def command(self, *arguments: object) -> tuple[float, float]:
        return process(GRAPHREC, *arguments, "--home", self.home)

    def row(self, work: str, ours: float | str, peer: str = "", theirs: float | None = None) -> None:
        beside = f"{shown(theirs)} | {ours / theirs:.2f}" if theirs and not isinstance(ours, str) else " | "
        print(f"| {work} | {ours if isinstance(ours, str) else shown(ours)} | {peer} | {beside} |", flush=True)

    def command_row(self, work: str, *arguments: object) -> float:
        seconds, memory = self.command(*arguments)
        self.row(f"`{work}`, {memory:.1f} GB", seconds)
        return seconds
