"""Results, on stdout."""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

from graphrec.cli.terminal import TerminalProgress, console, say
from graphrec.progress import SILENT
from graphrec.results import LIST_DETAILS, Ranking, Rankings, Recommendation
from graphrec.system.text import csv_cell, printable

ENTRY_COLUMNS = ("rank", "game", "title", "score", "because", *LIST_DETAILS)
LISTS_PER_ADVANCE = 100
REPEATS_CACHED = 2**18
_cells_of = attrgetter(*ENTRY_COLUMNS)
_details_of = attrgetter(*LIST_DETAILS)


class Output(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


Format = Annotated[Output, typer.Option("--format", help="How to print the result.")]


def to_json(value: object, indent: int | None = 2) -> str:
    return json.dumps(value, indent=indent, default=_jsonable)


def _jsonable(value: Any) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Path):
        return str(value)
    return {field.name: getattr(value, field.name) for field in fields(value)}


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header], rows):
        print(_csv_text(*row))


# A writer returns what its file's `write` does, which here is the line itself.
_as_csv = csv.writer(SimpleNamespace(write=str), lineterminator="").writerow


def _csv_text(*cells: object) -> str:
    safe = (csv_cell(cell) if isinstance(cell, str) else cell for cell in cells)
    return str(_as_csv(safe))


# Everyone's lists repeat the same games and reasons many times.
_repeated_csv_text = lru_cache(REPEATS_CACHED, typed=True)(_csv_text)


def _csv_lines(ranking: Ranking) -> str:
    """A line for each entry, with the user and ENTRY_COLUMNS."""
    user = _csv_text(ranking.user) if ranking.user else ""
    text = _repeated_csv_text
    return "".join(
        f"{user},{each.rank},{text(each.game, each.title)},{each.score},"
        f"{text(each.because)},{text(*_details_of(each))}\n"
        for each in ranking.games
    )


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table with numbers on the right. A header of blanks is left out."""

    def column(place: int, name: str) -> Column:
        is_numeric = all(isinstance(row[place], int | float | None) for row in rows)
        return Column(name, justify="right" if is_numeric else "left", overflow="fold")

    table = Table(
        *(column(place, name) for place, name in enumerate(header)),
        box=box.SIMPLE_HEAD if any(header) else None,
        show_header=any(header),
        show_edge=False,
        pad_edge=False,
    )
    for row in rows:
        table.add_row(*map(shown, row))
    console().print(table)


def print_facts(facts: Iterable[tuple[str, object]]) -> None:
    """Print labels beside their values, leaving out those that are empty."""
    print_table(("", ""), [(label, str(value)) for label, value in facts if value])


def shown(value: object) -> str:
    """A value as a table shows it."""
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.2f}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
    return printable(str(value))


def print_rows(
    result: object,
    header: Sequence[str],
    rows: Sequence[Sequence[object]],
    output: Output,
) -> None:
    """The whole result as JSON, or its rows as CSV or a table."""
    if output is Output.json:
        print(to_json(result))
    elif output is Output.csv:
        print_csv(header, rows)
    else:
        print_table(header, rows)


def print_games(games: Sequence[Recommendation]) -> None:
    rows = [
        (each.rank, each.title or each.game, each.score, each.because) for each in games
    ]
    print_table(("rank", "title", "score", "because"), rows)


def print_ranking(
    ranking: Ranking, output: Output, may_fall_back: bool = False
) -> None:
    """If the list `may_fall_back`, CSV has two more columns that say whether it did."""
    if output is Output.json:
        print(to_json(ranking))
    elif output is Output.csv and may_fall_back:
        passed_over = (f"{each.parameter}={each.value}" for each in ranking.passed_over)
        more = (json.dumps(ranking.fallback), "; ".join(passed_over))
        rows = [(ranking.user, *_cells_of(game), *more) for game in ranking.games]
        print_csv(("user", *ENTRY_COLUMNS, "fallback", "passed_over"), rows)
    elif output is Output.csv:
        print_rankings([ranking], output)
    elif ranking.games:
        print_games(ranking.games)
    if not ranking.games:
        say("No game is left that qualifies. Add-ons and hardware need --kind.")


def print_rankings(rankings: Iterable[Ranking], output: Output) -> None:
    """Print each list as it comes. In JSON they make one array, a list to a line."""
    if output is Output.csv:
        print_csv(("user", *ENTRY_COLUMNS), ())
        sys.stdout.writelines(map(_csv_lines, rankings))
    elif output is Output.json:
        print("[", end="")
        for place, ranking in enumerate(rankings):
            print("," if place else "")
            print(to_json(ranking, indent=None), end="")
        print("\n]")
    else:
        for ranking in rankings:
            heading = printable(ranking.user or "")
            console().print(f"\n{heading}", style="bold", soft_wrap=True)
            print_games(ranking.games)


def print_all(rankings: Rankings, output: Output) -> None:
    """With a progress bar, unless the lists themselves fill the terminal."""
    progress = SILENT if sys.stdout.isatty() else TerminalProgress()
    with progress.step("Making lists", rankings.expected) as advance:
        print_rankings(_counted(rankings, advance), output)


def _counted(rankings: Rankings, advance: Callable[[int], None]) -> Iterator[Ranking]:
    for count, ranking in enumerate(rankings, 1):
        yield ranking
        if count % LISTS_PER_ADVANCE == 0:
            advance(LISTS_PER_ADVANCE)
