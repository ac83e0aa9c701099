"""Which commands there are."""

from collections.abc import Sequence
from typing import Any

import typer

from graphrec.cli.backup import backup, models, restore, rollback
from graphrec.cli.command import as_command
from graphrec.cli.evaluate import evaluate
from graphrec.cli.explore import browser, export, report
from graphrec.cli.live_changes import forget, hide, review, unhide
from graphrec.cli.load import demo, load, train
from graphrec.cli.options import Home
from graphrec.cli.recommend import explain, recommend, similar, trending
from graphrec.cli.serve import serve
from graphrec.cli.server import start, status, stop
from graphrec.cli.show import search, show

# The commands under each heading of `graphrec --help`.
PANELS: dict[str, list[Any]] = {
    "Load": [demo, load, train],
    "Ask": [recommend, similar, trending, explain, search, show],
    "Change": [review, hide, unhide, forget],
    "Study": [evaluate, browser, export, report],
    "Keep": [models, rollback, backup, restore],
    "Run": [status, start, stop, serve],
}


def build_app(only: Sequence[str] = ()) -> typer.Typer:
    """The app. If `only` names a command, the others are left out, to start sooner."""
    app = typer.Typer(
        no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich"
    )
    app.callback(epilog="Example: graphrec demo")(graphrec)
    panels = {command: panel for panel, listed in PANELS.items() for command in listed}
    named = [command for command in panels if command.__name__ in only]
    for command in named or panels:
        about, _, example = _unwrapped(command.__doc__ or "").partition("Example: ")
        register = app.command(
            command.__name__,
            help=about,
            epilog=f"Example: {example}",
            rich_help_panel=panels[command],
        )
        register(as_command(command))
    return app


def _unwrapped(docstring: str) -> str:
    """Each paragraph on one line, for Typer to wrap to the terminal's width."""
    paragraphs = docstring.split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def graphrec(context: typer.Context, home: Home = None) -> None:
    """A video-game recommender on Neo4j that explains itself."""
    context.obj = home
