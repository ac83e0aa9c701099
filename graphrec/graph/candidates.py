"""Where recommend.cypher looks for candidates when a query has filters.

Filters can remove most of a user's usual candidates. If few games pass them, all of
those are scored. Otherwise the vector index is steered towards the games that pass. It
can be steered by *facets*: the commonest keywords, which each have a dimension in the
indexed vectors (see model_writer.py).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, product
from typing import Any

from graphrec.core.constants import CONSTANTS
from graphrec.core.filters import LIMITS
from graphrec.core.shape import Shape
from graphrec.errors import InputError
from graphrec.graph.database import Database
from graphrec.graph.keywords import Keyword, find_keywords
from graphrec.graph.state import read_state

# Up to this many games, scoring all of them is about as fast as searching among them.
NARROW = 750
# How many times the usual number of games a steered search takes from the index: at
# the first try, and at the second.
STEERED_DEPTHS = (1.5, 8)
# For `among` and limits on price and year, those depths grow by up to this factor.
MOST_WIDENING = 12
# Each combination of alternatives, as in "PC|Wii", costs one search of the index.
MOST_INDEX_SEARCHES = 4
# Large enough to lift games with a required keyword above nearly all others.
REQUIRED_BONUS = 8.0
# The second try of a query without filters, whose list the rules have left short.
WIDER = {"breadth": 6, "depth": 8}


@dataclass(frozen=True)
class Search:
    """One try at finding a query's candidates."""

    # Added to the query. The first lines of recommend.cypher describe the keys.
    steering: dict[str, Any] = field(default_factory=dict)
    # What the index adds to the score of each game that has the required facets.
    bonus: float = 0

    def is_deep_enough(self, last_score: float, horizon: float | None) -> bool:
        """Whether the games that the index left out all score below the list's last.

        `horizon` is the most that the index can have given any of them.
        """
        return horizon is None or last_score >= horizon - self.bonus


def searches(database: Database, query: dict[str, Any]) -> Iterator[Search]:
    """The searches to try, from cheap to exhaustive. An unknown keyword is an error."""
    # A game needs one keyword of each of these groups.
    groups = query.get("require", [])
    keys = [*chain(*groups), *query.get("without", []), *query.get("wished", [])]
    keywords = find_keywords(database, keys)

    def games_with(group: Sequence[str]) -> int:
        return sum(keywords[key].games for key in group)

    def steered() -> Iterator[Search]:
        size = _catalogue_size(database, keywords)
        share = min(max(most_allowed / size, 1 / MOST_WIDENING), 1)
        return _steered(query, keywords, share)

    most_allowed = _games_within_limits(database, query)
    if "among" in query:
        most_allowed = min(most_allowed, len(query["among"]))
    most_passing = most_allowed
    rarest_group = min(groups, key=games_with, default=None)
    if rarest_group and games_with(rarest_group) <= most_passing:
        most_passing = games_with(rarest_group)
    else:
        rarest_group = None

    if query.get("only_wished"):
        wished = query["wished"]
        has_facet = any(keywords[key].is_facet for key in wished)
        # Without a facet, a steered search would score all of their games anyway.
        if has_facet and min(most_passing, games_with(wished)) > NARROW:
            yield from steered()
        if games_with(wished) < most_passing:
            rarest_group = wished
    elif keywords or most_allowed < math.inf:
        if most_passing > NARROW:
            yield from steered()
    elif query.get("own_platforms"):
        # Most of a user's usual candidates are for their platforms already.
        yield Search({"depth": 1})
        yield Search(WIDER)
    else:
        yield Search()
        yield Search(WIDER)
    yield Search({"exact": True, "within": rarest_group})


def need_usable_filters(database: Database, shape: Shape) -> None:
    """Refuse the filters that `searches` refuses, for a list made without it."""
    find_keywords(database, shape.keywords)
    values = {each.parameter: each.value for each in shape.filters}
    _games_within_limits(database, values)


def _games_within_limits(database: Database, query: dict[str, Any]) -> float:
    """How many games have the price and year asked for, or infinity if none is.

    A limit on what no game has is an error, as it would just give an empty list.
    """
    limits = {each.parameter: query.get(each.parameter) for each in LIMITS}
    fields = [each.field for each in LIMITS if each.parameter in query]
    if not fields:
        return math.inf
    (counts,) = database.read("lookup/count_in_range", **limits)
    for name in fields:
        if not counts[name]:
            read_state(database).need_games()
            raise InputError(
                f"No game has a {name} to filter by. "
                f"Load a catalogue that has a column `{name}`."
            )
    return int(counts["passing"])


def _catalogue_size(database: Database, keywords: dict[str, Keyword]) -> int:
    if keywords:  # Each comes with the size, which saves a statement.
        return next(iter(keywords.values())).catalogue_size
    return read_state(database).games


def _steered(
    query: dict[str, Any], keywords: dict[str, Keyword], passing_share: float
) -> Iterator[Search]:
    """Searches that steer the index by facets.

    A wanted keyword that is no facet has few games, so all of those are candidates.
    `passing_share` is the share of games that the filters other than keywords allow.
    """
    groups = query.get("require", [])
    wished = query.get("wished", [])
    unwanted = query.get("without", [])
    facets = {key for key, keyword in keywords.items() if keyword.is_facet}

    weights = query.get("wish_weights", {})
    bonuses = {
        key: CONSTANTS.wish_bonus * weights.get(key, 1)
        for key in wished
        if key in facets
    }
    bonuses |= {key: -REQUIRED_BONUS for key in unwanted if key in facets}
    combinations = _facet_combinations(groups, facets)
    seek = [
        bonuses | {key: REQUIRED_BONUS + bonuses.get(key, 0) for key in combination}
        for combination in combinations
    ]
    least_bonus = REQUIRED_BONUS * min(len(set(each)) for each in combinations)
    within = [key for key in chain(wished, *groups) if key not in facets] or None

    for usual_depth in STEERED_DEPTHS:
        depth = usual_depth / passing_share
        steering = {
            "seek": seek,
            "within": within,
            "breadth": 2 * depth,
            "depth": depth,
        }
        yield Search(steering, least_bonus)


def _facet_combinations(
    groups: list[list[str]], facets: set[str]
) -> list[tuple[str, ...]]:
    """Each way to take one facet from every group that has any.

    If there are too many, the largest groups are left to the filter alone.
    """
    choices = [[key for key in group if key in facets] for group in groups]
    choices = [choice for choice in choices if choice]
    while math.prod(map(len, choices)) > MOST_INDEX_SEARCHES:
        choices.remove(max(choices, key=len))
    return list(product(*choices))
