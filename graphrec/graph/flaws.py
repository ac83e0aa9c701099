"""Values that were written by hand and that graphrec cannot read. They are sought only once something has failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from graphrec.errors import GraphrecError, StoreError
from graphrec.graph.database import Database
from graphrec.text import counted

FLAWS_NAMED = 3
TEXT, WHOLE, NUMBER, TIME, TEXTS = "text", "a whole number", "a number", "a date or a datetime", "a list of texts"
# How Cypher's valueType() begins for each kind of value, and what turns another value into that kind.
TYPES = {
    TEXT: ["STRING"],
    WHOLE: ["INTEGER"],
    NUMBER: ["INTEGER", "FLOAT"],
    TIME: ["ZONED DATETIME", "LOCAL DATETIME", "DATE"],
    TEXTS: ["LIST<STRING", "LIST<NOTHING"],
}
EXAMPLES = {TEXT: "'...'", WHOLE: "1", NUMBER: "1.0", TIME: "datetime('2020-01-31')", TEXTS: "['tag']"}
EXPECTED = {
    "User": {"id": TEXT},
    "Game": {
        **dict.fromkeys(("id", "title", "description", "url", "image", "edition_of", "add_on_of", "work"), TEXT),
        **dict.fromkeys(("stated_kind", "sentiment", "product_kind", "series_key", "base_work"), TEXT),
        **dict.fromkeys(("price", "average_rating", "catalogue_quality"), NUMBER),
        **dict.fromkeys(("year", "positive_ratings", "negative_ratings", "rating_count", "series_year"), WHOLE),
    },
    "Keyword": dict.fromkeys(("key", "name", "kind"), TEXT),
    "REVIEWED": {"order": WHOLE, "rating": NUMBER, "liked": NUMBER, "hours": NUMBER, "at": TIME},
    "HAS_KEYWORD": {"kinds": TEXTS, "taste_weight": NUMBER},
}
# A node is of no use without these.
REQUIRED = ("id", "key", "name")


@dataclass(frozen=True)
class Flaw:
    """One property of a node or a relationship. `kind` is its label or type, and `names` tell people which it is."""

    element: str
    kind: str
    names: list[str]
    property: str
    value: Any

    def __str__(self) -> str:
        expected = EXPECTED[self.kind][self.property]
        has = f"no {self.property}" if self.value is None else f"the {self.property} {self.value!r}"
        which = f" ({' to '.join(self.names)})" if self.names else ""
        pattern = "()-[x]->()" if self.kind.isupper() else "(x)"
        mended = f"toString(x.{self.property})" if expected == TEXT and self.value is not None else EXAMPLES[expected]
        return (
            f"A {self.kind}{which} has {has}, where graphrec needs {expected}. Mend it in Browser: "
            f"MATCH {pattern} WHERE elementId(x) = '{self.element}' SET x.{self.property} = {mended}"
        )


def find_flaws(database: Database, kinds: tuple[str, ...] = tuple(EXPECTED)) -> list[Flaw]:
    """It takes a look at every node or relationship of these kinds."""
    types = {kind: {name: TYPES[expected] for name, expected in EXPECTED[kind].items()} for kind in kinds}
    return [Flaw(*row) for row in database.read("additions/find_flaws", types=types, required=REQUIRED)]


def describe_flaws(flaws: list[Flaw]) -> list[str]:
    more = len(flaws) - FLAWS_NAMED
    return [*map(str, flaws[:FLAWS_NAMED]), *([f"And {counted(more, 'more such value')}."] if more > 0 else [])]


@contextmanager
def naming_flaws(database: Callable[[], Database]) -> Iterator[None]:
    """If the block fails as it would on a value of the wrong type, and the store has such values, name them."""
    try:
        yield
    except Exception as error:
        refused = ".Statement." in str(getattr(error.__cause__, "code", ""))
        if (refused or not isinstance(error, GraphrecError)) and (flaws := find_flaws(database())):
            raise StoreError("\n".join(describe_flaws(flaws))) from error
        raise


def set_flaws_aside(database: Database) -> int:
    """Move each flawed value out of graphrec's way without losing it, and return how many there were.

    A node without a usable id loses its label. Any other value moves to a property that ends in `_by_hand`.
    """
    flaws = find_flaws(database)
    for flaw in flaws:
        if flaw.property in REQUIRED:
            former = f"GraphrecFormer{flaw.kind}"
            database.write("additions/set_aside_flawed", element=flaw.element, label=flaw.kind, former=former)
        else:
            values = {flaw.property: None, f"{flaw.property}_by_hand": flaw.value}
            database.write(
                "additions/move_flawed", element=flaw.element, is_node=not flaw.kind.isupper(), values=values
            )
    return len(flaws)
