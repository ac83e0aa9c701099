"""What a caller asks to have read, and how."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import polars as pl


@dataclass(frozen=True)
class Rows:
    """Rows from a query or a program. Values are text, numbers, booleans, dates, lists or None."""

    name: str
    rows: Iterable[Mapping[str, Any]]


Source: TypeAlias = str | Path | pl.DataFrame | Rows


@dataclass(frozen=True)
class Options:
    """Answers to what a file cannot say for itself.

    Each of `columns` is "ROLE=COLUMN" or "FILE:ROLE=COLUMN", where COLUMN is a name or a position from 1.
    The role "ignore" leaves a column out. `scale` is one or more of "SCALE" and "FILE:SCALE".
    """

    columns: Sequence[str] = ()
    dates: Literal["dmy", "mdy"] | None = None
    scale: str | Sequence[str] | None = None
    encoding: str | None = None
    decimal: Literal["point", "comma"] | None = None
