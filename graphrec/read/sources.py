"""What can be read: paths, frames, and rows from a program."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl


@dataclass(frozen=True)
class Rows:
    """Rows from a query or a program. Values are text, numbers, booleans, dates, lists or None."""

    name: str
    rows: Iterable[Mapping[str, Any]]


Source: TypeAlias = str | Path | pl.DataFrame | Rows
