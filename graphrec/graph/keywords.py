"""Finding keywords by their names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from graphrec.core.filters import Filter, KeywordFilter, escaped
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.search import SUGGESTIONS, suggesting
from graphrec.graph.state import read_state
from graphrec.results import KeywordCount

# On RapidFuzz's scale of 0 to 100, how like an unknown name a suggestion must be.
LEAST_SIMILARITY = 70


@dataclass(frozen=True)
class Keyword:
    key: str
    name: str
    kind: str
    # How many games have it, out of how many.
    games: int
    catalogue_size: int
    # Whether the active model's vector index can be steered by it.
    is_facet: bool


def find_keywords(database: Database, keys: Sequence[str]) -> dict[str, Keyword]:
    """The keywords with these keys.

    An unknown one is an error, as it would otherwise just give an empty list.
    """
    found = _existing(database, keys)
    for key in keys:
        if key not in found:
            read_state(database).need_games()
            nearest = suggesting(_similar_names(database, key))
            raise NotFoundError(f'No keyword is named "{key}".{nearest}')
    return found


def commonest_keywords(database: Database, text: str, top: int) -> list[KeywordCount]:
    """The commonest keywords whose name holds `text`."""
    rows = database.read("lookup/list_keywords", text=keyword_key(text), top=top)
    return [KeywordCount(*row) for row in rows]


def with_whole_keywords(database: Database, shape: Shape) -> Shape:
    """The shape, with "|" escaped in each filter that is one keyword's whole name.

    "Buy|Rent" usually means either of two keywords, but not if one is named just so.
    """

    def with_escapes(given: Filter) -> Filter:
        if not isinstance(given, KeywordFilter):
            return given
        keys = [keyword_key(group) for group in given.groups if "|" in group]
        whole_names = _existing(database, keys)
        if not whole_names:
            return given
        return type(given)(
            escaped(group) if keyword_key(group) in whole_names else group
            for group in given.groups
        )

    if not shape.filters:
        return shape
    return replace(shape, filters=tuple(map(with_escapes, shape.filters)))


def _existing(database: Database, keys: Sequence[str]) -> dict[str, Keyword]:
    if not keys:
        return {}
    rows = database.read("lookup/find_keywords", keys=list(keys))
    return {row["key"]: Keyword(*row) for row in rows}


def _similar_names(database: Database, key: str) -> list[str]:
    from rapidfuzz import process

    keys = {row["name"]: row["key"] for row in database.read("data/read_keywords")}
    best = process.extract(key, keys, limit=SUGGESTIONS, score_cutoff=LEAST_SIMILARITY)
    return [name for _key, _similarity, name in best]
