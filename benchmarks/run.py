"""Time every feature through each interface, beside its peer, and print the results as Markdown.

    python benchmarks/run.py FOLDER... [--times 1 10] [--only list web]

A folder holds reviews.csv.gz and games.csv.gz. Each folder and size gets a private server of its own.
"""

import argparse
import os
import tempfile
from pathlib import Path

import bulk
import queries
import web
from enlarge import enlarge
from harness import Bench

BEFORE_LOADING = {"writing": bulk.writing, "learning": bulk.learning}
AFTER_LOADING = {
    "list": queries.one_list,
    "queries": queries.in_python,
    "changes": queries.changes,
    "agreement": queries.agreement,
    "commands": queries.as_commands,
    "web": web.serving,
    "everyone": bulk.everyone,
    "upkeep": bulk.upkeep,
    "evaluate": bulk.evaluating,
    "studies": bulk.studies,
    "restore": bulk.restoring,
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


def main() -> None:
    sections = [*BEFORE_LOADING, *AFTER_LOADING]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--times", nargs="+", type=int, default=[1], help="sizes, as multiples of each folder's")
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    arguments = parser.parse_args()
    os.environ.pop("GRAPHREC_URI", None)
    for folder in arguments.folders:
        for times in arguments.times:
            with tempfile.TemporaryDirectory() as scratch:
                files = folder if times == 1 else enlarge(folder, times, Path(scratch, "data"))
                with Bench(f"{folder.name}, {times}x", files, Path(scratch)) as bench:
                    measure(bench, arguments.only)


if __name__ == "__main__":
    main()
