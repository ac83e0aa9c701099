"""Where recommend.cypher should look for candidates when filters leave out a user's usual ones."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from graphrec.core.constants import CONSTANTS
from graphrec.graph.database import Database
from graphrec.graph.lookup import Keyword, find_keywords
from graphrec.graph.state import read_state

# Up to this many games, scoring all of them is about as fast as searching among them.
NARROW = 750
WIDEST = 12
MOST_SEARCHES = 4
# Large enough to lift games with a required keyword above nearly all others.
REQUIRED_BONUS = 8.0
# For when the rules have thinned out the usual candidates.
WIDER = {"breadth": 6, "depth": 8}


@dataclass(frozen=True)
class Search:
    """`steering` goes into the statement's parameter. `bonus` is what the index adds to each game that qualifies."""

    steering: dict[str, Any] = field(default_factory=dict)
    bonus: float = math.inf

    def is_deep_enough(self, last_score: float, horizon: float | None) -> bool:
        """Whether the games that the index left out are all below the list's last."""
        return horizon is None or last_score >= horizon - self.bonus


def searches(database: Database, query: dict[str, Any]) -> Iterator[Search]:
    """From cheap to exhaustive. An unknown keyword is an error."""
    groups, without, wished = (
        query.get(name, []) for name in ("require", "without", "wished")
    )
    keywords = find_keywords(
        database, [*(key for group in groups for key in group), *without, *wished]
    )

    def size(keys: Sequence[str]) -> int:
        return sum(keywords[key].games for key in keys)

    narrowest = min(groups, key=size, default=None)
    if narrowest and size(narrowest) > len(query.get("among", range(size(narrowest)))):
        narrowest = None
    left = (
        size(narrowest)
        if narrowest
        else len(query["among"])
        if "among" in query
        else math.inf
    )
    if not keywords and "among" not in query:
        yield Search()
        yield Search(WIDER)
    elif left > NARROW:
        catalogue = (
            next(iter(keywords.values())).catalogue
            if keywords
            else read_state(database).games
        )
        yield from _steered(query, keywords, catalogue)
    yield Search({"exact": True, "within": narrowest})


def _steered(
    query: dict[str, Any], keywords: dict[str, Keyword], catalogue: int
) -> Iterator[Search]:
    """The index seeks or shuns facets. Every game of any other keyword that is asked for is a candidate."""
    groups, without, wished = (
        query.get(name, []) for name in ("require", "without", "wished")
    )
    facets = {key for key, keyword in keywords.items() if keyword.is_facet}
    sought = [
        found for group in groups if (found := [key for key in group if key in facets])
    ]
    while math.prod(map(len, sought)) > MOST_SEARCHES:
        sought.remove(max(sought, key=len))
    always = {key: CONSTANTS.wish_bonus for key in wished if key in facets}
    always |= {key: -REQUIRED_BONUS for key in without if key in facets}
    seek = [
        always | {key: REQUIRED_BONUS + always.get(key, 0) for key in choice}
        for choice in product(*sought)
    ]
    within = [
        key
        for key in (*wished, *(key for group in groups for key in group))
        if key not in facets
    ]
    among = max(len(query["among"]) / catalogue, 1 / WIDEST) if "among" in query else 1
    bonus = REQUIRED_BONUS * min(len(set(choice)) for choice in product(*sought))
    for depth in 1.5 / among, 8 / among:
        yield Search(
            {
                "seek": seek,
                "within": within or None,
                "breadth": 2 * depth,
                "depth": depth,
            },
            bonus,
        )
