"""Results, on stdout."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

from graphrec.cli.terminal import console, say
from graphrec.results import LIST_DETAILS, Ranking, Recommendation
from graphrec.system.text import csv_cell, printable

ENTRY_COLUMNS = ("rank", "game", "title", "score", "because", *LIST_DETAILS)
_cells_of = attrgetter(*ENTRY_COLUMNS)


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
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(
        [csv_cell(value) if isinstance(value, str) else value for value in row]
        for row in rows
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
        rows = (
            (ranking.user, *_cells_of(game))
            for ranking in rankings
            for game in ranking.games
        )
        print_csv(("user", *ENTRY_COLUMNS), rows)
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
