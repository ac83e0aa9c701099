"""Which commands there are."""

from collections.abc import Sequence
from typing import Any

import typer

from graphrec.cli import asking, changing, evaluating, exploring, keeping, loading, looking, running, serving
from graphrec.cli.command import as_command
from graphrec.cli.options import Home

PANELS: dict[str, list[Any]] = {
    "Load": [loading.demo, loading.load, loading.train],
    "Ask": [asking.recommend, asking.similar, asking.explain, looking.search, looking.show],
    "Change": [changing.review, changing.hide, changing.unhide, changing.forget],
    "Study": [evaluating.evaluate, exploring.browser, exploring.export, exploring.report],
    "Keep": [keeping.models, keeping.rollback, keeping.backup, keeping.restore],
    "Run": [running.status, running.start, running.stop, serving.serve],
}


def build_app(only: Sequence[str] = ()) -> typer.Typer:
    """The app. If `only` names a command, the others are left out, which saves the time of inspecting them."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="rich")
    app.callback(epilog="Example: graphrec demo")(graphrec)
    commands = [(panel, command) for panel, listed in PANELS.items() for command in listed]
    for panel, command in [entry for entry in commands if entry[1].__name__ in only] or commands:
        about, _, example = (command.__doc__ or "").partition("Example: ")
        app.command(command.__name__, help=about, epilog=f"Example: {example.strip()}", rich_help_panel=panel)(
            as_command(command)
        )
    return app


def graphrec(context: typer.Context, home: Home = None) -> None:
    """A video-game recommender on Neo4j that explains itself."""
    context.obj = home
