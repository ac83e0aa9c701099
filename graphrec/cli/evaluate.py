"""evaluate."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich import box
from rich.table import Column, Table

from graphrec.cli.options import Editions, KindOption, Popularity, Top, repeated
from graphrec.cli.output import Format, Output, print_csv, to_json
from graphrec.cli.terminal import console, say
from graphrec.evaluation import (
    ERRORS,
    EVERYONE,
    HYBRID,
    METRICS,
    SCORED_USERS,
    Estimate,
    Evaluation,
    Figure,
    Group,
    Protocol,
    Split,
)
from graphrec.options import ReadOptions
from graphrec.system.text import counted, printable

if TYPE_CHECKING:
    from graphrec import Store

CSV_COLUMNS = (
    *("method", "without", "group", "users", "metric", "value", "low", "high"),
    *("against", "difference", "difference_low", "difference_high"),
)
HEADINGS = {"ndcg": "NDCG", "mrr": "MRR", "rmse": "RMSE", "mae": "MAE"}
KINDS = {
    "history": "the user's reviews in training",
    "game": "the held-out game's reviews in training",
}
TABLES = {"accuracy": METRICS[:5], "variety": METRICS[5:]}
WIDTH = 100
Rows = dict[str, Sequence[Figure]]


def evaluate(
    store: "Store",
    reading: ReadOptions,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files and folders, in place of the store.", metavar="PATH..."
        ),
    ] = None,
    split: Annotated[
        Split | None,
        typer.Option(
            help="What to hold out.", show_default="time with dates, else last"
        ),
    ] = None,
    methods: Annotated[
        list[str] | None,
        repeated("--method", "NAME", "A method, NAME:OPTION=VALUE, or all."),
    ] = None,
    against: Annotated[
        str, typer.Option(metavar="NAME", help="The method to compare the others with.")
    ] = HYBRID,
    top: Top = 10,
    editions: Editions = False,
    popularity: Popularity = None,
    kind: KindOption = None,
    ablate: Annotated[
        bool, typer.Option("--ablate", help="Drop each part of the hybrid in turn.")
    ] = False,
    seed: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="N",
            help="Seeds the classic methods and the sample of users.",
        ),
    ] = 0,
    users: Annotated[
        int, typer.Option(min=1, metavar="N", help="Score at most so many users.")
    ] = SCORED_USERS,
    metric: Annotated[
        Literal[
            "precision",
            "recall",
            "ndcg",
            "mrr",
            "taste",
            "commonest",
            "coverage",
            "novelty",
        ],
        typer.Option(help="What the tables by group show."),
    ] = "recall",
    output: Format = Output.table,
) -> None:
    """Hold reviews out and measure which method finds them, and for whom. Files need no server.

    Example: graphrec evaluate reviews.csv games.csv --method als --method user-knn:similarity=jaccard
    """
    found = store.evaluate(
        *paths or (),
        split=split,
        methods=methods or (),
        against=against,
        top=top,
        editions=editions,
        popularity=popularity,
        kind=kind,
        ablate=ablate,
        seed=seed,
        users=users,
        **reading,
    )
    print_evaluation(found, output, metric)


def print_evaluation(found: Evaluation, output: Output, metric: str) -> None:
    if output is Output.json:
        print(to_json(found))
        return
    say(_protocol_lines(found.protocol), stderr=output is Output.csv)
    if output is Output.csv:
        print_csv(CSV_COLUMNS, _csv_rows(found))
    else:
        _print_tables(found, metric)


def _protocol_lines(protocol: Protocol) -> str:
    p = protocol
    cut = f"\n           held out from {p.cut:%Y-%m-%d %H:%M} UTC" if p.cut else ""
    merged = (
        f", after merging {counted(p.duplicates, 'duplicate')}" if p.duplicates else ""
    )
    sampled = (
        f", a sample of {p.held_out_users:,}"
        if p.scored_users < p.held_out_users
        else ""
    )
    dial = (
        "each user's default popularity"
        if p.popularity is None
        else f"popularity {p.popularity:g}"
    )
    editions = (
        "count as separate games"
        if p.editions
        else "one listing of a work, and none of a work that the user has"
    )
    return f"""\
Data       {printable(p.source)}
           {counted(p.users, "user")}, {counted(p.games, "game")} in {counted(p.works, "work")}, \
{counted(p.reviews, "review")}{merged}
Split      {p.split}: {p.split.about}{cut}
           {counted(p.training, "review")} to train on; {counted(p.answers, "answer")} \
