"""Communities and SIMILAR relationships in the graph."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from graphrec.graph.database import Database
from graphrec.graph.state import update_state
from graphrec.graph.statements import statement
from graphrec.results import Community, Listing

UNFINISHED = 0


class Standing(NamedTuple):
    """The model that the communities were `made` from, None if nobody has asked for them, and the `active` one."""

    made: int | None
    active: int | None


def read_standing(database: Database) -> Standing:
    return Standing(*database.read("communities/state")[0])


def write_communities(
    database: Database,
    model: int,
    communities: list[Community],
    batches: Iterable[list[dict[str, Any]]],
) -> None:
    """Change the stored communities into these. They count as unfinished until the last step."""
    update_state(database, communities=UNFINISHED)
    database.write(
        "communities/write_communities",
        rows=[asdict(community) for community in communities],
    )
    for rows in batches:
        database.write("communities/write_links", rows=rows)
    _delete_others(database, model, len(communities))
    update_state(database, communities=model)


def delete_communities(database: Database) -> None:
    """For a store that is being cleared. If it had communities, its next model gets its own."""
    if read_standing(database).made is not None:
        update_state(database, communities=UNFINISHED)
    _delete_others(database, UNFINISHED, 0)


def _delete_others(database: Database, model: int, keep: int) -> None:
    database.run(statement("communities/delete_links"), model=model)
    database.run(statement("communities/delete_communities"), keep=keep)


def point_guide_at(database: Database, user: str | None) -> None:
    database.write("communities/point_guide", user=user)


def read_communities(database: Database) -> list[Community]:
    return [
        Community(**row["community"])
        for row in database.read("communities/read_communities")
    ]


def read_community_of(database: Database, game: str) -> Community | None:
    rows = database.read("communities/read_community_of", game=game)
    return Community(**rows[0]["community"]) if rows else None


def read_members(database: Database, community: int, top: int) -> list[Listing]:
    return [
        Listing(*row)
        for row in database.read(
            "communities/read_members", community=community, top=top
        )
    ]
