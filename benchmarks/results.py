"""Print the tables of docs/results.md.

    python benchmarks/results.py DATA [--only NAME...]

DATA has a folder for each data set, with reviews.csv.gz and games.csv.gz. The section
`tastes` also needs DATA/raw/steam and DATA/tastes, and starts a private server.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import NamedTuple

import tastes
from library_splits import SPLITS

import graphrec
from graphrec.evaluation import EVERYONE, Evaluation, Result

RIVALS = ("ease", "als", "item-knn", "popular")
# ALS solves for every user in each round, so many factors take hours on half a million.
RIVALS_FOR_MANY_USERS = ("ease", "als:factors=16", "item-knn", "popular")


class Aim(NamedTuple):
    """What is measured and tuned for, and on which lists."""

    metric: str
    shape: dict[str, object]


NEXT = Aim("recall", {"popularity": 1, "kind": "all"})
TASTE = Aim("taste", {})


class Run(NamedTuple):
    data: str
    split: str
    aim: Aim
    rivals: tuple[str, ...] = RIVALS
    ablate: bool = False


RUNS = {
    "2018-last": Run("amazon-games-2018", "last", NEXT),
    "2018-newcomers": Run("amazon-games-2018", "newcomers", NEXT),
    "2014-time": Run("amazon-games-2014", "time", NEXT),
    "beauty-last": Run("amazon-beauty", "last", NEXT),
    "reviews-time": Run("steam-reviews", "time", NEXT),
    "reviews-last": Run("steam-reviews", "last", NEXT),
    "200k-enjoyed": Run("steam-200k", "enjoyed", NEXT),
    "dated-time": Run("steam-dated", "time", NEXT, RIVALS_FOR_MANY_USERS),
    "200k-enjoyed-taste": Run("steam-200k", "enjoyed", TASTE),
    "200k-named-taste": Run("steam-200k", "named", TASTE),
    "dated-time-taste": Run("steam-dated", "time", TASTE, RIVALS_FOR_MANY_USERS, True),
}


def evaluate(folder: Path, run: Run) -> Evaluation:
    reviews = folder / run.data / "reviews.csv.gz"
    split = run.split
    if split in SPLITS:
        reviews, split = SPLITS[split](reviews)
    return graphrec.connect().evaluate(
        reviews,
        folder / run.data / "games.csv.gz",
        split=split,
        methods=run.rivals,
        tune=run.aim.metric,
        ablate=run.ablate,
        **run.aim.shape,
    )


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def cell(result: Result, group: str, metric: str, as_difference: bool = False) -> str:
    return result.figures[group][metric].shown(3, as_difference).strip()


def print_run(run: Run, found: Evaluation) -> None:
    metric = run.aim.metric
    print_row("Data, split", "Users", *(each.method for each in found.results))
    print_row(*["---"] * (2 + len(found.results)))
    rows = [(f"{run.data}, `{run.split}`: {metric}", found.groups[0], metric)]
    if metric != "recall":
        rows.append(("recall", found.groups[0], "recall"))
    rows += [(group.key, group, metric) for group in found.groups[1:]]
    for label, group, shown in rows:
        cells = (cell(result, group.key, shown) for result in found.results)
        print_row(label, f"{group.users:,}", *cells)
    print()
    for each in found.tuning:
        print(f"- `{each.chosen}`, the best of {len(each.trials)}")
    if found.ablations:
        print()
        print_row("Without", *(each.method for each in found.ablations))
        print_row(*["---"] * (1 + len(found.ablations)))
        for shown in "taste", "recall":
            print_row(
                shown, *(cell(each, EVERYONE, shown, True) for each in found.ablations)
            )


def main() -> None:
    sections = [*RUNS, "tastes"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    given = parser.parse_args()
    for name in given.only:
        started, worked = time.monotonic(), time.process_time()
        print(f"\n## {name}\n")
        if name in RUNS:
            print_run(RUNS[name], evaluate(given.data, RUNS[name]))
        else:
            for row in tastes.table(given.data):
                print_row(*row)
        seconds, worked = time.monotonic() - started, time.process_time() - worked
        print(f"\n{seconds:.0f} s, and {worked:.0f} s of processor time.")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
