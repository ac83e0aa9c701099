"""How slow work reports on itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Is told of slow work, and shows nothing. Subclass it to show something."""

    def note(self, text: str) -> None:
        """Receive one sentence that the user should see."""

    @contextmanager
    def step(
        self, label: str, total: int | None = None
    ) -> Iterator[Callable[[int], None]]:
        """A context around one piece of work, of `total` units if that is known.

        It yields a function, which the work calls with each further amount done.
        """
        yield lambda amount: None


class RecordingProgress(Progress):
    """Keeps each distinct note, and passes everything on."""

    def __init__(self, target: Progress) -> None:
        self._target = target
        self.notes: list[str] = []

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
        self._target.note(text)

    @contextmanager
    def step(
        self, label: str, total: int | None = None
    ) -> Iterator[Callable[[int], None]]:
        with self._target.step(label, total) as advance:
            yield advance


SILENT = Progress()
