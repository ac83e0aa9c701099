"""The input of a load or an evaluation: files, frames, a published set or a query."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from graphrec.api.connection import named_database
from graphrec.api.sources import FilePath, Frame
from graphrec.core.dataset import Dataset
from graphrec.core.merge import k_core
from graphrec.errors import InputError
from graphrec.graph.source_graph import query_rows
from graphrec.options import ReadOptions
from graphrec.progress import Progress
from graphrec.read import DATASETS, Reading, Rows, SettledReading, Source, fetch, read
from graphrec.system.folders import cache_folder


def as_polars(frame: Any) -> pl.DataFrame:
    """A frame of polars, lazy or not, or of pandas, as one that the reader takes."""
    if isinstance(frame, pl.DataFrame):
        return frame
    if isinstance(frame, pl.LazyFrame):
        try:
            return frame.collect()
        except pl.exceptions.PolarsError as error:
            raise InputError(f"The lazy frame cannot be collected: {error}") from error
    if hasattr(frame, "iloc"):
        return _from_pandas(frame)
    raise InputError(
        f"A data frame is one of polars or pandas, not {type(frame).__module__}."
    )


def _from_pandas(frame: Any) -> pl.DataFrame:
    """`pl.from_pandas` would need pyarrow for any column of text."""
    index = frame.index
    # A named index is data, as after `groupby` or `set_index`.
    columns = [
        (name, index.get_level_values(level).to_series())
        for level, name in enumerate(index.names)
        if name is not None and name not in frame.columns
    ]
    columns += frame.items()
    names = [str(name) for name, _ in columns]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The data frame has two columns named {repeated[0]}.")
    return pl.DataFrame([_from_series(str(name), cells) for name, cells in columns])


def _from_series(name: str, cells: Any) -> pl.Series:
    if cells.dtype.kind == "M":
        in_utc = cells.dt.tz_convert(None) if cells.dt.tz else cells
        return pl.Series(name, in_utc.to_numpy("datetime64[us]"))
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "biuf":
        return pl.Series(name, cells.to_numpy(), nan_to_null=True)
    values = [
        None if is_missing else _plain(value)
        for value, is_missing in zip(cells.tolist(), cells.isna().tolist(), strict=True)
    ]
    try:
        return pl.Series(name, values)
    except (TypeError, OverflowError, pl.exceptions.PolarsError):
        # The column mixes types, such as ids that are numbers and ids that are not.
        texts = [None if value is None else str(value) for value in values]
        return pl.Series(name, texts, pl.String)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple | set) else value


@dataclass(frozen=True)
class Input:
    sources: Sequence[Source]
    options: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def of(cls, given: Iterable[FilePath | Frame], options: ReadOptions) -> "Input":
        """From a caller's arguments."""
        return cls(
            [
                as_polars(each) if isinstance(each, Frame) else str(each)
                for each in given
            ],
            options,
        )

    @property
    def is_empty(self) -> bool:
        return not (self.sources or self._dataset or self._query)

    @property
    def name(self) -> str:
        """What messages call it."""
        names = [str(each) for each in self.sources if isinstance(each, str | Path)]
        if self._dataset:
            names.append(self._dataset)
        if self._query:
            names.append("a query")
        return ", ".join(names) or "data frames"

    @property
    def _dataset(self) -> str | None:
        return self.options.get("dataset")

    @property
    def _query(self) -> str | None:
        return self.options.get("query")

    def read(self, progress: Progress) -> Reading:
        if self.is_empty:
            raise InputError(
                "Name something to load: files or folders, - for standard input, "
                "--dataset or --query."
            )
        sources = list(self.sources)
        if self._dataset:
            files, credit = fetch(self._dataset, cache_folder(), progress)
            progress.note(credit)
            sources += files
        if self._query:
            sources.append(Rows("the query", _foreign_rows(self._query)))
        return read(sources, self.options, progress)

    def chosen_part(self, settled: SettledReading) -> Dataset:
        """The k-core that was asked for, or else all that was read."""
        published_core = DATASETS[self._dataset].core if self._dataset else 0
        least = max(self.options.get("core", 0), published_core)
        if not least:
            return settled.dataset
        dataset = k_core(settled.dataset, least)
        if dataset.reviews.is_empty():
            raise InputError(
                f"No users and games are left with {least} reviews each. Lower --core."
            )
        return dataset


def _foreign_rows(query: str) -> Iterable[dict[str, object]]:
    if not os.environ.get("NEO4J_URI"):
        raise InputError(
            "--query reads from the Neo4j that NEO4J_URI names. "
            "Set it, with its user name and password."
        )
    source = named_database("NEO4J", os.environ.get("NEO4J_DATABASE") or None)
    with closing(source.driver):
        yield from query_rows(source, query)
