"""Which models a store has, and removing those that it no longer needs."""

from datetime import UTC, datetime
from typing import Any

from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.results import HeldOut, ModelInfo


def label_of(model: int) -> str:
    return f"GraphrecModel{model:d}"


def index_of(model: int) -> str:
    return f"graphrec_model_{model:d}"


def indexes_of(model: int) -> dict[str, str]:
    """Its vector indexes by property: one for games, and one for add-ons, hardware and the rest."""
    return {"target": index_of(model), "extra_target": f"{index_of(model)}_extras"}


def drop_indexes(database: Database, model: int) -> None:
    for index in indexes_of(model).values():
        database.write("model/drop_index", index=index)


def stored_models(database: Database) -> dict[int, dict[str, Any]]:
    """The properties of each Model node by id, the newest first. `trained` is None on one that is half written."""
    return {
        record["model"]["id"]: record["model"]
        for record in database.read("model/read_models")
    }


def describe(stored: dict[str, Any], active: int | None) -> ModelInfo:
    trained = datetime.fromtimestamp(stored["trained"] / 1000, UTC)
    return ModelInfo(
        stored["id"],
        trained,
        stored["games"],
        stored["reviews"],
        held_out(stored),
        stored["id"] == active,
    )


def list_models(database: Database) -> list[ModelInfo]:
    """The whole models, the newest first."""
    active = read_state(database).model
    models = stored_models(database).values()
    return [describe(model, active) for model in models if model["trained"] is not None]


def held_out(stored: dict[str, Any]) -> HeldOut | None:
    return (
        HeldOut(stored["tested"], stored["recall"], stored["popular_recall"])
        if "tested" in stored
        else None
    )


def model_ids(database: Database) -> set[int]:
    """Of every model that anything is left of."""
    return {
        *stored_models(database),
        *(row["model"] for row in database.read("model/read_model_labels")),
    }


def remove_models(database: Database, *keep: int | None) -> None:
    """Remove all models but `keep`. Each one's node goes last, so that an interrupted removal is found again."""
    for model in model_ids(database) - set(keep):
        database.write("model/mark_model", model=model, trained=None)
        drop_indexes(database, model)
        database.run_on(label_of(model), "data/delete_nodes")
        database.write("model/delete_model", model=model)
