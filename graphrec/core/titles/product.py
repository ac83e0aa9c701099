"""The kinds of product, and what the rules for kinds, works and series read of one."""

from enum import StrEnum
from typing import NamedTuple

# Asks for a list of every kind.
ALL_KINDS = "all"


class Kind(StrEnum):
    game = "game"
    add_on = "add-on"
    hardware = "hardware"
    other = "other"


class Product(NamedTuple):
    """`plain` is its plain title. `keywords` are its tags and then its categories, in lower case and in order."""

    id: str
    title: str
    plain: str
    keywords: list[str]
    makers: frozenset[str]
    year: int | None
    edition_of: str | None
    add_on_of: str | None
    stated_kind: str | None

    def has_other_makers_than(self, other: "Product") -> bool:
        """False where either has no known maker."""
        return bool(self.makers and other.makers) and self.makers.isdisjoint(
            other.makers
        )
