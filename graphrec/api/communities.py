"""Communities are made when they are first needed, and from then on follow the active model."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from graphrec.api.connection import Connection
from graphrec.api.locks import job
from graphrec.core.titles.plain_titles import words
from graphrec.errors import NotFoundError
from graphrec.graph.communities import (
    read_communities,
    read_members,
    read_standing,
    write_communities,
)
from graphrec.graph.database import Database
from graphrec.graph.models import stored_models
from graphrec.graph.state import read_state
from graphrec.progress import Progress
from graphrec.results import Community, CommunityView

if TYPE_CHECKING:
    import polars as pl

    from graphrec.core.model import Model

BATCH = 2000


def list_communities(connection: Connection) -> list[Community]:
    need_communities(connection.database, connection.progress)
    return read_communities(connection.database)


def show_community(connection: Connection, name: str, top: int) -> CommunityView:
    first, *others = _meant(list_communities(connection), name)
    if others:
        connection.progress.note(
            f'"{name}": took community {first.id}, of {len(others) + 1} that fit.'
        )
    best = read_members(connection.database, first.id, top)
    return CommunityView(**asdict(first), best=best)


def _meant(communities: list[Community], text: str) -> list[Community]:
    """Those that fit in the most exact way that any does."""
    typed = set(words(text).split())

    def holds(*terms: str) -> bool:
        return bool(typed) and typed <= set(words(" ".join(terms)).split())

    found = (
        [each for each in communities if str(each.id) == text.strip()]
        or [each for each in communities if each.name.casefold() == text.casefold()]
        or [each for each in communities if holds(each.name)]
        or [each for each in communities if holds(*each.keywords, *each.words)]
    )
    if not found:
        raise NotFoundError(
            f'No community has the id or name "{text}". `graphrec show communities` lists them.'
        )
    return found


def need_communities(database: Database, progress: Progress) -> None:
    """Make the active model's communities, unless they are there. Only making them takes the job."""
    if read_state(database).need_model() != read_standing(database).made:
        with job(database):
            if (active := read_state(database).need_model()) != read_standing(
                database
            ).made:
                _make(database, active, progress)


def follow_model(
    database: Database,
    progress: Progress,
    model: Model | None = None,
    games: pl.DataFrame | None = None,
) -> None:
    """After a switch of models, remake the communities if anyone has asked for them. The caller holds the job.

    A caller that has the active `model` and the `games` at hand saves most of the time by passing them.
    """
    made, active = read_standing(database)
    if made is not None and active is not None and made != active:
        _make(database, active, progress, model, games)


def _make(
    database: Database,
    active: int,
    progress: Progress,
    model: Model | None = None,
    games: pl.DataFrame | None = None,
) -> None:
    import polars as pl

    from graphrec.explore.communities import find_communities
    from graphrec.graph.embeddings import read_model
    from graphrec.graph.tables import read_games

    with progress.step("Finding communities"):
        model = model or read_model(database, stored_models(database)[active])
        found = find_communities(
            model, read_games(database) if games is None else games
        )
    with progress.step("Writing communities"):
        links = pl.DataFrame({"game": model.games, "community": found.of_game})
        links = links.join(
            found.similar.group_by("game").agg(similar="other"), on="game", how="left"
        )
        batches = links.with_columns(pl.col("similar").fill_null([])).iter_slices(BATCH)
        write_communities(
            database, active, found.communities, (batch.to_dicts() for batch in batches)
        )
