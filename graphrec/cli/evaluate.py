"""The command evaluate."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from graphrec.cli.evaluation_tables import print_evaluation
from graphrec.cli.options import list_option
from graphrec.cli.output import Output
from graphrec.evaluation import ACCURACY, SCORED_USERS
from graphrec.options import LONGEST_LIST, KindName, ReadOptions

if TYPE_CHECKING:
    from graphrec import Store

Metric = Literal[
    "precision", "recall", "ndcg", "mrr", "taste", "commonest", "coverage", "novelty"
]
# The headings of `--help`.
COMPARED = "What to compare"
HELD_OUT = "What to hold out"
SHAPE = "The methods' lists"
PRINTED = "What to print"


def _option(panel: str, flag: str, about: str, **settings: Any) -> Any:
    return typer.Option(flag, help=about, rich_help_panel=panel, **settings)


def evaluate(
    store: "Store",
    reading: ReadOptions,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files and folders, in place of the store.", metavar="PATH..."
        ),
    ] = None,
    methods: Annotated[
        list[str] | None,
        _option(
            COMPARED,
            "--method",
            "A method, NAME:OPTION=VALUE, FILE.py:CLASS, or all. Repeatable.",
            metavar="NAME",
        ),
    ] = None,
    lists: Annotated[
        list[str] | None,
        _option(
            COMPARED,
            "--lists",
            "Score these lists against the reviews after them. Repeatable.",
            metavar="FILE",
        ),
    ] = None,
    against: Annotated[
        str | None,
        _option(
            COMPARED,
            "--against",
            "The method to compare the others with.",
            metavar="NAME",
            show_default="hybrid, popular with --lists",
        ),
    ] = None,
    tune: Annotated[
        bool,
        _option(
            COMPARED, "--tune", "Choose each method's options on a validation split."
        ),
    ] = False,
    ablate: Annotated[
        bool, _option(COMPARED, "--ablate", "Drop each part of the hybrid in turn.")
    ] = False,
    split: Annotated[
        str | None,
        _option(
            HELD_OUT,
            "--split",
            "time, last, newcomers, all from a DATE on, or your own FILE or FOLDER.",
            metavar="SPLIT",
            show_default="time with dates, else last",
        ),
    ] = None,
    save_split: Annotated[
        Path | None,
        _option(
            HELD_OUT,
            "--save-split",
            "Write the split there, for another tool.",
            metavar="FOLDER",
        ),
    ] = None,
    users: Annotated[
        int,
        _option(
            HELD_OUT, "--users", "Score at most so many users.", min=1, metavar="N"
        ),
    ] = SCORED_USERS,
    seed: Annotated[
        int,
        _option(
            HELD_OUT,
            "--seed",
            "Seeds the classic methods and the sample of users.",
            min=0,
            metavar="N",
        ),
    ] = 0,
    top: Annotated[
        list[int] | None,
        _option(
            SHAPE,
            "--top",
            "How many places count. Repeatable.",
            min=1,
            max=LONGEST_LIST,
            metavar="N",
            show_default="10, or as in --lists",
        ),
    ] = None,
    popularity: Annotated[float | None, list_option("popularity", SHAPE)] = None,
    kind: Annotated[KindName | None, list_option("kind", SHAPE)] = None,
    editions: Annotated[bool, list_option("editions", SHAPE)] = False,
    metric: Annotated[
        Metric,
        _option(
            PRINTED, "--metric", "What the tables by group show, and --tune aims at."
        ),
    ] = "recall",
    output: Annotated[
        Output, _option(PRINTED, "--format", "How to print the result.")
    ] = Output.table,
) -> None:
    """Hold reviews out and measure which method finds them, and for whom.

    Files need no server.

    Example: graphrec evaluate reviews.csv games.csv --method als --method
    user-knn:similarity=jaccard
    """
    found = store.evaluate(
        *paths or (),
        split=split,
        methods=methods or (),
        lists=lists or (),
        against=against,
        top=top,
        editions=editions,
        popularity=popularity,
        kind=kind,
        tune=metric if tune and metric in ACCURACY else tune,
        ablate=ablate,
        save_split=save_split,
        seed=seed,
        users=users,
        **reading,
    )
    print_evaluation(found, output, metric)
