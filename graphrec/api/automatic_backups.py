"""The backups that graphrec makes in the home before it deletes or rewrites anything."""

import hashlib
from pathlib import Path

from graphrec.api.connection import Connection
from graphrec.backup import archive
from graphrec.backup.snapshot import Snapshot
from graphrec.errors import StoreError
from graphrec.graph.invalid_values import set_invalid_values_aside
from graphrec.graph.snapshots import take_snapshot
from graphrec.graph.state import State
from graphrec.system.folders import dated_file, delete_older
from graphrec.system.text import counted

BACKUPS_KEPT = 5


def new_backup_path(connection: Connection) -> Path:
    database = connection.database
    # Each server has a folder, so that work on one never pushes out the backups of another.
    owner = (
        "private"
        if connection.server
        else hashlib.sha256(f"{database.uri} {database.name}".encode()).hexdigest()[:12]
    )
    return dated_file(connection.folder("backups", owner), ".graphrec")


def keep_backup(connection: Connection, state: State, spare: Path | None) -> None:
    path = new_backup_path(connection)
    with connection.progress.step("Backing up"):
        archive.save(snapshot_despite_invalid_values(connection), path)
    connection.progress.note(
        f"The store as it was is kept. To return to it: graphrec restore {path}"
    )
    if (
        not state.unfinished
    ):  # Or a run of failed attempts would push out the last whole store.
        delete_older(path, BACKUPS_KEPT, spare)


def snapshot_despite_invalid_values(connection: Connection) -> Snapshot:
    """A store that edits have broken is the one that most needs to be replaced."""
    database, progress = connection.database, connection.progress
    try:
        return take_snapshot(database, progress)
    except StoreError:
        if not (invalid_values := set_invalid_values_aside(database)):
            raise
    progress.note(
        f"The backup cannot hold {counted(invalid_values, 'value')} of the wrong type. Each stays in the graph, in a property "
        "that ends in _by_hand or on a node whose label begins with GraphrecFormer."
    )
    return take_snapshot(database, progress)
