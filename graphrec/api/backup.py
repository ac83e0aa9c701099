"""Backing up, restoring and clearing a store."""

from pathlib import Path

from graphrec.api.automatic_backups import keep_backup
from graphrec.api.bulk_import import importer_for
from graphrec.api.communities import follow_model
from graphrec.api.connection import Connection
from graphrec.api.locks import changing_data, job
from graphrec.api.sample import is_untouched_sample, leave_sample
from graphrec.api.skipped_rows import purge_skipped
from graphrec.api.upgrade import upgraded_snapshot
from graphrec.backup import archive
from graphrec.errors import InputError
from graphrec.graph.forgetting import read_forgotten
from graphrec.graph.ranking import warm_up
from graphrec.graph.snapshots import clear, put_snapshot, take_snapshot
from graphrec.graph.state import PART_OF_SAMPLE, create_schema, read_state, update_state


def back_up(connection: Connection, path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    if path.exists() and not archive.is_backup(path):
        raise InputError(
            f"{path} exists and is not a graphrec backup, so it is left alone. "
            "Name another file."
        )
    database = connection.database
    read_state(database).need_games()
    with connection.progress.step("Backing up"):
        with job(database), changing_data(database):
            snapshot = take_snapshot(database, connection.progress)
        archive.save(snapshot, path)


def restore(connection: Connection, path: Path) -> None:
    snapshot = upgraded_snapshot(archive.load(path))
    database = connection.database
    with job(database), changing_data(database):
        create_schema(database)
        clear_store(
            connection,
            f"restore of {path}",
            untouched_sample=is_untouched_sample(database, read_state(database)),
            for_sample=snapshot.state["sample"] is not None,
            spare=path,
        )
        put_snapshot(database, snapshot, connection.progress, importer_for(connection))
        purge_skipped(connection, read_forgotten(database)["hash"])
        follow_model(database, connection.progress)
    warm_up(database)


def clear_store(
    connection: Connection,
    command: str,
    *,
    untouched_sample: bool,
    for_sample: bool = False,
    spare: Path | None = None,
) -> None:
    """Back up the store and clear it for `command`. The caller holds both locks.

    An `untouched_sample` needs no backup. `for_sample` says that the sample comes next.
    `spare` is a backup that must not be deleted to make room for the new one.
    """
    database, progress = connection.database, connection.progress
    state = read_state(database)
    if untouched_sample:
        update_state(database, sample=PART_OF_SAMPLE)
    elif not state.is_empty:
        keep_backup(connection, state, spare)
    with progress.step("Clearing the store"):
        if state.sample is not None and not for_sample:
            leave_sample(database)
        clear(database, command)
    if read_state(database).set_aside:
        progress.note(
            "What was added by hand stays in the graph. A user or a game that has any "
            "of it is labelled GraphrecFormerUser or GraphrecFormerGame for as long as "
            "the data lacks its id."
        )
