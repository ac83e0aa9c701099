"""status, start and stop."""

from typing import TYPE_CHECKING

from graphrec.cli.output import Format, Output, print_rows, print_table, shown
from graphrec.cli.summaries import held_out_line
from graphrec.cli.terminal import say
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store


def status(store: "Store", output: Format = Output.table) -> None:
    """Say where the store is, what it holds, and what is wrong with it, if anything.

    Example: graphrec status --format json
    """
    now = store.status()
    names = (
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
    if output is not Output.table:
        print_rows(
            now,
            (*names, "problems"),
            [(*(getattr(now, name) for name in names), " ".join(now.problems))],
            output,
        )
        return
    facts = [(name.replace("_", " "), shown(getattr(now, name))) for name in names]
    if now.model is not None:
        changed = f"{counted(now.reviews_since_training, 'review')} and {counted(now.games_since_training, 'game')}"
        facts += [("trained", f"{shown(now.trained)} UTC"), ("changed since", changed)]
        facts += [] if now.sample else [("accuracy", held_out_line(now.held_out))]
    facts += [("data", "the sample: its players are simulated")] if now.sample else []
    print_table(("", ""), [fact for fact in facts if fact[1]])
    for problem in now.problems:
        say(problem, "yellow", stderr=False)


def start(store: "Store") -> None:
    """Start the private server, downloading it the first time. Any command that needs it does the same.

    Example: graphrec start
    """
    started = store.start()
    say(f"Neo4j is {'now' if started else 'already'} running at {store.status().uri}.")


def stop(store: "Store") -> None:
    """Stop the private server. The store stays on disk.

    Example: graphrec stop
    """
    say("Neo4j has stopped." if store.stop() else "Neo4j was not running.")
