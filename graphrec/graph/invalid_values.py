"""Values that were written by hand and that graphrec cannot read. They are sought only once something has failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from graphrec.errors import GraphrecError, StoreError
from graphrec.graph.database import Database, code_of
from graphrec.graph.properties import PROPERTY_TYPES
from graphrec.system.text import counted

MOST_DESCRIBED = 3


class ValueType(NamedTuple):
    name: str
    # How Cypher's valueType() may begin for such a value.
    in_cypher: list[str]
    example: str


VALUE_TYPES: dict[type, ValueType] = {
    str: ValueType("text", ["STRING"], "'...'"),
    int: ValueType("a whole number", ["INTEGER"], "1"),
    float: ValueType("a number", ["INTEGER", "FLOAT"], "1.0"),
    datetime: ValueType(
        "a date or a datetime",
        ["ZONED DATETIME", "LOCAL DATETIME", "DATE"],
        "datetime('2020-01-31')",
    ),
    list: ValueType("a list of texts", ["LIST<STRING", "LIST<NOTHING"], "['tag']"),
}
# A node is of no use without these.
REQUIRED = ("id", "key", "name")


@dataclass(frozen=True)
class InvalidValue:
    """One property of a node or a relationship. `kind` is its label or type, and `names` tell people which it is."""

    element: str
    kind: str
    names: list[str]
    property: str
    value: Any

    def __str__(self) -> str:
        expected = PROPERTY_TYPES[self.kind][self.property]
        has = (
            f"no {self.property}"
            if self.value is None
            else f"the {self.property} {self.value!r}"
        )
        which = f" ({' to '.join(self.names)})" if self.names else ""
        pattern = "()-[x]->()" if self.kind.isupper() else "(x)"
        mended = (
            f"toString(x.{self.property})"
            if expected is str and self.value is not None
            else VALUE_TYPES[expected].example
        )
        return (
            f"A {self.kind}{which} has {has}, where graphrec needs {VALUE_TYPES[expected].name}. Mend it in Browser: "
            f"MATCH {pattern} WHERE elementId(x) = '{self.element}' SET x.{self.property} = {mended}"
        )


def find_invalid_values(
    database: Database, kinds: tuple[str, ...] = tuple(PROPERTY_TYPES)
) -> list[InvalidValue]:
    """It takes a look at every node or relationship of these kinds."""
    types = {
        kind: {
            name: VALUE_TYPES[expected].in_cypher
            for name, expected in PROPERTY_TYPES[kind].items()
        }
        for kind in kinds
    }
    return [
        InvalidValue(*row)
        for row in database.read(
            "additions/find_invalid_values", types=types, required=REQUIRED
        )
    ]


def find_invalid_games(database: Database) -> list[InvalidValue]:
    """The games' invalid values, if any game lacks a usable id. An index tells that."""
    (row,) = database.read("additions/has_invalid_game")
    return find_invalid_values(database, ("Game",)) if row["invalid"] else []


def describe_invalid_values(invalid_values: list[InvalidValue]) -> list[str]:
    more = len(invalid_values) - MOST_DESCRIBED
    return [
        *map(str, invalid_values[:MOST_DESCRIBED]),
        *([f"And {counted(more, 'more such value')}."] if more > 0 else []),
    ]


@contextmanager
def naming_invalid_values(database: Callable[[], Database]) -> Iterator[None]:
    """If the block fails as it would on a value of the wrong type, and the store has such values, name them."""
    try:
        yield
    except Exception as error:
        refused = ".Statement." in code_of(error.__cause__)
        if (refused or not isinstance(error, GraphrecError)) and (
            invalid_values := find_invalid_values(database())
        ):
            raise StoreError(
                "\n".join(describe_invalid_values(invalid_values))
            ) from error
        raise


def set_invalid_values_aside(database: Database) -> int:
    """Move each invalid value out of graphrec's way without losing it, and return how many there were.

    A node without a usable id loses its label. Any other value moves to a property that ends in `_by_hand`.
    """
    invalid_values = find_invalid_values(database)
    for invalid in invalid_values:
        if invalid.property in REQUIRED:
            former = f"GraphrecFormer{invalid.kind}"
            database.write(
                "additions/set_aside_invalid_node",
                element=invalid.element,
                label=invalid.kind,
                former=former,
            )
        else:
            values = {
                invalid.property: None,
                f"{invalid.property}_by_hand": invalid.value,
            }
            database.write(
                "additions/move_invalid_value",
                element=invalid.element,
                is_node=not invalid.kind.isupper(),
                values=values,
            )
    return len(invalid_values)
