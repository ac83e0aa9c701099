"""Printing an Evaluation as tables, CSV or JSON."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Column, Table

from graphrec.cli.output import Output, print_csv, to_json
from graphrec.cli.terminal import console, say
from graphrec.evaluation import (
    ACCURACY,
    COLUMNS,
    ERRORS,
    EVERYONE,
    LEGEND,
    VARIETY,
    Evaluation,
    Figure,
    ListsSummary,
    Protocol,
    Result,
    Validation,
)
from graphrec.system.text import counted, printable

HEADINGS = {"ndcg": "NDCG", "mrr": "MRR", "rmse": "RMSE", "mae": "MAE"}
# What each kind of group is formed by.
GROUPED_BY = {
    "history": "the user's reviews in training",
    "game": "the held-out game's reviews in training",
}
METRICS_BY_SUBJECT = {"accuracy": ACCURACY, "variety": VARIETY}
TABLE_WIDTH = 100
LABEL_WIDTH = 11

# A table's figures, by the name of their row.
Rows = dict[str, Sequence[Figure]]


def print_evaluation(found: Evaluation, output: Output, metric: str) -> None:
    """`metric` is the one that the tables by group show."""
    if output is Output.json:
        print(to_json(found))
        return
    say(_protocol_text(found), stderr=output is Output.csv)
    if output is Output.csv:
        print_csv(list(COLUMNS), found.rows())
    else:
        _print_tables(found, metric)


def _protocol_text(found: Evaluation) -> str:
    """How the figures were made, as labelled paragraphs."""
    protocol = found.protocol
    sections = [
        ("Data", _data_lines(protocol)),
        ("Split", _split_lines(protocol, has_lists=bool(found.lists))),
        *(("Lists", _given_list_lines(each, protocol)) for each in found.lists),
        ("Methods", _list_lines(protocol)),
        ("Editions", _edition_lines(protocol)),
    ]
    if protocol.validation:
        sections.append(("Tuning", _tuning_lines(found, protocol.validation)))
    next_line = "\n" + " " * LABEL_WIDTH
    return "\n".join(
        label.ljust(LABEL_WIDTH) + next_line.join(lines) for label, lines in sections
    )


def _data_lines(protocol: Protocol) -> Iterator[str]:
    yield printable(protocol.source)
    games = f"{counted(protocol.games, 'game')} in {counted(protocol.works, 'work')}"
    reviews = counted(protocol.reviews, "review")
    if protocol.duplicates:
        reviews += f", after merging {counted(protocol.duplicates, 'duplicate')}"
    yield f"{counted(protocol.users, 'user')}, {games}, {reviews}"


def _split_lines(protocol: Protocol, has_lists: bool) -> Iterator[str]:
    yield f"{protocol.split}: {protocol.split.about}"
    if protocol.cut:
        yield f"held out from {protocol.cut:%Y-%m-%d %H:%M} UTC"
    training = counted(protocol.training, "review")
    users = counted(protocol.scored_users, "user")
    if has_lists:
        users += " with a list"
    if protocol.scored_users < protocol.held_out_users:
        which = "out of" if has_lists else "a sample of"
        users += f", {which} {protocol.held_out_users:,}"
    yield f"{training} to train on; {counted(protocol.answers, 'answer')} of {users}"


def _given_list_lines(lists: ListsSummary, protocol: Protocol) -> Iterator[str]:
    columns = ", ".join(f"{role}={column}" for role, column in lists.columns.items())
    yield printable(f"{lists.name}: {columns}")
    users = counted(lists.users, "user")
    if lists.unknown_users:
        users += f" ({lists.unknown_users:,} with no earlier review)"
    entries = counted(lists.entries, "listed game")
    if lists.unknown_entries:
        entries += f" ({lists.unknown_entries:,} unknown, which count as misses)"
    yield f"{users}, {entries}"
    yield (
        f"{counted(lists.hits, 'hit')}, for {lists.users_with_hits:,} of the "
        f"{counted(protocol.scored_users, 'scored user')}"
    )


def _list_lines(protocol: Protocol) -> Iterator[str]:
    cut_offs = ", ".join(map(str, protocol.cut_offs))
    yield f"the top {cut_offs} of the whole catalogue; seed {protocol.seed}"
    if protocol.popularity is None:
        popularity = "each user's default popularity"
    else:
        popularity = f"popularity {protocol.popularity:g}"
    yield f"of the kind {protocol.kind}, at {popularity}"


def _edition_lines(protocol: Protocol) -> Iterator[str]:
    if protocol.editions:
        yield "count as separate games"
    else:
        yield "one listing of a work, and none of a work that the user has"
    yield "only the very listing is a hit, and only if it was enjoyed;"
    barred = counted(protocol.barred_answers, "answer")
    yield f"the rules bar {barred} from every method's list"


def _tuning_lines(found: Evaluation, validation: Validation) -> Iterator[str]:
    yield (
        f"for {validation.metric}@{found.protocol.top}, on a {validation.split} split "
        f"of the training reviews with {counted(validation.users, 'user')}"
    )
    for each in found.tuning:
        yield printable(f"{each.chosen}, the best of {len(each.trials)}")


def _print_tables(found: Evaluation, metric: str) -> None:
    """The tables by group and of ablations are at the first cut-off."""
    protocol = found.protocol
    methods = {
        top: {each.method: each for each in found.results if each.top == top}
        for top in protocol.cut_offs
    }
    for top in protocol.cut_offs:
        _print_overall(methods[top], protocol.against, top)
    _print_by_group(found, methods[protocol.top], metric)
    if found.ablations:
        # An ablation is shown only by how it differs from the whole.
        ablations = {
            f"without {each.method}": each
            for each in found.ablations
            if each.top == protocol.top
        }
        _print_overall(ablations, "the whole hybrid")
        _print_by_group(found, ablations, metric, less="the whole hybrid")
    if found.ratings:
        _print_rating_errors(found)
    say(f"\n{LEGEND}", stderr=False)


def _print_overall(
    results: dict[str, Result], reference: str, top: int | None = None
) -> None:
    """Differences from the reference and, if `top` is given, the figures themselves."""
    for subject, metrics in METRICS_BY_SUBJECT.items():
        rows: Rows = {
            name: [result.figures[EVERYONE][metric] for metric in metrics]
            for name, result in results.items()
        }
        headings = [_heading(metric) for metric in metrics]
        if top is not None:
            _print_table(f"All users, at {top}: {subject}", headings, rows)
        title = f"Difference from {reference}, paired by user"
        _print_table(title, headings, rows, differences=True)


def _print_by_group(
    found: Evaluation, results: dict[str, Result], metric: str, less: str | None = None
) -> None:
    """One metric for each group. If `less` names the reference, as differences."""
    for kind, grouped_by in GROUPED_BY.items():
        groups = [group for group in found.groups if group.kind == kind]
        rows: Rows = {
            name: [result.figures[group.key][metric] for group in groups]
            for name, result in results.items()
        }
        title = f"{_heading(metric)}@{found.protocol.top} by {grouped_by}"
        if less:
            title += f", less {less}'s"
        headings = [f"{each.label}\n{counted(each.users, 'user')}" for each in groups]
        _print_table(title, headings, rows, differences=bool(less))


def _print_rating_errors(found: Evaluation) -> None:
    rows: Rows = {
        each.method: [each.figures[name] for name in ERRORS] for each in found.ratings
    }
    ratings = counted(found.ratings[0].ratings, "held-out rating")
    headings = [_heading(name) for name in ERRORS]
    _print_table(f"Error on {ratings}; lower is better", headings, rows)


def _heading(metric: str) -> str:
    return HEADINGS.get(metric, metric.capitalize())


def _print_table(
    title: str, headings: Sequence[str], rows: Rows, differences: bool = False
) -> None:
    names = Column("", overflow="fold")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(names, *columns, box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    decimals = [_decimals(column) for column in zip(*rows.values(), strict=True)]
    for name, figures in rows.items():
        if differences and not figures[0].difference:
            continue  # This is the reference itself.
        cells = (
            figure.shown(places, differences)
            for figure, places in zip(figures, decimals, strict=True)
        )
        table.add_row(printable(name), *cells)
    if table.row_count:
        say(f"\n{printable(title)}", "bold", stderr=False)
        console().print(table, width=TABLE_WIDTH)


def _decimals(column: Sequence[Figure]) -> int:
    largest = max(figure.value for figure in column)
    if largest <= 1:
        return 4
    return 3 if largest < 2 else 2
