"""Finding keywords by their names, exact or as people say them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from graphrec.core.filters import Filter, KeywordFilter, alternatives, escaped
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape
from graphrec.core.titles.name_choice import Candidate, is_clear
from graphrec.core.titles.name_fit import Name, parse_keyword
from graphrec.core.titles.name_forms import tokens
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.search import SUGGESTIONS, need_short, suggesting
from graphrec.graph.state import read_state
from graphrec.progress import Progress
from graphrec.results import KeywordCount

# On RapidFuzz's scale of 0 to 100, how like an unknown name a suggestion must be.
LEAST_SIMILARITY = 70
SHORTEST_LOOSE_NAME = 2
# How many keywords a name is compared with, and by how many of its first letters
# they are found.
KEPT = 500
START_LENGTH = 3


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
            raise _unknown(database, key)
    return found


def commonest_keywords(database: Database, text: str, top: int) -> list[KeywordCount]:
    """The commonest keywords whose name holds `text`, and then those like it.

    One that `text` clearly means comes first.
    """
    key = keyword_key(text)
    rows = database.read("lookup/list_keywords", text=key, top=top)
    holding = [KeywordCount(*row) for row in rows]
    if len(key) < SHORTEST_LOOSE_NAME:
        return holding
    fitting, first_is_clear = _fitting(database, key)
    meant = [each for each in holding if keyword_key(each.keyword) == key]
    if first_is_clear and not meant:
        meant = fitting[:1]
    return list(dict.fromkeys([*meant, *holding, *fitting]))[:top]


def keywords_meant(
    database: Database, names: Sequence[str], progress: Progress
) -> list[str]:
    """For each name, the keyword that has it, or else the one that it clearly means.

    A name that means none is an error.
    """
    need_short(names)
    known = _existing(database, [keyword_key(name) for name in names])
    meant = {}
    for name in dict.fromkeys(names):
        if keyword_key(name) in known:
            meant[name] = name
            continue
        fitting, first_is_clear = _fitting(database, name)
        if not first_is_clear:
            raise _unknown(database, keyword_key(name))
        meant[name] = fitting[0].keyword
        progress.note(f'"{name}" was taken as the keyword {meant[name]}.')
    return [meant[name] for name in names]


def with_keywords_meant(database: Database, shape: Shape, progress: Progress) -> Shape:
    """The shape, with the keywords of its filters named as the store names them.

    "Buy|Rent" usually means either of two keywords, but not if one is named just so.
    """

    def settled(given: Filter) -> Filter:
        if not isinstance(given, KeywordFilter) or not given.groups:
            return given
        with_a_bar = [keyword_key(group) for group in given.groups if "|" in group]
        whole_names = _existing(database, with_a_bar)
        groups = [
            [group] if keyword_key(group) in whole_names else alternatives(group)
            for group in given.groups
        ]
        names = list(chain(*groups))
        meant = dict(zip(names, keywords_meant(database, names, progress), strict=True))
        return type(given)(
            "|".join(escaped(meant[name]) for name in group) for group in groups
        )

    if not shape.filters:
        return shape
    return replace(shape, filters=tuple(map(settled, shape.filters)))


def _fitting(database: Database, text: str) -> tuple[list[KeywordCount], bool]:
    """The keywords that fit a name, the best first, and whether that one is clear."""
    name = Name(text)
    if not name.tokens:
        return [], False
    (row,) = database.read(
        "lookup/near_keywords", start=name.tokens[0][:START_LENGTH], keep=KEPT
    )
    candidates = {}
    for keyword, games in row["keywords"]:
        fit = name.fit(parse_keyword(keyword))
        if fit.is_complete:
            candidates[KeywordCount(keyword, games)] = Candidate(fit, games)
    ranked = sorted(candidates, key=lambda each: -candidates[each].relevance)
    return ranked, is_clear([candidates[each] for each in ranked])


def _unknown(database: Database, key: str) -> NotFoundError:
    read_state(database).need_games()
    fitting, _ = _fitting(database, key)
    # With its tokens, "ps5" is nearest to other PlayStations.
    spelled_out = " ".join(tokens(key)) if key.isascii() else key
    names = [each.keyword for each in fitting] or _similar_names(database, spelled_out)
    nearest = suggesting(names[:SUGGESTIONS])
    return NotFoundError(f'No keyword is named "{key}".{nearest}')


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
