"""What a list should look like."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict, Unpack

from graphrec.core.constants import CONSTANTS
from graphrec.core.product import ALL_KINDS, Kind
from graphrec.errors import InputError
from graphrec.ids import Id, as_id, as_ids, need_lists

LONGEST_LIST = 1000
LONGEST_NAME = 1000
MOST_NAMED = 100
# A diverse list is picked from one this many times as long.
DIVERSITY_DEPTH = 4
# In a filter, a bar means "or", unless a backslash makes it part of a keyword's name.
EITHER = re.compile(r"(?<!\\)\|")


class ShapeOptions(TypedDict, total=False):
    top: int
    with_: Sequence[str]
    without: Sequence[str]
    among: Collection[Id] | None
    exclude: Collection[Id | tuple[Id, Id]]
    editions: bool
    diversity: float
    popularity: float | None
    kind: str | None


@dataclass(frozen=True)
class Shape:
    """The options that every kind of list takes.

    Each of `with_` must hold, and "PC|Wii" is met by either. `among` holds the only game ids allowed. `exclude` holds
    game ids, or (user, game) pairs. `editions` allows several listings of a work, and of works that the user has.
    `popularity` is the dial, and `kind` the kind of product or "all". Without them, each question has its default.
    """

    top: int = 10
    with_: Sequence[str] = ()
    without: Sequence[str] = ()
    among: Collection[str] | None = None
    exclude: Collection[str | tuple[str, str]] = ()
    editions: bool = False
    diversity: float = 0.0
    popularity: float | None = None
    kind: str | None = None
    limits: bool = True

    @classmethod
    def of(cls, **options: Unpack[ShapeOptions]) -> "Shape":
        """From a caller's options, whose ids and names can come in any form that `as_id` takes."""
        given: dict[str, Any] = dict(options)
        for name in "with_", "without", "among":
            if given.get(name) is not None:
                given[name] = as_ids(name, given[name])
        need_lists(exclude=(excluded := given.get("exclude", ())))
        given["exclude"] = [_exclusion(entry) for entry in excluded]
        return cls(**given)

    def __post_init__(self) -> None:
        need_length(self.top)
        if not 0 <= self.diversity <= 1:
            raise InputError(f"diversity is from 0 to 1, not {self.diversity}.")
        if self.popularity is not None and not 0 <= self.popularity <= 1:
            raise InputError(f"popularity is from 0 to 1, not {self.popularity}.")
        if self.kind not in (None, *Kind, ALL_KINDS):
            raise InputError(f"kind is one of {', '.join(Kind)} or {ALL_KINDS}, not {self.kind}.")
        need_lists(with_=self.with_, without=self.without, among=self.among, exclude=self.exclude)

    @property
    def depth(self) -> int:
        return self.top * DIVERSITY_DEPTH if self.diversity else self.top

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of product that the list may hold."""
        return tuple(kind.value for kind in Kind) if self.kind == ALL_KINDS else (str(self.kind or Kind.game),)

    @property
    def has_limits(self) -> bool:
        """Whether series and repeats are limited. They are not in the list of what is likeliest next."""
        return self.limits and self.popularity != 1

    @property
    def required(self) -> list[list[str]]:
        """Groups of keyword keys. A game needs one keyword of every group."""
        return [list(dict.fromkeys(map(keyword_key, alternatives(group)))) for group in self.with_]

    @property
    def unwanted(self) -> list[str]:
        return [keyword_key(name) for group in self.without for name in alternatives(group)]

    @property
    def keywords(self) -> list[str]:
        return [key for group in self.required for key in group] + self.unwanted

    def like(self, kind: str) -> "Shape":
        """For the products most like one of this kind. A mouse is like other mice, so only games have limits."""
        popularity = CONSTANTS.dial_for_named if self.popularity is None else self.popularity
        return replace(self, kind=self.kind or kind, popularity=popularity, limits=kind == Kind.game)

    def excluded(self, user: str | None) -> list[str]:
        pairs = ((user, entry) if isinstance(entry, str) else entry for entry in self.exclude)
        return [game for whose, game in pairs if whose == user]


def _exclusion(entry: Id | tuple[Id, Id]) -> str | tuple[str, str]:
    if not isinstance(entry, tuple | list):
        return as_ids("exclude", [entry])[0]
    if len(entry) != 2:
        raise InputError(f"exclude holds game ids or (user, game) pairs, not {entry!r}.")
    user, game = as_ids("exclude", entry)
    return user, game


def alternatives(group: str) -> list[str]:
    """The names of the keywords that meet a filter."""
    return [name.replace(r"\|", "|") for name in EITHER.split(group)]


def only(keyword: str) -> str:
    """The filter that this one keyword meets, even if its name has a bar."""
    return keyword.replace("|", r"\|")


def keyword_key(name: str) -> str:
    return as_id(name).strip().lower()


def need_length(top: int) -> None:
    if not 1 <= top <= LONGEST_LIST:
        raise InputError(f"top is from 1 to {LONGEST_LIST}, not {top}.")


def need_few(**named: Sequence[str]) -> None:
    if sum(map(len, named.values())) > MOST_NAMED:
        raise InputError(f"Name at most {MOST_NAMED} games and keywords. For a longer history, load it as a user.")
