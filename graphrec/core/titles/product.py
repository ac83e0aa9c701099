"""A product, which is one row of a catalogue, and the kinds that it can be."""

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
    """What the rules for kinds, works and series read of a catalogue's row."""

    id: str
    title: str
    # The `plain_title` of its title.
    plain: str
    # Its tags and then its categories, in lower case and in the catalogue's order.
    keywords: list[str]
    # Its developers, publishers and brands, in lower case.
    makers: frozenset[str]
    year: int | None
    # These three are what the catalogue itself says, which beats any guess.
    edition_of: str | None
    add_on_of: str | None
    stated_kind: str | None

    def has_other_makers_than(self, other: "Product") -> bool:
        """Whether both have known makers, and none in common."""
        both_known = bool(self.makers and other.makers)
        return both_known and self.makers.isdisjoint(other.makers)
