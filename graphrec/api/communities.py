"""Communities are made when they are first needed, and from then on follow the active model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphrec.api.jobs import job
from graphrec.graph.communities import read_standing, write_communities
from graphrec.graph.database import Database
from graphrec.graph.models import stored_models
from graphrec.graph.state import read_state
from graphrec.progress import Progress

if TYPE_CHECKING:
    import polars as pl

    from graphrec.model import Model

BATCH = 2000


def need_communities(database: Database, progress: Progress) -> None:
    """Make the active model's communities, unless they are there. Only making them takes the job."""
    if read_state(database).need_model() != read_standing(database).made:
        with job(database):
            if (active := read_state(database).need_model()) != read_standing(database).made:
                _make(database, active, progress)


def follow_model(
    database: Database, progress: Progress, model: Model | None = None, games: pl.DataFrame | None = None
) -> None:
    """After a switch of models, remake the communities if anyone has asked for them. The caller holds the job.

    A caller that has the active `model` and the `games` at hand saves most of the time by passing them.
    """
    made, active = read_standing(database)
    if made is not None and active is not None and made != active:
        _make(database, active, progress, model, games)


def _make(
    database: Database, active: int, progress: Progress, model: Model | None = None, games: pl.DataFrame | None = None
) -> None:
    import polars as pl

    from graphrec.graph.data import read_games
    from graphrec.graph.embeddings import read_model
    from graphrec.learn.communities import find_communities

    with progress.step("Finding communities"):
        model = model or read_model(database, stored_models(database)[active])
        found = find_communities(model, read_games(database) if games is None else games)
    with progress.step("Writing communities"):
        links = pl.DataFrame({"game": model.games, "community": found.of_game})
        links = links.join(found.similar.group_by("game").agg(similar="other"), on="game", how="left")
        batches = links.with_columns(pl.col("similar").fill_null([])).iter_slices(BATCH)
        write_communities(database, active, found.communities, (batch.to_dicts() for batch in batches))
