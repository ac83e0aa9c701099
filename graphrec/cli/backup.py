"""models, rollback, backup and restore."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.command import confirm_replacing
from graphrec.cli.options import Yes
from graphrec.cli.output import Format, Output, print_rows
from graphrec.cli.summaries import model_line
from graphrec.cli.terminal import say
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store

File = Annotated[Path, typer.Argument(help="The backup.", metavar="FILE")]


def models(store: "Store", output: Format = Output.table) -> None:
    """List the models that are kept, with their held-out Recall@10.

    Example: graphrec models
    """
    found = store.models()
    rows = []
    for model in found:
        scores = model.held_out
        tested = (
            (f"{scores.recall:.3f}", f"{scores.popular_recall:.3f}", scores.users)
            if scores
            else (None,) * 3
        )
        rows.append(
            (model.id, model.active, model.trained, model.reviews, model.games, *tested)
        )
    print_rows(
        found,
        (
            "model",
            "active",
            "trained",
            "reviews",
            "games",
            "recall",
            "popularity",
            "tested",
        ),
        rows,
        output,
    )


def rollback(store: "Store") -> None:
    """Switch back to the model before the active one.

    Example: graphrec rollback
    """
    say(model_line(store.rollback()))


def backup(store: "Store", file: File) -> None:
    """Write the whole store to FILE, models included.

    Example: graphrec backup games.graphrec
    """
    store.backup(file)
    say(f"Wrote and checked {file}.")


def restore(store: "Store", file: File, yes: Yes = False) -> None:
    """Put a backup in the store's place. What was there is backed up first.

    Example: graphrec restore games.graphrec
    """
    confirm_replacing(store, yes)
    store.restore(file)
    now = store.status()
    users, games, reviews = (
        counted(getattr(now, f"{noun}s"), noun) for noun in ("user", "game", "review")
    )
    say(f"Restored {users}, {games} and {reviews}.")
