"""Time every feature through each interface, beside its peer, and print Markdown.

    python benchmarks/run.py FOLDER[:TIMES]... [--only list web]

A folder holds reviews.csv.gz and games.csv.gz, and FOLDER:10 is a set ten times its
size. Each set gets a private server of its own. A last table gives each time as a
multiple of that for the set before.
"""

import argparse
import os
import re
import tempfile
from itertools import pairwise
from pathlib import Path

import bulk
import queries
import web
from enlarge import enlarge
from harness import FILES, HEADER, Bench

BEFORE_LOADING = {"learning": bulk.learning, "writing": bulk.writing}
AFTER_LOADING = {
    "list": queries.one_list,
    "queries": queries.in_python,
    "changes": queries.changes,
    "agreement": queries.agreement,
    "commands": queries.as_commands,
    "web": web.serving,
    "night": bulk.nightly,
    "everyone": bulk.everyone,
    "upkeep": bulk.upkeep,
    "evaluate": bulk.evaluating,
    "studies": bulk.studies,
    "restore": bulk.restoring,
    "adding": bulk.adding,
}


def measure(bench: Bench, only: list[str]) -> None:
    for name, section in BEFORE_LOADING.items():
        if name in only:
            section(bench)
    if not set(only).isdisjoint(AFTER_LOADING):
        bulk.loading(bench)
    for name, section in AFTER_LOADING.items():
        if name in only:
            section(bench)


def folder_and_times(typed: str) -> tuple[Path, int]:
    found = re.fullmatch(r"(.+):([1-9]\d*)", typed)
    folder, times = (Path(found[1]), int(found[2])) if found else (Path(typed), 1)
    if not all((folder / name).is_file() for name in FILES):
        raise argparse.ArgumentTypeError(
            f"{folder} does not hold {' and '.join(FILES)}"
        )
    return folder, times


def print_growth(seconds: dict[str, dict[str, float]]) -> None:
    """`seconds` holds each data set's times, by the work that was timed."""
    steps = list(pairwise(seconds))
    headings = (f"{larger} over {smaller} |" for smaller, larger in steps)
    print("\n### Growth\n\n| Work |", *headings)
    print("|---|" + "--:|" * len(steps))
    for work in next(iter(seconds.values())):
        if all(work in times for times in seconds.values()):
            growth = (
                seconds[large][work] / seconds[small][work] for small, large in steps
            )
            print(f"| {work} |", *(f"{ratio:.2f} |" for ratio in growth))


def main() -> None:
    sections = [*BEFORE_LOADING, *AFTER_LOADING]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "sets", nargs="+", type=folder_and_times, metavar="FOLDER[:TIMES]"
    )
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    os.environ.pop("GRAPHREC_URI", None)
    seconds = {}
    for folder, times in arguments.sets:
        name = folder.name if times == 1 else f"{folder.name}:{times}"
        with tempfile.TemporaryDirectory() as scratch:
            files = folder
            if times > 1:
                files = enlarge(folder, times, Path(scratch, "data"))
            print(f"\n### {name}\n\n{HEADER}", flush=True)
            with Bench(files, Path(scratch)) as bench:
                measure(bench, arguments.only)
        seconds[name] = bench.seconds
    if len(seconds) > 1:
        print_growth(seconds)


if __name__ == "__main__":
    main()
