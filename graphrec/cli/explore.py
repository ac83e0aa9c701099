"""browser, export and report."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.terminal import say
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store


def browser(
    store: "Store",
    user: Annotated[
        str | None, typer.Argument(help="Whom the guide is about.", metavar="[USER]")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Write the style, guide and favourites for your own Browser.",
        ),
    ] = None,
) -> None:
    """Open Neo4j Browser on the store, with colours, titles and a guide.

    Example: graphrec browser
    """
    login = store.browser(user)
    if save:
        files = store.save_for_browser(save)
        say(
            f"Wrote {counted(len(files), 'file')} to {save}. Drag the .grass and .cypher files onto Browser."
        )
    if not (login.url and login.password_file):
        say(
            f"Open your server's Browser, connect to {login.uri} and log in as you do for graphrec.",
            stderr=False,
        )
        if not save:
            say(
                "`graphrec browser --save FOLDER` writes the style, guide and favourites to import there."
            )
        return
    on_terminal = sys.stdout.isatty()
    password = (
        login.password_file.read_text().strip()
        if on_terminal
        else f"in the file {login.password_file}"
    )
    say(
        f"Address:  {login.url}\nUsername: {login.username}\nPassword: {password}",
        stderr=False,
    )
    if on_terminal and not save and _has_display():
        typer.launch(login.url)


def _has_display() -> bool:
    has_desktop = (
        sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
    )
    return has_desktop or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def export(
    store: "Store",
    file: Annotated[
        Path, typer.Argument(help="NAME.graphml, NAME.kv or NAME.vec.", metavar="FILE")
    ],
    user: Annotated[
        str | None,
        typer.Option("--user", metavar="USER", help="Only the part around a user."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Only the part around a game."),
    ] = None,
) -> None:
    """Write the graph as GraphML for Gephi, or the game vectors for gensim.

    Example: graphrec export portal.graphml --game "Portal 2"
    """
    done = store.export(file, user=user, game=game)
    graph = f"{counted(done.nodes, 'node')} and {counted(done.edges, 'edge')}"
    say(
        f"Wrote {counted(done.vectors, 'vector') if done.vectors else graph} to {done.path}."
    )


def report(
    store: "Store",
    file: Annotated[Path, typer.Argument(help="NAME.html.", metavar="FILE")],
) -> None:
    """Write one page that opens offline: the data, a map of the games, the model, and methods compared.

    Example: graphrec report report.html
    """
    store.report(file)
    say(f"Wrote {file}.")
