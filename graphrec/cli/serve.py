"""The command serve."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.terminal import say
from graphrec.errors import NotReadyError, ServerError
from graphrec.progress import SILENT

if TYPE_CHECKING:
    from graphrec import Store


def serve(
    store: "Store",
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="Where to listen. Any but loopback needs GRAPHREC_TOKEN.",
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port. 0 takes any that is free.")
    ] = 8000,
    images: Annotated[
        bool,
        typer.Option(
            "--images", help="Show covers, which visitors fetch from other hosts."
        ),
    ] = False,
    access_log: Annotated[
        bool,
        typer.Option("--access-log", help="Print each request, user ids included."),
    ] = False,
) -> None:
    """Answer over HTTP, with a page at / and the API's docs at /docs.

    Writing needs GRAPHREC_WRITE_TOKEN.

    Example: graphrec serve --port 8080
    """
    from graphrec.web.app import build_app
    from graphrec.web.listening import build_server, listen, url
    from graphrec.web.tokens import Tokens

    tokens = Tokens.from_environment()
    with listen(host, port, tokens) as listener, suppress(KeyboardInterrupt):
        _warm_up(store)
        server = build_server(build_app(store, tokens, images), access_log)
        address = url(listener)
        say(f"Serving at {address} until Ctrl-C. The API's docs are at {address}/docs")
        reading = "needs a token" if tokens.read else "is open"
        writing = "needs its token" if tokens.write else "is off"
        say(f"Reading {reading}. Writing {writing}.", "dim")
        server.run([listener])


def _warm_up(store: "Store") -> None:
    """Start the private server and have the page's queries planned in advance."""
    try:
        first_list = store.recommend()
        store.summaries([entry.game for entry in first_list.games])
        store.keyword_groups()
    except (NotReadyError, ServerError) as error:
        say(f"{error}\nUntil then, lists get status 503.", "yellow")
    # From here on, notes would be about visitors' requests.
    store.report_to(SILENT)
