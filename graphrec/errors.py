"""What can go wrong. Every message names the cause and, where there is one, the next step."""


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
