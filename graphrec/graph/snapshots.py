"""A whole store, out of a database and into one."""

from dataclasses import replace
from typing import Any

from graphrec.backup.snapshot import TABLES, Snapshot
from graphrec.core.model import Model
from graphrec.core.stored_format import FORMAT
from graphrec.errors import NotReadyError
from graphrec.graph.communities import delete_communities
from graphrec.graph.database import Database
from graphrec.graph.embeddings import read_model, write_model
from graphrec.graph.forgetting import add_forgotten, read_forgotten, without_forgotten
from graphrec.graph.hand_additions import bring_back_properties, set_aside
from graphrec.graph.hiding import (
    apply_hiding,
    read_all_hiding,
    read_hiding,
    write_hiding,
)
from graphrec.graph.models import drop_indexes, remove_models, stored_models
from graphrec.graph.state import PART_OF_SAMPLE, read_state, update_state
from graphrec.graph.tables import (
    read_dataset,
    read_listings,
    read_table,
    write_dataset,
    write_games,
    write_keywords,
)
from graphrec.progress import Progress
from graphrec.system.text import counted

STAMP = ("id", "trained", "review_changes", "game_changes")
STATE = (
    "model",
    "previous",
    "scale",
    "sample",
    "review_changes",
    "game_changes",
    "unfinished",
)


def take_snapshot(database: Database, progress: Progress) -> Snapshot:
    """The caller holds both locks."""
    dataset, state, hiding = (
        read_dataset(database),
        read_state(database),
        read_all_hiding(database),
    )
    tables = {
        "reviews": dataset.reviews,
        "games": dataset.games,
        "keywords": read_table(database, "data/read_keywords", TABLES["keywords"]),
        "hidden": read_listings(database).filter("hidden").select("id"),
        "forgotten": read_forgotten(database),
    }
    models = _readable_models(database, progress)
    kept = {stamp["id"] for stamp, _ in models}
    saved = {name: getattr(state, name) for name in STATE}
    saved |= {name: None for name in ("model", "previous") if saved[name] not in kept}
    return Snapshot(tables, saved, models, hiding, state.format or FORMAT)


def _readable_models(
    database: Database, progress: Progress
) -> list[tuple[dict[str, Any], Model]]:
    """A model can be trained again, so one that edits have ruined does not stand in the way of saving the data."""
    models = []
    for number, stored in stored_models(database).items():
        if stored["trained"] is not None:
            try:
                models.append(
                    (
                        {name: stored[name] for name in STAMP},
                        read_model(database, stored),
                    )
                )
            except (NotReadyError, LookupError, TypeError, ValueError):
                progress.note(
                    f"Model {number} is damaged, and is left out of the backup. `graphrec train` makes another."
                )
    return models


def clear(database: Database, command: str) -> None:
    """Delete users, games, keywords and models. Who is forgotten, what is hidden and what people added all stay."""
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
    """Write a snapshot of this very store over it, in the present format. The caller holds both locks."""
    write_games(database, snapshot.tables["games"], progress)
    bring_back_properties(database)
    apply_hiding(database)
    remove_models(database)
    for stamp, model in snapshot.models:
        write_model(database, model, stamp, progress)


def put_snapshot(database: Database, snapshot: Snapshot, progress: Progress) -> None:
    """Fill a store that was cleared. Whom it has forgotten and what it hides stay so. The caller holds both locks."""
    update_state(
        database, sample=None if snapshot.state["sample"] is None else PART_OF_SAMPLE
    )
    forgotten_since = read_forgotten(database).join(
        snapshot.tables["forgotten"], on=["hash", "at"], how="anti"
    )
    reviews = without_forgotten(snapshot.dataset.reviews, forgotten_since)
    add_forgotten(database, snapshot.tables["forgotten"])
    write_hiding(database, read_hiding(database) | snapshot.hiding)
    write_keywords(database, snapshot.tables["keywords"])
    write_dataset(database, replace(snapshot.dataset, reviews=reviews), progress)
    for stamp, model in snapshot.models:
        drop_indexes(
            database, stamp["id"]
        )  # They outlast a model that was deleted by hand.
        write_model(database, model, stamp, progress)

    left_out = len(snapshot.dataset.reviews) - len(reviews)
    newly_hidden = len(read_listings(database).filter("hidden")) - len(
        snapshot.tables["hidden"]
    )
    state = {name: snapshot.state[name] for name in STATE}
    state["review_changes"] += left_out
    state["game_changes"] += newly_hidden
    update_state(database, **state)
    if left_out:
        progress.note(
            f"Left out {counted(left_out, 'review')} of users who have been forgotten since the backup."
        )
    if newly_hidden:
        progress.note(
            f"Kept hiding {counted(newly_hidden, 'game')} that the backup does not hide."
        )
