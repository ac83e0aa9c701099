"""What can go wrong. Each message names the cause and, if it can, the next step."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class GraphrecError(Exception):
    """The root of every error that graphrec raises."""


class InputError(GraphrecError):
    """A file or an argument cannot be used as it is."""


class NotFoundError(GraphrecError):
    """The store has no such user, game or keyword."""


class NotReadyError(GraphrecError):
    """The store is empty, or has no model yet."""


class BusyError(GraphrecError):
    """Another writer holds the store."""


class StoreError(GraphrecError):
    """The database is not one that this release may use, or refused a statement."""


class ServerError(GraphrecError):
    """Neo4j cannot be installed, started or reached."""


class WorseModelError(GraphrecError):
    """A retrained model did clearly worse than popularity, so it is not in use."""


class FileError(GraphrecError):
    """The system refused to read or write a file."""


class UnexpectedError(GraphrecError):
    """Anything else: a fault in graphrec, or in a function that it was handed."""


@contextmanager
def only_graphrec_errors() -> Iterator[None]:
    """Around all that the public API does. The original error is kept as the cause."""
    try:
        with file_errors():
            yield
    except (GraphrecError, BrokenPipeError, MemoryError):
        raise
    except Exception as error:
        raise UnexpectedError(f"Unexpected {cause_and_place(error)}") from error


def cause_and_place(error: Exception) -> str:
    """Such as "KeyError: 'a' (mine.py, line 3)", for where no traceback is shown."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})"


@contextmanager
def file_errors() -> Iterator[None]:
    """Turn the system's errors into FileError."""
    try:
        yield
    except BrokenPipeError:
        # The reader stopped early, as `head` does, which is no fault of a file.
        raise
    except OSError as error:
        name = error.filename or "A file"
        raise FileError(f"{name}: {error.strerror or error}.") from error
