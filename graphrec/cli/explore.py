"""The commands browser, export and report."""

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
            f"Wrote {counted(len(files), 'file')} to {save}. "
            "Drag graphrec.grass onto Browser, and then graphrec.zip."
        )
    if not (login.url and login.password_file):
        say(
            f"Open your server's Browser, connect to {login.uri} "
            "and log in as you do for graphrec.",
            stderr=False,
        )
        if not save:
            say(
                "`graphrec browser --save FOLDER` writes the style, guide and "
                "favourites to import there."
            )
        return
    on_terminal = sys.stdout.isatty()
    if on_terminal:
        password = login.password_file.read_text().strip()
    else:  # The output may end up in a log.
        password = f"in the file {login.password_file}"
    say(
        f"Address:  {login.url}\nUsername: {login.username}\nPassword: {password}",
        stderr=False,
    )
    if on_terminal and not save and _has_display():
        typer.launch(login.url)


def _has_display() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ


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
    if done.vectors:
        written = counted(done.vectors, "vector")
    else:
        written = f"{counted(done.nodes, 'node')} and {counted(done.edges, 'edge')}"
    say(f"Wrote {written} to {done.path}.")


def report(
    store: "Store",
    file: Annotated[Path, typer.Argument(help="NAME.html.", metavar="FILE")],
    tune: Annotated[
        bool, typer.Option("--tune", help="Tune the methods first, which is slow.")
    ] = False,
) -> None:
    """Write one HTML page that opens offline.

    It shows the data, a map of the games, the model, and the methods compared.

    Example: graphrec report report.html
    """
    store.report(file, tune=tune)
    say(f"Wrote {file}.")
