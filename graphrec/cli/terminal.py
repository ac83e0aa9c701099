"""Notes and progress, on stderr."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console

from graphrec.progress import Progress
from graphrec.system.text import printable

# A pipe has no width, and lines that are not wrapped can be searched.
PIPE_WIDTH = 400


class _Commentary(Console):
    """For what is said along the way. The work goes on when nobody reads it, as in `graphrec load FILE | head -1`."""

    def on_broken_pipe(self) -> None:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self.file.fileno())


def console(stderr: bool = False, kind: type[Console] = Console) -> Console:
    """A console that takes no text for markup. A plain one ends the command when its reader has gone."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPE_WIDTH
    return kind(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(text: str, style: str | None = None, stderr: bool = True) -> None:
    console(stderr, _Commentary).print(
        "\n".join(map(printable, text.split("\n"))), style=style, soft_wrap=True
    )


class TerminalProgress(Progress):
    """A bar for each step on a terminal, and a line for each slow one wherever stderr goes."""

    def note(self, text: str) -> None:
        say(text)

    @contextmanager
    def step(
        self, label: str, total: int | None = None
    ) -> Iterator[Callable[[int], None]]:
        from rich import progress

        started = time.monotonic()
        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
        )
        clocks = progress.TaskProgressColumn(), progress.TimeElapsedColumn()
        quiet = not sys.stderr.isatty()
        options = {
            "transient": True,
            "redirect_stdout": False,
            "disable": quiet,
            "refresh_per_second": 4,
        }
        screen = console(stderr=True, kind=_Commentary)
        with progress.Progress(*columns, *clocks, console=screen, **options) as bar:  # type: ignore[arg-type]
            task = bar.add_task(printable(label), total=total)
            yield lambda amount: bar.advance(task, amount)
        if (seconds := time.monotonic() - started) >= 0.05:
            say(f"{label}: {seconds:.1f} s", "dim")
