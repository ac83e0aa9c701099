"""The input of a load or an evaluation: files, frames, a published set or a query."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from graphrec.api.connection import named_database
from graphrec.core.dataset import Dataset
from graphrec.core.ids import need_lists
from graphrec.core.merge import k_core
from graphrec.errors import InputError
from graphrec.graph.source_graph import query_rows
from graphrec.options import READ_OPTIONS, ReadOptions
from graphrec.progress import Progress
from graphrec.read import DATASETS, Reading, Rows, SettledReading, Source, fetch, read
from graphrec.system.folders import cache_folder


@dataclass(frozen=True)
class Input:
    sources: Sequence[Source]
    options: ReadOptions = field(default_factory=ReadOptions)

    def __post_init__(self) -> None:
        if unknown := self.options.keys() - READ_OPTIONS:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        need_lists(columns=self.options.get("columns"))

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
