"""What can go wrong. Each message names the cause and, if it can, the next step."""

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
