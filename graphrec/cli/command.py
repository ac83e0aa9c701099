"""What all commands share: the store, the options that shape a list, and how errors end a run."""

import gc
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import graphrec
from graphrec.cli.terminal import TerminalProgress, say
from graphrec.errors import GraphrecError, InputError, file_errors
from graphrec.shape import LONGEST_LIST, ShapeOptions
from graphrec.text import counted

Home = Annotated[
    Path | None, typer.Option(help="The private server's folder.", metavar="FOLDER", show_default="GRAPHREC_HOME")
]
Game = Annotated[str, typer.Argument(help="An id, or a title in any case.", metavar="GAME")]
User = Annotated[str, typer.Argument(help="A user's id.", metavar="USER")]
Top = Annotated[int, typer.Option(min=1, max=LONGEST_LIST, help="How many to list.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def repeated(flag: str, metavar: str, about: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"{about} Repeatable.")


def shape_options(
    top: Top = 10,
    with_: Annotated[
        list[str] | None, repeated("--with", "KEYWORD", 'Only games that have it; "PC|Wii" is either.')
    ] = None,
    without: Annotated[list[str] | None, repeated("--without", "KEYWORD", "Only games that lack it.")] = None,
    among: Annotated[Path | None, typer.Option(metavar="FILE", help="Only the game ids in this file.")] = None,
    exclude: Annotated[Path | None, typer.Option(metavar="FILE", help="None of this file's (user, game) rows.")] = None,
    editions: Annotated[bool, typer.Option("--editions", help="Allow other editions of a game.")] = False,
    diversity: Annotated[float, typer.Option(min=0, max=1, help="How hard to push like games apart.")] = 0,
) -> ShapeOptions:
    shape = ShapeOptions(top=top, with_=with_ or (), without=without or (), editions=editions, diversity=diversity)
    if among or exclude:
        from graphrec.read import read_ids

        if among:
            shape["among"] = [row if isinstance(row, str) else row[1] for row in read_ids(among)]
        if exclude:
            shape["exclude"] = read_ids(exclude)
    return shape


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Give a function's `store` parameter the option --home, and its `shape` parameter those of `shape_options`."""
    own = dict(inspect.signature(function).parameters)
    del own["store"]
    shaping = inspect.signature(shape_options).parameters if own.pop("shape", None) else {}

    def command(context: typer.Context, home: Home = None, **given: Any) -> None:
        try:
            with file_errors(), graphrec.connect(home or context.obj, progress=TerminalProgress()) as store:
                gc.freeze()
                gc.enable()
                if shaping:
                    given["shape"] = shape_options(**{name: given.pop(name) for name in shaping})
                function(store, **given)
                sys.stdout.flush()
        except GraphrecError as error:
            say(str(error), "red")
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            say("Interrupted. `graphrec status` says if anything is unfinished.")
            raise

    context, home, _ = inspect.signature(command).parameters.values()
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (context, *own.values(), *shaping.values(), home)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(f"{question} Add --yes to confirm.")
    typer.confirm(question, abort=True, err=True)


def confirm_replacing(store: "graphrec.Store", yes: bool) -> None:
    if not yes and (now := store.status()).games != 0:
        held = "what it holds" if now.reviews is None else f"its {counted(now.reviews, 'review')}"
        confirm(f"Back up the store at {now.home or now.uri}, then delete {held}?", yes)
