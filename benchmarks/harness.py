"""What the benchmarks share: a store on its own server, timers and the table's rows."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import neo4j

import graphrec
from graphrec.core.dataset import Dataset, users_of
from graphrec.core.merge import merge_reviews
from graphrec.read import read
from graphrec.server import PrivateServer

GRAPHREC = str(Path(sys.executable).with_name("graphrec"))
FILES = "reviews.csv.gz", "games.csv.gz"
HEADER = "| Work | graphrec | Beside | Its time | Ours / its |\n|---|--:|---|--:|--:|"
TABLE_COLUMNS = 5
# Runs a command and prints its peak memory. A child's peak starts at its parent's size,
# so the parent must be a small process such as this.
WATCH_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"""


class Finished(NamedTuple):
    seconds: float
    stderr: str


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_of(work: Callable[[Any], Any], cases: Iterable[Any]) -> float:
    """The median seconds that `work` takes over the cases."""
    return statistics.median(timed(work, case) for case in cases)


def median_pair(turns: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The medians of graphrec's times and its peer's, which were taken in turns."""
    ours, theirs = zip(*turns, strict=True)
    return statistics.median(ours), statistics.median(theirs)


def process(*command: object) -> Finished:
    """Run and time a whole process. If it fails, so does the benchmark."""
    started = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return Finished(time.perf_counter() - started, done.stderr)


def shown(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s"


class Bench:
    """A private store for one data set, and the times that were measured on it."""

    def __init__(self, files: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.home = scratch.resolve() / "home"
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
        everyone = users_of(self.dataset.reviews)
        return everyone.sample(count, with_replacement=True, seed=seed).to_list()

    def cypher(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        with self.driver.session(database="neo4j") as session:
            return list(session.run(query, parameters))

    def command(self, *arguments: object) -> Finished:
        return process(GRAPHREC, *arguments, "--home", self.home)

    def row(
        self, work: str, ours: float, peer: str = "", theirs: float | None = None
    ) -> None:
        """Record and print a time, beside its peer's if there is one."""
        self.seconds[work] = ours
        cells = [work, shown(ours), peer]
        if theirs:
            cells += [shown(theirs), f"{ours / theirs:.3f}"]
        self.print_row(*cells)

    def print_row(self, *cells: str) -> None:
        blanks = [""] * (TABLE_COLUMNS - len(cells))
        print("|", " | ".join([*cells, *blanks]), "|", flush=True)

    def command_row(self, work: str, *arguments: object) -> None:
        """Record and print the time and peak memory of a graphrec command."""
        command = GRAPHREC, *arguments, "--home", self.home
        done = process(sys.executable, "-c", WATCH_MEMORY, *command)
        unit = 1 if sys.platform == "darwin" else 1024
        peak_bytes = int(done.stderr.split()[-1]) * unit
        self.row(f"`{work}`", done.seconds, f"at most {peak_bytes / 1e9:.1f} GB")
