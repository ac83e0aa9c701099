"""A whole store in memory."""

from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Snapshot:
    """`tables` follow TABLES, `state` holds the store's own properties, and each model comes with its stamp."""

    tables: dict[str, pl.DataFrame]
    state: dict[str, Any]
    models: list[tuple[dict[str, Any], Model]]
    hiding: Hiding
    # One of an earlier format lacks what later ones added, until it is upgraded.
    format: int = FORMAT

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.tables["reviews"], self.tables["games"])
