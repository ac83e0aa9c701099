"""A server, a clock and a table."""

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
from graphrec.core.dataset import Dataset
from graphrec.core.merge import merge_reviews
from graphrec.read import read
from graphrec.server import PrivateServer

GRAPHREC = str(Path(sys.executable).with_name("graphrec"))
FILES = "reviews.csv.gz", "games.csv.gz"
HEADER = "| Work | graphrec | Beside | Its time | Ours / its |\n|---|--:|---|--:|--:|"
# From a small parent, as a child's peak memory starts at its parent's.
WATCH_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"""


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_of(work: Callable[[Any], Any], cases: Iterable[Any]) -> float:
    return statistics.median(timed(work, case) for case in cases)


def process(*command: object) -> tuple[float, str]:
    """The seconds that a whole process takes, and its stderr."""
    started = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return time.perf_counter() - started, done.stderr


def shown(seconds: float) -> str:
    return (
        f"{seconds * 1000:.1f} ms"
        if seconds < 0.1
        else f"{seconds:.2f} s"
        if seconds < 10
        else f"{seconds:.0f} s"
    )


class Bench:
    def __init__(self, files: Path, scratch: Path) -> None:
        self.scratch, self.home = scratch, scratch.resolve() / "home"
        self.files = [files / name for name in FILES]
        self.seconds: dict[str, float] = {}
        self.store = graphrec.connect(self.home)

    def __enter__(self) -> "Bench":
        self.store.start()
        server = PrivateServer(self.home)
        self.driver = neo4j.GraphDatabase.driver(
            server.uri,
            auth=("neo4j", server.password),
            notifications_min_severity="OFF",
        )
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

    def command(self, *arguments: object) -> tuple[float, str]:
        return process(GRAPHREC, *arguments, "--home", self.home)

    def row(
        self, work: str, ours: float, peer: str = "", theirs: float | None = None
    ) -> None:
        self.seconds[work] = ours
        self.fact(
            work,
            shown(ours),
            peer,
            *([shown(theirs), f"{ours / theirs:.3f}"] if theirs else []),
        )

    def fact(self, *cells: str) -> None:
        print("|", " | ".join([*cells, "", "", ""][:5]), "|", flush=True)

    def command_row(self, work: str, *arguments: object) -> None:
        seconds, said = process(
            sys.executable,
            "-c",
            WATCH_MEMORY,
            GRAPHREC,
            *arguments,
            "--home",
            self.home,
        )
        memory = int(said.split()[-1]) * (1 if sys.platform == "darwin" else 1024)
        self.row(f"`{work}`", seconds, f"at most {memory / 1e9:.1f} GB")
