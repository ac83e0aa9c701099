"""Labels, properties and relationships that people add to graphrec's users, games and reviews.

They are never deleted along with what they are on. A user or a game that has any is *set aside* instead: it loses all
that is graphrec's but its id, and goes by another label until a load, a review or a restore brings that id back.
"""

from collections.abc import Collection, Iterator

from graphrec.graph.database import Database
from graphrec.graph.properties import OWN_PROPERTIES
from graphrec.graph.statements import statement

BATCH = 500


def nodes_with_additions(database: Database) -> list[str]:
    """The element ids of such users, games and keywords. It takes a look at every node and relationship."""
    return [
        row["node"]
        for row in database.read("additions/find_additions", own=OWN_PROPERTIES)
    ]


def set_aside(database: Database) -> None:
    """Set aside every user and game that has additions."""
    blanks = {
        name: dict.fromkeys(set(own) - {"id"}) for name, own in OWN_PROPERTIES.items()
    }
    for nodes in _batches(nodes_with_additions(database)):
        database.write(
            "additions/set_aside", nodes=nodes, own=OWN_PROPERTIES, blanks=blanks
        )


def rename_clashing(
    database: Database, game: Collection[str], link: Collection[str]
) -> None:
    """Move people's own properties away from these names, on games and on their links to keywords."""
    database.write("additions/rename_clashing", game=list(game), link=list(link))


def bring_back(database: Database, label: str, ids: Collection[str]) -> list[str]:
    """Give their label again to those of these users or games that were set aside, and return their ids."""
    nodes = {
        row["id"]: row["node"]
        for row in database.run_on(label, "additions/read_set_aside")
    }
    returning = list(nodes.keys() & ids)
    for part in _batches(returning):
        database.run_on(
            label, "additions/bring_back", nodes=[nodes[id_] for id_ in part]
        )
    return returning


def bring_back_properties(database: Database) -> None:
    """Put added properties on the reviews and keyword links that are there again."""
    database.run(statement("additions/bring_back_properties"))


def _batches(items: list[str]) -> Iterator[list[str]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
