"""Labels, properties and relationships that were added to graphrec's nodes by hand.

graphrec deletes only what it wrote. So a user or a game that has such additions is *set
aside* where it would be deleted: it loses all of graphrec's data but its id, and gets
the label GraphrecFormerUser or GraphrecFormerGame. A load, a review or a restore with
that id brings it back.
"""

from collections.abc import Collection
from itertools import batched

from graphrec.graph.database import Database
from graphrec.graph.properties import OWN_PROPERTIES
from graphrec.graph.statements import statement

BATCH_NODES = 500


def nodes_with_additions(database: Database) -> list[str]:
    """The element ids of such users, games and keywords. This scans the whole graph."""
    rows = database.read("additions/find_additions", own=OWN_PROPERTIES)
    return [row["node"] for row in rows]


def set_aside(database: Database) -> None:
    """Set aside every user and game that has additions."""
    blanks = {
        name: dict.fromkeys(set(own) - {"id"}) for name, own in OWN_PROPERTIES.items()
    }
    for nodes in batched(nodes_with_additions(database), BATCH_NODES, strict=False):
        database.write(
            "additions/set_aside", nodes=nodes, own=OWN_PROPERTIES, blanks=blanks
        )


def rename_clashing(
    database: Database, on_games: Collection[str], on_links: Collection[str]
) -> None:
    """Rename added properties that have these names, which graphrec is about to use."""
    database.write(
        "additions/rename_clashing", game=list(on_games), link=list(on_links)
    )


def bring_back(database: Database, label: str, ids: Collection[str]) -> list[str]:
    """Bring back those of these users or games that are set aside. Return their ids."""
    rows = database.run_on(label, "additions/read_set_aside")
    node_by_id = {row["id"]: row["node"] for row in rows}
    returning = list(node_by_id.keys() & ids)
    for nodes in batched(map(node_by_id.get, returning), BATCH_NODES, strict=False):
        database.run_on(label, "additions/bring_back", nodes=nodes)
    return returning


def bring_back_properties(database: Database) -> None:
    """Put added properties back on the reviews and keyword links that exist again."""
    database.run(statement("additions/bring_back_properties"))
