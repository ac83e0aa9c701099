"""The private Neo4j: install, start, stop."""

from graphrec.server.private import PrivateServer
from graphrec.server.processes import Ports

__all__ = ["Ports", "PrivateServer"]
