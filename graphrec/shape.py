"""What a list should look like."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypedDict

from graphrec.errors import InputError

LONGEST_LIST = 1000
LONGEST_NAME = 1000
MOST_NAMED = 100
# A diverse list is picked from one this many times as long.
DIVERSITY_DEPTH = 4


class ShapeOptions(TypedDict, total=False):
    top: int
    with_: Sequence[str]
    without: Sequence[str]
    among: Collection[str] | None
    exclude: Collection[str | tuple[str, str]]
    editions: bool
    diversity: float


@dataclass(frozen=True)
class Shape:
    """The options that every kind of list takes.

    Each of `with_` must hold, and "PC|Wii" is met by either. `among` holds the only game ids allowed. `exclude` holds
    game ids, or (user, game) pairs. `editions` allows several listings of a work, and of works that the user has.
    """

    top: int = 10
    with_: Sequence[str] = ()
    without: Sequence[str] = ()
    among: Collection[str] | None = None
    exclude: Collection[str | tuple[str, str]] = ()
    editions: bool = False
    diversity: float = 0.0

    def __post_init__(self) -> None:
        need_length(self.top)
        if not 0 <= self.diversity <= 1:
            raise InputError(f"diversity is from 0 to 1, not {self.diversity}.")
        need_lists(with_=self.with_, without=self.without, among=self.among, exclude=self.exclude)

    @property
    def depth(self) -> int:
        return self.top * DIVERSITY_DEPTH if self.diversity else self.top

    @property
    def required(self) -> list[list[str]]:
        """Groups of keyword keys. A game needs one keyword of every group."""
        return [list(dict.fromkeys(map(keyword_key, group.split("|")))) for group in self.with_]

    @property
    def unwanted(self) -> list[str]:
        return [keyword_key(name) for group in self.without for name in group.split("|")]

    @property
    def keywords(self) -> list[str]:
        return [key for group in self.required for key in group] + self.unwanted

    def excluded(self, user: str | None) -> list[str]:
        pairs = ((user, entry) if isinstance(entry, str) else entry for entry in self.exclude)
        return [game for whose, game in pairs if whose == user]


def keyword_key(name: str) -> str:
    return name.strip().lower()


def need_length(top: int) -> None:
    if not 1 <= top <= LONGEST_LIST:
        raise InputError(f"top is from 1 to {LONGEST_LIST}, not {top}.")


def need_lists(**values: object) -> None:
    """A string would pass for a list of its letters."""
    for name, value in values.items():
        if isinstance(value, str):
            raise InputError(f"{name} takes a list: {name}=[{value!r}]")


def need_few(**named: Sequence[str]) -> None:
    need_lists(**named)
    if sum(map(len, named.values())) > MOST_NAMED:
        raise InputError(f"Name at most {MOST_NAMED} games and keywords. For a longer history, load it as a user.")
