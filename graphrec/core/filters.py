"""The table of filters: the options that keep some games out of a list.

The matrix ranking and `explain` ask a filter about each game. cypher/recommend.cypher
gets its value as a parameter, and has the same test in its stage "Scoring".
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any, ClassVar, NamedTuple

from graphrec.core.ids import as_ids, keyword_key
from graphrec.errors import InputError
from graphrec.options import FIRST_YEAR, LAST_YEAR, Id

# In a filter, a bar means "or", unless a backslash makes it part of a keyword's name.
_EITHER = re.compile(r"(?<!\\)\|")


class GameFacts(NamedTuple):
    """What a filter may look at. `keywords` maps each keyword's key to its name."""

    id: str
    keywords: Mapping[str, str]
    details: Mapping[str, Any]


class Filter(ABC):
    """It is made from the value of its option in ShapeOptions."""

    option: ClassVar[str]
    # The key of $ask in recommend.cypher.
    parameter: ClassVar[str]

    @abstractmethod
    def __init__(self, given: Any) -> None: ...

    @property
    @abstractmethod
    def value(self) -> object:
        """What recommend.cypher gets."""

    @abstractmethod
    def objection(self, game: GameFacts) -> str | None:
        """Why the game is kept out, or None if it passes."""


class KeywordFilter(Filter):
    """`groups` are as typed: each is one keyword, or a choice such as "PC|Wii"."""

    def __init__(self, given: Iterable[str]) -> None:
        self.groups = as_ids(self.option, given)

    @cached_property
    def key_groups(self) -> list[list[str]]:
        return [
            list(dict.fromkeys(map(keyword_key, alternatives(group))))
            for group in self.groups
        ]

    @cached_property
    def keys(self) -> list[str]:
        return [key for group in self.key_groups for key in group]


class WithKeywords(KeywordFilter):
    option, parameter = "with_", "require"

    @property
    def value(self) -> list[list[str]]:
        return self.key_groups

    def objection(self, game: GameFacts) -> str | None:
        for typed, keys in zip(self.groups, self.key_groups, strict=True):
            if game.keywords.keys().isdisjoint(keys):
                return f"it lacks {'|'.join(alternatives(typed))}"
        return None


class WithoutKeywords(KeywordFilter):
    option, parameter = "without", "without"

    @property
    def value(self) -> list[str]:
        return self.keys

    def objection(self, game: GameFacts) -> str | None:
        for key, name in game.keywords.items():
            if key in self.keys:
                return f"it has {name}"
        return None


class Among(Filter):
    option, parameter = "among", "among"

    def __init__(self, given: Iterable[Id]) -> None:
        self._ids = set(as_ids(self.option, given))

    @property
    def value(self) -> list[str]:
        return list(self._ids)

    def objection(self, game: GameFacts) -> str | None:
        return None if game.id in self._ids else "it is not among the games allowed"


class Limit(Filter):
    """A bound on one of GAME_FIELDS. A game that lacks the field does not pass."""

    field: ClassVar[str]
    is_upper: ClassVar[bool]
    limit: float

    @property
    def value(self) -> float:
        return self.limit

    def objection(self, game: GameFacts) -> str | None:
        own = game.details[self.field]
        if own is None:
            return f"it has no {self.field}"
        is_within = own <= self.limit if self.is_upper else own >= self.limit
        return None if is_within else f"its {self.field} is {own:.12g}"


class MaxPrice(Limit):
    option, parameter = "max_price", "max_price"
    field, is_upper = "price", True

    def __init__(self, given: Any) -> None:
        if not isinstance(given, Real | Decimal) or not 0 <= float(given) < math.inf:
            raise InputError(f"max_price is a number from 0 up, not {given!r}.")
        self.limit = float(given)


class YearLimit(Limit):
    field = "year"

    def __init__(self, given: Any) -> None:
        if not isinstance(given, Integral) or not FIRST_YEAR <= int(given) <= LAST_YEAR:
            raise InputError(f"{self.option} is a year such as 2015, not {given!r}.")
        self.limit = int(given)


class Since(YearLimit):
    option, parameter = "since", "since"
    is_upper = False


class Until(YearLimit):
    option, parameter = "until", "until"
    is_upper = True


LIMITS: tuple[type[Limit], ...] = (MaxPrice, Since, Until)
FILTERS: tuple[type[Filter], ...] = (WithKeywords, WithoutKeywords, *LIMITS, Among)


def first_objection(filters: Iterable[Filter], game: GameFacts) -> str | None:
    for each in filters:
        if objection := each.objection(game):
            return objection
    return None


def alternatives(group: str) -> list[str]:
    """The names of the keywords in a choice such as "PC|Wii"."""
    return [name.replace(r"\|", "|") for name in _EITHER.split(group)]


def escaped(keyword: str) -> str:
    """The filter for this one keyword, even if its name has a bar."""
    return keyword.replace("|", r"\|")
