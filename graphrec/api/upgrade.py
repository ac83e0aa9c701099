"""Stores and backups of earlier formats, brought to the present one."""

from dataclasses import replace
from pathlib import Path

from graphrec.api.automatic_backups import (
    new_backup_path,
    snapshot_despite_invalid_values,
)
from graphrec.api.connection import Connection
from graphrec.api.locks import changing_data, job
from graphrec.backup import archive
from graphrec.backup.snapshot import SavedModel, Snapshot
from graphrec.core.dataset import in_alphabetical_order
from graphrec.core.stored_format import FORMAT
from graphrec.graph.hand_additions import rename_clashing
from graphrec.graph.snapshots import rewrite_games_and_models
from graphrec.graph.state import State, create_schema, read_state, update_state
from graphrec.graph.table_writer import write_platforms
from graphrec.graph.trends import index_dates

# The properties that format 2 added. A store may have hand-made ones of these names.
ON_GAMES_SINCE_2 = (
    "add_on_of",
    "stated_kind",
    "positive_ratings",
    "negative_ratings",
    "rating_count",
    "average_rating",
    "sentiment",
    "product_kind",
    "series_key",
    "series_year",
    "base_work",
    "catalogue_quality",
)
ON_LINKS_SINCE_2 = ("position", "taste_weight")
ON_GAMES_SINCE_3 = ("stock", "sold_out", "platform_keys")


def upgraded_snapshot(snapshot: Snapshot) -> Snapshot:
    """A snapshot of any format, in the present one."""
    if snapshot.format > 1:
        # It lacks at most the column of stock, which is read as empty.
        return replace(snapshot, format=FORMAT)

    # Imported only here, as it brings in the libraries of training.
    from graphrec.learn.upgrade import upgraded

    # Format 1 did not keep the order of keywords. Alphabetical order is how a catalogue
    # shows that its keywords are unranked, so all of them get the same weight.
    games = in_alphabetical_order(snapshot.tables["games"])
    snapshot = replace(snapshot, tables=snapshot.tables | {"games": games})
    models = [
        SavedModel(stamp, upgraded(model, snapshot.dataset))
        for stamp, model in snapshot.models
    ]
    return replace(snapshot, models=models, format=FORMAT)


def upgrade_store(connection: Connection) -> None:
    """Upgrade a store in place. Its users and reviews are not touched.

    The new number is written last, so the next command finishes an interrupted upgrade.
    """
    database, progress = connection.database, connection.progress
    with job(database), changing_data(database):
        state = read_state(database)
        if state.format == FORMAT:
            return
        progress.note(f"Upgrading the store to format {FORMAT}, which happens once.")
        create_schema(database)
        if not state.upgrading:
            rename_clashing(database, ON_GAMES_SINCE_3, ())
            update_state(database, upgrading=True)
        if state.format == 1:
            _rewrite_format_1(connection, state)
        else:
            write_platforms(database)
        index_dates(database)
        update_state(database, format=FORMAT, upgrading=None, upgrade_backup=None)


def _rewrite_format_1(connection: Connection, state: State) -> None:
    """Write games and models anew from a backup, so an interruption loses nothing."""
    database, progress = connection.database, connection.progress
    if state.upgrade_backup is None:
        rename_clashing(database, ON_GAMES_SINCE_2, ON_LINKS_SINCE_2)
    if state.upgrade_backup and Path(state.upgrade_backup).exists():
        snapshot = archive.load(Path(state.upgrade_backup))
    else:
        with progress.step("Backing up"):
            snapshot = upgraded_snapshot(snapshot_despite_invalid_values(connection))
            path = new_backup_path(connection)
            archive.save(snapshot, path)
        update_state(database, upgrade_backup=str(path))
    rewrite_games_and_models(database, snapshot, progress)
    update_state(database, **snapshot.state)
    if snapshot.models:
        progress.note(
            "Lists are at their best once the files are loaded again, "
            "for their tags' order and scores."
        )
