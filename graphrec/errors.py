"""What can go wrong. Every message names the cause and, where there is one, the next step."""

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
    """The database is not one that this release may use, or it refused a statement."""


class ServerError(GraphrecError):
    """Neo4j cannot be installed, started or reached."""


class WorseModelError(GraphrecError):
    """A retrained model did clearly worse than popularity, and was not switched on."""


class FileError(GraphrecError):
    """The system refused to read or write a file."""


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(
            f"{error.filename or 'A file'}: {error.strerror or error}."
        ) from error
