"""A whole store in memory."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import polars as pl

from graphrec.core.dataset import FORGOTTEN, GAMES, REVIEWS, Dataset
from graphrec.core.hiding import Hiding
from graphrec.core.model import Model
from graphrec.core.stored_format import FORMAT

TABLES = {
    "reviews": REVIEWS,
    "games": GAMES,
    "keywords": pl.Schema(dict.fromkeys(("key", "name", "kind"), pl.String())),
    "hidden": pl.Schema({"id": pl.String()}),
    "forgotten": FORGOTTEN,
}


class Stamp(TypedDict):
    """What a store knows of a model beyond what was learned."""

    id: int
    # In milliseconds since 1970.
    trained: int
    # The store's running totals of changes when training began.
    review_changes: int
    game_changes: int


class SavedModel(NamedTuple):
    stamp: Stamp
    model: Model


@dataclass(frozen=True)
class Snapshot:
    # One for each of TABLES.
    tables: dict[str, pl.DataFrame]
    # Properties of the store's own node, such as which model is active.
    state: dict[str, Any]
    models: list[SavedModel]
    hiding: Hiding
    # A snapshot of an earlier format lacks what later ones added, until it is upgraded.
    format: int = FORMAT

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.tables["reviews"], self.tables["games"])
