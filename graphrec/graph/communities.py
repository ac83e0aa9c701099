"""Communities and SIMILAR relationships in the graph."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from graphrec.graph.database import Database
from graphrec.graph.state import update_state
from graphrec.graph.statements import statement
from graphrec.results import Community, Listing

# In place of a model's id: the communities were asked for, but are not all written.
UNFINISHED = 0


class CommunityState(NamedTuple):
    # The model that they were made from. None if nobody has asked for communities.
    made_from: int | None
    active_model: int | None


def read_community_state(database: Database) -> CommunityState:
    (row,) = database.read("communities/state")
    return CommunityState(*row)


def write_communities(
    database: Database,
    model: int,
    communities: list[Community],
    batches: Iterable[list[dict[str, Any]]],
) -> None:
    """Replace the stored communities. They count as unfinished until the last step.

    `batches` hold the rows that communities/write_links.cypher takes.
    """
    update_state(database, communities=UNFINISHED)
    database.write(
        "communities/write_communities",
        rows=[asdict(community) for community in communities],
    )
    for rows in batches:
        database.write("communities/write_links", rows=rows)
    _delete_stale(database, model, len(communities))
    update_state(database, communities=model)


def delete_communities(database: Database) -> None:
    """Delete all communities, but remember whether the next model should get some."""
    if read_community_state(database).made_from is not None:
        update_state(database, communities=UNFINISHED)
    _delete_stale(database, UNFINISHED, keep=0)


def _delete_stale(database: Database, model: int, keep: int) -> None:
    """Delete the links of games that `model` lacks, and communities after `keep`."""
    database.run(statement("communities/delete_links"), model=model)
    database.run(statement("communities/delete_communities"), keep=keep)


def point_guide_at(database: Database, user: str | None) -> None:
    """Choose whom Neo4j Browser's guide is about. With None, the guide chooses."""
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
    """A community's most reviewed games."""
    rows = database.read("communities/read_members", community=community, top=top)
    return [Listing(*row) for row in rows]
