"""Communities of games. They are made when first needed, and then for each model."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from graphrec.api.connection import Connection
from graphrec.api.locks import job
from graphrec.core.titles.plain_titles import words
from graphrec.errors import NotFoundError
from graphrec.graph.communities import (
    read_communities,
    read_community_state,
    read_members,
    write_communities,
)
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.progress import Progress
from graphrec.results import Community, CommunityView

if TYPE_CHECKING:
    import polars as pl

    from graphrec.core.model import Model

BATCH_GAMES = 2000


def list_communities(connection: Connection) -> list[Community]:
    need_communities(connection.database, connection.progress)
    return read_communities(connection.database)


def show_community(connection: Connection, name: str, top: int) -> CommunityView:
    first, *others = _matching(list_communities(connection), name)
    if others:
        connection.progress.note(
            f'"{name}": took community {first.id}, of {len(others) + 1} that fit.'
        )
    best = read_members(connection.database, first.id, top)
    return CommunityView(**asdict(first), best=best)


def _matching(communities: list[Community], text: str) -> list[Community]:
    """The communities that `text` names, by the strictest test that any passes."""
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
            f'No community has the id or name "{text}". '
            "`graphrec show communities` lists them."
        )
    return found


def need_communities(database: Database, progress: Progress) -> None:
    """Make the active model's communities, unless they are there."""
    if read_state(database).need_model() == read_community_state(database).made_from:
        return
    with job(database):
        # Another process may have made them before we got the lock.
        active = read_state(database).need_model()
        if active != read_community_state(database).made_from:
            _make(database, active, progress)


def follow_model(
    database: Database,
    progress: Progress,
    model: Model | None = None,
    games: pl.DataFrame | None = None,
) -> None:
    """After a switch of models, remake the communities if the store has any.

    The caller holds the `job` lock. Passing the active `model` and the `games` saves
    reading them, which is most of the time.
    """
    made_from, active = read_community_state(database)
    if active is not None and made_from not in (None, active):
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
    from graphrec.graph.model_reader import read_model
    from graphrec.graph.table_reader import read_games

    with progress.step("Finding communities"):
        model = model or read_model(database, active)
        games = read_games(database) if games is None else games
        found = find_communities(model, games)
    with progress.step("Writing communities"):
        similar = found.similar.group_by("game").agg(similar="other")
        links = (
            pl.DataFrame({"game": model.games, "community": found.of_game})
            .join(similar, on="game", how="left")
            .with_columns(pl.col("similar").fill_null([]))
        )
        batches = (batch.to_dicts() for batch in links.iter_slices(BATCH_GAMES))
        write_communities(database, active, found.communities, batches)
