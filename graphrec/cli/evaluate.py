"""The command evaluate."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphrec.cli.evaluation_tables import print_evaluation
from graphrec.cli.options import Editions, KindOption, Popularity, Top, repeated
from graphrec.cli.output import Format, Output
from graphrec.evaluation import (
    HYBRID,
    SCORED_USERS,
    Split,
)
from graphrec.options import DEFAULT_TOP, ReadOptions

if TYPE_CHECKING:
    from graphrec import Store

Metric = Literal[
    "precision", "recall", "ndcg", "mrr", "taste", "commonest", "coverage", "novelty"
]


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
    top: Top = DEFAULT_TOP,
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
        Metric, typer.Option(help="What the tables by group show.")
    ] = "recall",
    output: Format = Output.table,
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
