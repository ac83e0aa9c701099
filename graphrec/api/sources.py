"""The types of the arguments that name data. This module imports no frame library."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import Any, Protocol, runtime_checkable

from graphrec.options import Id


@runtime_checkable
class Frame(Protocol):
    """A data frame of polars, lazy or not, or of pandas."""

    # A series of either library has only the first of these.
    def head(self) -> Any: ...
    def join(self, *arguments: Any, **options: Any) -> Any: ...


@runtime_checkable
class BinaryFile(Protocol):
    def read(self, size: int = ..., /) -> bytes: ...


FilePath = str | PathLike[str]
Source = FilePath | Frame
LibrarySource = FilePath | Frame | BinaryFile | Iterable[Id]
SplitSource = FilePath | Frame | date
ListSource = FilePath | Frame | Mapping[Id, Sequence[Id]]
