"""The private Neo4j: install, start, stop."""

from graphrec.server.private import Ports, PrivateServer

__all__ = ["Ports", "PrivateServer"]
