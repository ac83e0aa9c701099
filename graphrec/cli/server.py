"""The commands status, start and stop."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graphrec.cli.output import (
    Format,
    Output,
    print_facts,
    print_rows,
    shown,
)
from graphrec.cli.summaries import held_out_line
from graphrec.cli.terminal import say
from graphrec.results import Status
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store


STATUS_FIELDS = (
    "home",
    "uri",
    "browser",
    "password_file",
    "users",
    "games",
    "reviews",
    "keywords",
    "model",
)


def status(store: "Store", output: Format = Output.table) -> None:
    """Say where the store is, what it holds, and what is wrong with it, if anything.

    Example: graphrec status --format json
    """
    now = store.status()
    if output is Output.table:
        print_facts(_status_facts(now))
        for problem in now.problems:
            say(problem, "yellow", stderr=False)
    else:
        row = [*(getattr(now, name) for name in STATUS_FIELDS), " ".join(now.problems)]
        print_rows(now, (*STATUS_FIELDS, "problems"), [row], output)


def _status_facts(now: Status) -> Iterator[tuple[str, str]]:
    for name in STATUS_FIELDS:
        yield name.replace("_", " "), shown(getattr(now, name))
    if now.model is not None:
        reviews = counted(now.reviews_since_training, "review")
        games = counted(now.games_since_training, "game")
        yield "trained", f"{shown(now.trained)} UTC"
        yield "changed since", f"{reviews} and {games}"
        if not now.sample:
            yield "accuracy", held_out_line(now.held_out)
    if now.sample:
        yield "data", "the sample: its players are simulated"


def start(store: "Store") -> None:
    """Start the private server, downloading it the first time.

    Any command that needs the server does the same.

    Example: graphrec start
    """
    started = store.start()
    say(f"Neo4j is {'now' if started else 'already'} running at {store.status().uri}.")


def stop(store: "Store") -> None:
    """Stop the private server. The store stays on disk.

    Example: graphrec stop
    """
    say("Neo4j has stopped." if store.stop() else "Neo4j was not running.")
