"""Notes and progress, on stderr."""

import math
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
# A step that is over sooner than this many seconds leaves no line.
SHORTEST_TIMED = 0.05


class _NoteConsole(Console):
    """A console that lets the command go on when nobody reads it any more.

    Otherwise `graphrec load FILE | head -1` would stop in the middle of the load.
    """

    def on_broken_pipe(self) -> None:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), self.file.fileno())


def console(stderr: bool = False, kind: type[Console] = Console) -> Console:
    """A console that prints text as it is. By default, a broken pipe ends the run."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPE_WIDTH
    return kind(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(text: str, style: str | None = None, stderr: bool = True) -> None:
    """Print a note, with any control characters in it spelled out."""
    safe = "\n".join(map(printable, text.split("\n")))
    console(stderr, _NoteConsole).print(safe, style=style, soft_wrap=True)


class TerminalProgress(Progress):
    """Shows a bar for each step on a terminal, and afterwards how long it took."""

    def note(self, text: str) -> None:
        say(text)

    @contextmanager
    def step(
        self, label: str, total: int | None = None
    ) -> Iterator[Callable[[int], None]]:
        from rich import progress

        started = time.monotonic()
        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            "left" if total else "",
            console=console(stderr=True, kind=_NoteConsole),
            transient=True,
            redirect_stdout=False,
            disable=not sys.stderr.isatty(),
            refresh_per_second=4,
            speed_estimate_period=math.inf,
        ) as bar:
            task = bar.add_task(printable(label), total=total)
            bar.advance(task, 0)  # The time left is judged from here.
            yield lambda amount: bar.advance(task, amount)
        seconds = time.monotonic() - started
        if seconds >= SHORTEST_TIMED:
            say(f"{label}: {seconds:.1f} s", "dim")
