"""Deleting: one user, or all that graphrec stored."""

import hashlib

from graphrec.graph.database import Database
from graphrec.statements import statement


def fingerprint(user: str) -> str:
    """What is kept of a forgotten user, to know them again in a later file."""
    return hashlib.sha256(user.encode()).hexdigest()


def delete_nodes(database: Database, label: str) -> None:
    """Delete the nodes of one of graphrec's labels. Hidden games stay."""
    database.run(statement("delete_nodes").replace("LABEL", label))
