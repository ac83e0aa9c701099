"""The commands demo, load and train."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphrec.cli.command import confirm_replacing
from graphrec.cli.options import Yes
from graphrec.cli.output import Output, print_games, to_json
from graphrec.cli.summaries import model_line, summary_lines
from graphrec.cli.terminal import say
from graphrec.options import ReadOptions
from graphrec.results import Account

if TYPE_CHECKING:
    from graphrec import Store

Force = Annotated[
    bool,
    typer.Option(
        "--force", help="Switch to the new model even if popularity clearly beats it."
    ),
]

NEXT_STEPS = """
Try next:
  graphrec recommend --liked "Stardew Valley" --liked "The Sims 4"
  graphrec explain u1 "Portal 2"
  graphrec load --dataset steam    real Steam players replace the sample
  graphrec load YOUR_FILES         or your own data does
  graphrec stop                    Neo4j runs until then"""


def demo(store: "Store") -> None:
    """Load a sample of real games and simulated players, and show a list.

    Example: graphrec demo
    """
    store.load_sample()
    say("This is the sample: real titles, model-labelled genres and simulated players.")
    oldest_first = reversed(store.user("u1").history)
    played = ", ".join(review.title or review.game for review in oldest_first)
    say(f"\nFor u1, who has played {played}:\n", stderr=False)
    print_games(store.recommend("u1").games)
    say(NEXT_STEPS)


def load(
    store: "Store",
    reading: ReadOptions,
    paths: Annotated[
        list[str] | None,
        typer.Argument(help="Files and folders, or - for stdin.", metavar="PATH..."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Back up and clear the store first.")
    ] = False,
    no_train: Annotated[
        bool, typer.Option("--no-train", help="Keep the present model.")
    ] = False,
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run", help="Print the summary and write nothing. Needs no server."
        ),
    ] = False,
    force: Force = False,
    yes: Yes = False,
    output: Annotated[
        Literal["table", "json"],
        typer.Option("--format", help="How to print the summary."),
    ] = "table",
) -> None:
    """Add reviews and games to the store, say what was understood, and train.

    Example: graphrec load reviews.csv games.xlsx
    """
    if not (paths or "dataset" in reading or "query" in reading):
        raise typer.BadParameter("Give a PATH, --dataset or --query.")
    if replace and not dry_run:
        confirm_replacing(store, yes)

    def print_summary(summary: Account) -> None:
        if output == Output.table:
            say(summary_lines(summary), stderr=False)

    summary = store.load(
        *paths or (),
        **reading,
        replace=replace,
        train=not no_train,
        force=force,
        dry_run=dry_run,
        before_training=print_summary,
    )
    if output == Output.json:
        print(to_json(summary))
    elif summary.model:
        say(model_line(summary.model), stderr=False)
    if dry_run:
        say(
            "A dry run: nothing was stored, "
            "and the counts are those for an empty store."
        )


def train(store: "Store", force: Force = False) -> None:
    """Learn a new model from the store. The old one answers until it is ready.

    Example: graphrec train
    """
    model = store.train(force=force)
    if store.status().sample:  # Accuracy on simulated players would mean nothing.
        say(f"Model {model.id} is on.", stderr=False)
    else:
        say(model_line(model), stderr=False)
