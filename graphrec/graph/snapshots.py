"""Taking a snapshot of a store, clearing a store, and putting a snapshot into one.

Whoever calls these functions must hold both locks.
"""

from dataclasses import replace

from graphrec.backup.snapshot import TABLES, SavedModel, Snapshot, Stamp
from graphrec.core.stored_format import FORMAT
from graphrec.errors import NotReadyError
from graphrec.graph.communities import delete_communities
from graphrec.graph.database import Database
from graphrec.graph.forgetting import add_forgotten, read_forgotten, without_forgotten
from graphrec.graph.hand_additions import bring_back_properties, set_aside
from graphrec.graph.hiding import (
    apply_hiding,
    read_all_hiding,
    read_hiding,
    write_hiding,
)
from graphrec.graph.model_reader import read_model
from graphrec.graph.model_writer import write_model
from graphrec.graph.models import drop_indexes, remove_models, stored_models
from graphrec.graph.review_reader import read_dataset
from graphrec.graph.review_writer import Importer
from graphrec.graph.state import PART_OF_SAMPLE, read_state, update_state
from graphrec.graph.table_reader import read_listings, read_table
from graphrec.graph.table_writer import write_dataset, write_games, write_keywords
from graphrec.progress import Progress
from graphrec.system.text import counted

# The fields of State that a snapshot holds.
SAVED_STATE = (
    "model",
    "previous",
    "scale",
    "sample",
    "review_changes",
    "game_changes",
    "unfinished",
)


def take_snapshot(database: Database, progress: Progress) -> Snapshot:
    dataset = read_dataset(database, progress)
    state = read_state(database)
    hiding = read_all_hiding(database)
    tables = {
        "reviews": dataset.reviews,
        "games": dataset.games,
        "keywords": read_table(database, "data/read_keywords", TABLES["keywords"]),
        "hidden": read_listings(database).filter("hidden").select("id"),
        "forgotten": read_forgotten(database),
    }
    models = _readable_models(database, progress)
    saved_ids = {each.stamp["id"] for each in models}
    saved = {name: getattr(state, name) for name in SAVED_STATE}
    for name in "model", "previous":
        if saved[name] not in saved_ids:
            saved[name] = None
    return Snapshot(tables, saved, models, hiding, state.format or FORMAT)


def _readable_models(database: Database, progress: Progress) -> list[SavedModel]:
    """The models, but for any that hand edits have ruined.

    A model can be trained again, so it must not stand in the way of saving the data.
    """
    models = []
    for number, stored in stored_models(database).items():
        stamp = Stamp(
            id=number,
            trained=stored["trained"],
            review_changes=stored["review_changes"],
            game_changes=stored["game_changes"],
        )
        try:
            models.append(SavedModel(stamp, read_model(database, number)))
        except (NotReadyError, LookupError, TypeError, ValueError):
            progress.note(
                f"Model {number} is damaged, and is left out of the backup. "
                "`graphrec train` makes another."
            )
    return models


def clear(database: Database, command: str) -> None:
    """Delete users, games, keywords and models, and mark `command` as unfinished.

    Who is forgotten, what is hidden and what was added by hand all stay.
    """
    update_state(
        database,
        model=None,
        previous=None,
        scale=None,
        training=None,
        unfinished=command,
        clearing=True,
    )
    write_hiding(database, read_all_hiding(database))
    remove_models(database)
    delete_communities(database)
    set_aside(database)
    for label in "User", "Game":
        database.run_on(label, "data/delete_nodes")
    database.write("data/delete_idle_keywords")
    update_state(database, clearing=None, sample=None)


def rewrite_games_and_models(
    database: Database, snapshot: Snapshot, progress: Progress
) -> None:
    """Write a store's games and models over it, from its own upgraded snapshot."""
    write_games(database, snapshot.tables["games"], progress)
    bring_back_properties(database)
    apply_hiding(database)
    remove_models(database)
    for stamp, model in snapshot.models:
        write_model(database, model, stamp, progress)


def put_snapshot(
    database: Database,
    snapshot: Snapshot,
    progress: Progress,
    importer: Importer | None,
) -> None:
    """Fill a store that was cleared. What it has forgotten or hides stays so."""
    is_sample = snapshot.state["sample"] is not None
    update_state(database, sample=PART_OF_SAMPLE if is_sample else None)
    tables = snapshot.tables
    forgotten = read_forgotten(database)
    forgotten_since = forgotten.join(tables["forgotten"], on=["hash", "at"], how="anti")
    reviews = without_forgotten(tables["reviews"], forgotten_since)
    add_forgotten(database, tables["forgotten"])
    write_hiding(database, read_hiding(database) | snapshot.hiding)
    write_keywords(database, tables["keywords"])
    dataset = replace(snapshot.dataset, reviews=reviews)
    write_dataset(database, dataset, progress, importer)
    for stamp, model in snapshot.models:
        # Indexes outlast a model that was deleted by hand.
        drop_indexes(database, stamp["id"])
        write_model(database, model, stamp, progress)

    left_out = len(tables["reviews"]) - len(reviews)
    newly_hidden = len(read_listings(database).filter("hidden")) - len(tables["hidden"])
    state = {name: snapshot.state[name] for name in SAVED_STATE}
    state["review_changes"] += left_out
    state["game_changes"] += newly_hidden
    update_state(database, **state)
    if left_out:
        progress.note(
            f"Left out {counted(left_out, 'review')} of users who have been forgotten "
            "since the backup."
        )
    if newly_hidden:
        games = counted(newly_hidden, "game")
        progress.note(f"Kept hiding {games} that the backup does not hide.")
