"""How slow work reports on itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Hears about slow work and shows nothing. Subclass it to show something."""

    def note(self, text: str) -> None:
        """Hear one sentence that the user should see."""

    @contextmanager
    def step(
        self, label: str, total: int | None = None
    ) -> Iterator[Callable[[int], None]]:
        """Span one piece of work, which calls the yielded function with each amount done."""
        yield lambda amount: None


SILENT = Progress()
