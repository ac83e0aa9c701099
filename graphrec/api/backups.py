"""Backups that are asked for, and those made before anything is deleted."""

import hashlib
from pathlib import Path

from graphrec import backup
from graphrec.api.communities import follow_model
from graphrec.api.connection import Connection
from graphrec.api.jobs import changing_data, job
from graphrec.errors import InputError
from graphrec.folders import dated_file, delete_older
from graphrec.graph.ranking import warm_up
from graphrec.graph.snapshots import clear, put_snapshot, take_snapshot
from graphrec.graph.state import State, read_state

BACKUPS_KEPT = 5


def back_up(connection: Connection, path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    if path.exists() and not backup.is_backup(path):
        raise InputError(f"{path} exists and is not a graphrec backup, so it is left alone. Name another file.")
    database = connection.database
    read_state(database).need_games()
    with connection.progress.step("Backing up"):
        with job(database), changing_data(database):
            snapshot = take_snapshot(database)
        backup.save(snapshot, path)


def restore(connection: Connection, path: Path) -> None:
    snapshot = backup.load(path)
    database = connection.database
    with job(database), changing_data(database):
        keep_backup(connection, read_state(database), spare=path)
        with connection.progress.step("Clearing the store"):
            clear(database, f"restore of {path}", everything=True)
        put_snapshot(database, snapshot, connection.progress)
        follow_model(database, connection.progress)
    warm_up(database)


def keep_backup(connection: Connection, state: State, spare: Path | None = None) -> None:
    """Back up a store that is about to be cleared. The caller holds both locks."""
    if state.is_empty or state.is_untouched_sample:
        return
    database = connection.database
    # Each server has a folder, so that work on one never pushes out the backups of another.
    owner = (
        "private" if connection.server else hashlib.sha256(f"{database.uri} {database.name}".encode()).hexdigest()[:12]
    )
    path = dated_file(connection.folder("backups", owner), ".graphrec")
    with connection.progress.step("Backing up"):
        backup.save(take_snapshot(database), path)
    connection.progress.note(f"The store as it was is kept. To return to it: graphrec restore {path}")
    if not state.unfinished:  # Or a run of failed attempts would push out the last whole store.
        delete_older(path, BACKUPS_KEPT, spare)
