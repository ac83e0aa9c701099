"""The backups that graphrec makes by itself before it deletes or rewrites anything."""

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
from graphrec.system.text import counted, quoted

BACKUPS_KEPT = 5


def new_backup_path(connection: Connection) -> Path:
    # Each server has a folder, so that work on one never pushes out another's backups.
    if connection.server:
        folder = "private"
    else:
        address = f"{connection.database.uri} {connection.database.name}"
        folder = hashlib.sha256(address.encode()).hexdigest()[:12]
    return dated_file(connection.folder("backups", folder), ".graphrec")


def keep_backup(connection: Connection, state: State, spare: Path | None) -> None:
    """Back up the store, and delete the oldest backups, but never `spare`."""
    path = new_backup_path(connection)
    with connection.progress.step("Backing up"):
        archive.save(snapshot_despite_invalid_values(connection), path)
    connection.progress.note(
        f"The store as it was is kept. To return to it: graphrec restore {quoted(path)}"
    )
    # A run of failed loads must not push out the last backup of a whole store.
    if not state.unfinished:
        delete_older(path, BACKUPS_KEPT, spare)


def snapshot_despite_invalid_values(connection: Connection) -> Snapshot:
    """A snapshot, taken after moving aside any invalid values that prevent one.

    Otherwise a store that hand edits have broken could never be replaced.
    """
    database, progress = connection.database, connection.progress
    try:
        return take_snapshot(database, progress)
    except StoreError:
        moved = set_invalid_values_aside(database)
        if not moved:
            raise
    progress.note(
        f"The backup cannot hold {counted(moved, 'value')} of the wrong type. Each "
        "stays in the graph, in a property that ends in _by_hand or on a node whose "
        "label begins with GraphrecFormer."
    )
    return take_snapshot(database, progress)
