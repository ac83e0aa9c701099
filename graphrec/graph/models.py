"""Which models a store has, and removing those that it no longer needs."""

from datetime import UTC, datetime
from typing import Any

from neo4j.time import DateTime

from graphrec.graph.database import Database
from graphrec.results import HeldOut, ModelInfo

# An embedding's key is its model's id times this, plus its game's row. One number is
# faster to look up than two.
KEYS_PER_MODEL = 10**8
# A model cannot be used unless each of these properties is a whole number.
REQUIRED_COUNTS = ("games", "reviews", "review_changes", "game_changes")

# The properties of a Model node.
StoredModel = dict[str, Any]


def first_key_of(model: int) -> int:
    return model * KEYS_PER_MODEL


def label_of(model: int) -> str:
    """The label that only this model's embeddings have, for its vector indexes."""
    return f"GraphrecModel{model:d}"


def indexes_of(model: int) -> dict[str, str]:
    """Its vector indexes by property: one for games, and one for all other products."""
    name = f"graphrec_model_{model:d}"
    return {"target": name, "extra_target": f"{name}_extras"}


def drop_indexes(database: Database, model: int) -> None:
    for index in indexes_of(model).values():
        database.write("model/drop_index", index=index)


def is_whole(stored: StoredModel) -> bool:
    """Whether a model was written to the end, and has not been damaged by hand."""
    trained = stored.get("trained")
    is_dated = isinstance(trained, DateTime) and trained.tzinfo is not None
    return is_dated and all(type(stored.get(name)) is int for name in REQUIRED_COUNTS)


def stored_models(database: Database) -> dict[int, StoredModel]:
    """The whole models by id, the newest first. `trained` is in milliseconds."""
    return {
        stored["id"]: stored | {"trained": _milliseconds(stored["trained"])}
        for stored in _model_nodes(database)
        if is_whole(stored)
    }


def _model_nodes(database: Database) -> list[StoredModel]:
    return [row["model"] for row in database.read("model/read_models")]


def _milliseconds(time: DateTime) -> int:
    return round(time.to_native().timestamp() * 1000)


def describe(stored: StoredModel, active: int | None) -> ModelInfo:
    return ModelInfo(
        id=stored["id"],
        trained=datetime.fromtimestamp(stored["trained"] / 1000, UTC),
        games=stored["games"],
        reviews=stored["reviews"],
        held_out=held_out(stored),
        active=stored["id"] == active,
    )


def held_out(stored: StoredModel) -> HeldOut | None:
    if "tested" not in stored:
        return None
    return HeldOut(stored["tested"], stored["recall"], stored["popular_recall"])


def model_ids(database: Database) -> set[int]:
    """The id of every model, whole or not, that has a node or any embeddings."""
    with_node = {stored["id"] for stored in _model_nodes(database)}
    with_embeddings = {row["model"] for row in database.read("model/read_model_labels")}
    return with_node | with_embeddings


def remove_models(database: Database, *keep: int | None) -> None:
    """Remove all models but `keep`."""
    for model in model_ids(database) - set(keep):
        database.write("model/mark_model", model=model, trained=None)
        drop_indexes(database, model)
        database.run_on(label_of(model), "data/delete_nodes")
        # Its own node goes last, so that an interrupted removal is found again.
        database.write("model/delete_model", model=model)
