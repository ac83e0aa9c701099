"""What all commands share: the store, how errors end a run, and asking first."""

import gc
import inspect
import logging
import sys
from collections.abc import Callable
from typing import Any

import typer

import graphrec
from graphrec.cli.options import Home, read_options, shape_options
from graphrec.cli.terminal import TerminalProgress, say
from graphrec.errors import GraphrecError, InputError, file_errors
from graphrec.text import counted

GROUPS: dict[str, Callable[..., object]] = {"shape": shape_options, "reading": read_options}


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Turn a function's `store` parameter into --home, and each one named in GROUPS into that group's options."""
    own = dict(inspect.signature(function).parameters)
    del own["store"]
    groups = {name: inspect.signature(GROUPS[name]).parameters for name in GROUPS if own.pop(name, None)}

    def command(context: typer.Context, home: Home = None, **given: Any) -> None:
        _import_driver()
        logging.getLogger("neo4j").addHandler(logging.NullHandler())  # Or each retry is printed before our message.
        try:
            with file_errors(), graphrec.connect(home or context.obj, progress=TerminalProgress()) as store:
                gc.freeze()
                gc.enable()
                for group, names in groups.items():
                    given[group] = GROUPS[group](**{name: given.pop(name) for name in names})
                function(store, **given)
                sys.stdout.flush()
        except GraphrecError as error:
            say(str(error), "red")
            raise typer.Exit(1) from None
        except MemoryError:
            say("There is too little memory for this. Close other programs and run the command again.", "red")
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            say("Interrupted. `graphrec status` says if anything is unfinished.")
            raise

    context, home, _ = inspect.signature(command).parameters.values()
    grouped = [each for group in groups.values() for each in group.values()]
    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (context, *own.values(), *grouped, home)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _import_driver() -> None:
    """The driver imports numpy if it can, which is a fifth of a short command's time. We never hand it an array."""
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        import neo4j  # noqa: F401

        del sys.modules["numpy"]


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
