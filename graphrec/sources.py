"""Where rows come from besides paths, and answers to what a file cannot say for itself."""

from collections.abc import Sequence
from typing import Literal, TypedDict


class ReadOptions(TypedDict, total=False):
    """`query` is Cypher for the graph at NEO4J_URI. The others are as the command line's options of the same name."""

    dataset: str | None
    query: str | None
    columns: Sequence[str]
    dates: Literal["dmy", "mdy"] | None
    decimal: Literal["point", "comma"] | None
    scale: str | Sequence[str] | None
    encoding: str | None
    core: int
