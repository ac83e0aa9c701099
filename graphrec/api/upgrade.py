"""Stores and backups of format 1, brought to format 2."""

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
from graphrec.graph.state import create_schema, read_state, update_state
from graphrec.learn.upgrade import upgraded

# The properties that format 2 added. A store may have hand-made ones of these names.
NEW_ON_GAMES = (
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
NEW_ON_LINKS = ("position", "taste_weight")


def upgraded_snapshot(snapshot: Snapshot) -> Snapshot:
    """A snapshot of format 1, in the present format."""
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

    Games and models are written anew from a backup, so an interruption loses nothing.
    """
    database, progress = connection.database, connection.progress
    with job(database), changing_data(database):
        state = read_state(database)
        if state.format == FORMAT:
            return
        progress.note(f"Upgrading the store to format {FORMAT}, which happens once.")
        create_schema(database)
        if state.upgrade_backup is None:
            rename_clashing(database, NEW_ON_GAMES, NEW_ON_LINKS)
        if state.upgrade_backup and Path(state.upgrade_backup).exists():
            snapshot = archive.load(Path(state.upgrade_backup))
        else:
            with progress.step("Backing up"):
                snapshot = upgraded_snapshot(
                    snapshot_despite_invalid_values(connection)
                )
                path = new_backup_path(connection)
                archive.save(snapshot, path)
            update_state(database, upgrade_backup=str(path))
        rewrite_games_and_models(database, snapshot, progress)
        update_state(database, **snapshot.state, format=FORMAT, upgrade_backup=None)
        if snapshot.models:
            progress.note(
                "Lists are at their best once the files are loaded again, "
                "for their tags' order and scores."
            )
