"""The commands models, rollback, backup and restore."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.command import confirm_replacing
from graphrec.cli.options import Yes
from graphrec.cli.output import Format, Output, print_rows
from graphrec.cli.summaries import model_line
from graphrec.cli.terminal import say
from graphrec.results import ModelInfo
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store

File = Annotated[Path, typer.Argument(help="The backup.", metavar="FILE")]
MODEL_COLUMNS = ("model", "active", "trained", "reviews", "games")
HELD_OUT_COLUMNS = ("recall", "popularity", "tested")


def models(store: "Store", output: Format = Output.table) -> None:
    """List the models that are kept, with their held-out Recall@10.

    Example: graphrec models
    """
    found = store.models()
    rows = [_model_row(model) for model in found]
    print_rows(found, MODEL_COLUMNS + HELD_OUT_COLUMNS, rows, output)


def _model_row(model: ModelInfo) -> tuple[object, ...]:
    row = model.id, model.active, model.trained, model.reviews, model.games
    scores = model.held_out
    if scores is None:
        return *row, None, None, None
    return *row, f"{scores.recall:.3f}", f"{scores.popular_recall:.3f}", scores.users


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
    users = counted(now.users or 0, "user")
    games = counted(now.games or 0, "game")
    reviews = counted(now.reviews or 0, "review")
    say(f"Restored {users}, {games} and {reviews}.")
