"""Values that were written by hand and that graphrec cannot read.

Finding them takes a scan of the graph, so they are sought only after something fails.
"""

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
    """A property that is missing or of the wrong type."""

    # The element id of its node or relationship.
    element: str
    # That node's label, or that relationship's type.
    kind: str
    # The title, name or id of the node, or of the relationship's two ends.
    names: list[str]
    property: str
    value: Any

    def is_on_node(self) -> bool:
        return not self.kind.isupper()

    def __str__(self) -> str:
        """What is wrong, and a statement that mends it."""
        expected = PROPERTY_TYPES[self.kind][self.property]
        mended = VALUE_TYPES[expected].example
        if self.value is None:
            found = f"no {self.property}"
        else:
            found = f"the {self.property} {self.value!r}"
            if expected is str:
                mended = f"toString(x.{self.property})"
        which = f" ({' to '.join(self.names)})" if self.names else ""
        pattern = "(x)" if self.is_on_node() else "()-[x]->()"
        return (
            f"A {self.kind}{which} has {found}, "
            f"where graphrec needs {VALUE_TYPES[expected].name}. Mend it in Browser: "
            f"MATCH {pattern} WHERE elementId(x) = '{self.element}' "
            f"SET x.{self.property} = {mended}"
        )


def find_invalid_values(
    database: Database, kinds: tuple[str, ...] = tuple(PROPERTY_TYPES)
) -> list[InvalidValue]:
    """Scan every node or relationship with one of these labels or types."""
    types = {
        kind: {
            name: VALUE_TYPES[expected].in_cypher
            for name, expected in PROPERTY_TYPES[kind].items()
        }
        for kind in kinds
    }
    rows = database.read(
        "additions/find_invalid_values", types=types, required=REQUIRED
    )
    return [InvalidValue(*row) for row in rows]


def find_invalid_games(database: Database) -> list[InvalidValue]:
    """The games' invalid values, but only if an index shows that some id is invalid."""
    (row,) = database.read("additions/has_invalid_game")
    return find_invalid_values(database, ("Game",)) if row["invalid"] else []


def describe_invalid_values(invalid_values: list[InvalidValue]) -> list[str]:
    lines = [str(invalid) for invalid in invalid_values[:MOST_DESCRIBED]]
    more = len(invalid_values) - MOST_DESCRIBED
    if more > 0:
        lines.append(f"And {counted(more, 'more such value')}.")
    return lines


@contextmanager
def naming_invalid_values(get_database: Callable[[], Database]) -> Iterator[None]:
    """If invalid values may be why the block fails, raise an error that names them."""
    try:
        yield
    except Exception as error:
        statement_failed = ".Statement." in code_of(error.__cause__)
        if isinstance(error, GraphrecError) and not statement_failed:
            raise
        invalid_values = find_invalid_values(get_database())
        if not invalid_values:
            raise
        raise StoreError("\n".join(describe_invalid_values(invalid_values))) from error


def set_invalid_values_aside(database: Database) -> int:
    """Move each invalid value out of graphrec's way, and return how many there were.

    Nothing is lost. A node without a usable id gets another label, and any other value
    moves to a property whose name ends in `_by_hand`.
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
                is_node=invalid.is_on_node(),
                values=values,
            )
    return len(invalid_values)
