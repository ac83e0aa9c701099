"""One game in the graph."""

from dataclasses import dataclass
from typing import Any

from graphrec.core.filters import GameFacts
from graphrec.core.game_fields import GAME_FIELDS
from graphrec.core.ids import keyword_key
from graphrec.graph.database import Database
from graphrec.results import KeywordCount, Listing


@dataclass(frozen=True)
class StoredGame:
    id: str
    # A value, or None, for each of GAME_FIELDS.
    details: dict[str, Any]
    # From rare to common.
    keywords: list[KeywordCount]
    # The other listings of its work.
    editions: list[Listing]
    # The ids of those listings, this one included, that the given user has reviewed.
    reviewed: list[str]

    @property
    def facts(self) -> GameFacts:
        keywords = {keyword_key(each.keyword): each.keyword for each in self.keywords}
        return GameFacts(self.id, keywords, self.details)


def read_game(database: Database, game: str, user: str | None = None) -> StoredGame:
    (row,) = database.read("lookup/show_game", game=game, user=user)
    return StoredGame(
        id=game,
        details={each.name: row["properties"].get(each.name) for each in GAME_FIELDS},
        keywords=[KeywordCount(*keyword) for keyword in row["keywords"]],
        editions=[Listing(*listing) for listing in row["editions"]],
        reviewed=row["reviewed"],
    )


def kind_of(database: Database, game: str) -> str:
    """What kind of product a game is. The active model may know it for an add-on."""
    return str(database.read("lookup/read_kind", game=game)[0]["kind"])
