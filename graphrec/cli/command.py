"""What all commands share: the store, how errors end a run, and asking first."""

import inspect
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import typer

import graphrec
from graphrec.cli.options import Home, as_parameter, value_of
from graphrec.cli.start_up import finish_imports
from graphrec.cli.terminal import TerminalProgress, say
from graphrec.errors import GraphrecError, InputError, file_errors
from graphrec.options import READ_OPTIONS, SHAPE_OPTIONS
from graphrec.system.text import counted

# A command's parameter of one of these names stands for a whole group of options.
GROUPS = {"shape": SHAPE_OPTIONS, "reading": READ_OPTIONS}
# The heading of each in `--help`.
GROUP_PANELS = {"shape": "The list", "reading": "Reading files"}


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command's function for Typer.

    Its parameter `store` becomes the option --home, and each one that is named in
    GROUPS becomes that group's options.
    """
    own = dict(inspect.signature(function).parameters)
    del own["store"]
    groups = {name: group for name, group in GROUPS.items() if own.pop(name, None)}

    def command(context: typer.Context, home: Home = None, **given: Any) -> None:
        finish_imports()
        # Without a handler, each of the driver's retries is printed before our message.
        logging.getLogger("neo4j").addHandler(logging.NullHandler())
        home = home or context.obj
        with (
            _errors_as_messages(),
            graphrec.connect(home, progress=TerminalProgress()) as store,
        ):
            for group_name, group in groups.items():
                typed = {name: given.pop(name) for name in group}
                given[group_name] = {
                    name: value_of(name, value)
                    for name, value in typed.items()
                    if value is not None
                }
            function(store, **given)
            sys.stdout.flush()

    context, home, _ = inspect.signature(command).parameters.values()
    grouped = [
        as_parameter(name, declaration, GROUP_PANELS[group_name])
        for group_name, group in groups.items()
        for name, declaration in group.items()
    ]
    _set_parameters(command, [context, *own.values(), *grouped, home])
    return command


def _set_parameters(function: Any, parameters: list[inspect.Parameter]) -> None:
    by_keyword = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    function.__signature__ = inspect.Signature(by_keyword)
    function.__annotations__ = {each.name: each.annotation for each in parameters}


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        with file_errors():
            yield
    except GraphrecError as error:
        say(str(error), "red")
        raise typer.Exit(1) from None
    except MemoryError:
        say(
            "There is too little memory for this. "
            "Close other programs and run the command again.",
            "red",
        )
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        say("Interrupted. `graphrec status` says if anything is unfinished.")
        raise


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(f"{question} Add --yes to confirm.")
    typer.confirm(question, abort=True, err=True)


def confirm_replacing(store: "graphrec.Store", yes: bool) -> None:
    if yes:
        return
    now = store.status()
    if now.games == 0:
        return
    if now.reviews is None:  # The server is stopped.
        held = "what it holds"
    else:
        held = f"its {counted(now.reviews, 'review')}"
    confirm(f"Back up the store at {now.home or now.uri}, then delete {held}?", yes)