of {counted(p.scored_users, "user")}{sampled}
Lists      the top {p.top} of the whole catalogue; seed {p.seed}
           of the kind {p.kind}, at {dial}
Editions   {editions}
           only the very listing is a hit, and only if it was enjoyed;
           the rules bar {counted(p.barred_answers, "answer")} from every list"""


def _csv_rows(found: Evaluation) -> Iterator[tuple[object, ...]]:
    def cells(figure: Figure, against: str) -> tuple[object, ...]:
        gap = figure.difference
        paired = (against, gap.value, gap.low, gap.high) if gap else (None,) * 4
        return figure.value, figure.low, figure.high, *paired

    listed = [
        (each.method, None, found.protocol.against, each) for each in found.results
    ]
    for method, without, against, result in [
        *listed,
        *((HYBRID, each.method, HYBRID, each) for each in found.ablations),
    ]:
        for group in found.groups:
            for metric, figure in result.figures[group.key].items():
                yield (
                    method,
                    without,
                    group.key,
                    group.users,
                    metric,
                    *cells(figure, against),
                )
    for rated in found.ratings:
        for metric, figure in rated.figures.items():
            yield (
                rated.method,
                None,
                EVERYONE,
                None,
                metric,
                *cells(figure, found.ratings[0].method),
            )


def _print_tables(found: Evaluation, metric: str) -> None:
    top, against = found.protocol.top, found.protocol.against
    ablated = {f"without {each.method}": each for each in found.ablations}
    for results, about in (
        ({each.method: each for each in found.results}, against),
        (ablated, "the whole hybrid"),
    ):
        if not results:
            continue
        for subject, metrics in TABLES.items():
            overall: Rows = {
                name: [each.figures[EVERYONE][m] for m in metrics]
                for name, each in results.items()
            }
            headings = [_heading(each) for each in metrics]
            if results is not ablated:
                _print_grid(f"All users, at {top}: {subject}", headings, overall)
            _print_grid(
                f"Difference from {about}, paired by user",
                headings,
                overall,
                differences=True,
            )
        for kind, by in KINDS.items():
            groups = [group for group in found.groups if group.kind == kind]
            rows: Rows = {
                name: [each.figures[g.key][metric] for g in groups]
                for name, each in results.items()
            }
            title = f"{_heading(metric)}@{top} by {by}" + (
                f", less {about}'s" if results is ablated else ""
            )
            _print_grid(
                title,
                [_group_heading(group) for group in groups],
                rows,
                differences=results is ablated,
            )
    if found.ratings:
        errors: Rows = {
            each.method: [each.figures[name] for name in ERRORS]
            for each in found.ratings
        }
        title = f"Error on {counted(found.ratings[0].ratings, 'held-out rating')}; lower is better"
        _print_grid(title, [_heading(name) for name in ERRORS], errors)
    say(
        "\n± is half of the 95% interval. ▲ and ▼: the paired difference's interval is above or below 0.",
        stderr=False,
    )


def _heading(metric: str) -> str:
    return HEADINGS.get(metric, metric.capitalize())


def _group_heading(group: Group) -> str:
    return f"{group.label}\n{counted(group.users, 'user')}"


def _print_grid(
    title: str, headings: Sequence[str], rows: Rows, differences: bool = False
) -> None:
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(
        Column("", overflow="fold"),
        *columns,
        box=box.SIMPLE_HEAD,
        show_edge=False,
        padding=0,
    )
    largest = [
        max(figure.value for figure in column)
        for column in zip(*rows.values(), strict=True)
    ]
    digits = [4 if value <= 1 else 3 if value < 2 else 2 for value in largest]
    for name, figures in rows.items():
        if not differences or figures[0].difference:
            table.add_row(
                printable(name),
                *(
                    _cell(*each, differences)
                    for each in zip(figures, digits, strict=True)
                ),
            )
    if table.row_count:
        say(f"\n{printable(title)}", "bold", stderr=False)
        console().print(table, width=WIDTH)


def _cell(figure: Figure, digits: int, difference: bool) -> str:
    gap = figure.difference
    shown: Estimate = gap if difference and gap else figure
    text = f"{shown.value:{'+' if difference else ''}.{digits}f}"
    if shown.low is not None and shown.high is not None:
        text += f"±{(shown.high - shown.low) / 2:.{digits}f}"
    mark = ("▲" if gap.value > 0 else "▼") if gap and gap.excludes_zero else " "
    return re.sub(r"(?<!\d)0\.", ".", text) + mark
