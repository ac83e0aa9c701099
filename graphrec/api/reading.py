"""Everything that a load or an evaluation was asked to read, read."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from graphrec.api.connection import named_database
from graphrec.dataset import Dataset
from graphrec.errors import InputError
from graphrec.folders import cache_folder
from graphrec.graph.foreign import query_rows
from graphrec.ids import need_lists
from graphrec.merge import core
from graphrec.progress import Progress
from graphrec.read import Intake, Options, Reading, Rows, Source, fetch, read, read_among, read_excluded
from graphrec.shape import ShapeOptions


@dataclass(frozen=True)
class Input:
    """Sources, and the fields of ReadOptions."""

    sources: Sequence[Source]
    dataset: str | None = None
    query: str | None = None
    columns: Sequence[str] = ()
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    scale: str | Sequence[str] | None = None
    encoding: str | None = None
    core: int = 0

    def __post_init__(self) -> None:
        need_lists(columns=self.columns)

    @property
    def name(self) -> str:
        paths = [str(source) for source in self.sources if isinstance(source, str | Path)]
        return ", ".join(filter(None, [*paths, self.dataset, self.query and "a query"])) or "data frames"

    def read(self, progress: Progress) -> Reading:
        sources = list(self.sources)
        if self.dataset:
            files, credit = fetch(self.dataset, cache_folder(), progress)
            progress.note(credit)
            sources += files
        if self.query:
            sources.append(Rows("the query", _foreign_rows(self.query)))
        if not sources:
            raise InputError("Name something to load: files or folders, - for standard input, --dataset or --query.")
        return read(sources, Options(self.columns, self.dates, self.scale, self.encoding, self.decimal), progress)

    def chosen_part(self, intake: Intake) -> Dataset:
        # A published catalogue lists several times more products than its reviews mention.
        least = max(self.core, 1 if self.dataset else 0)
        dataset = core(intake.dataset, least) if least else intake.dataset
        if least and dataset.reviews.is_empty():
            raise InputError(f"No users and games are left with {least} reviews each. Lower --core.")
        return dataset


def shape_from_files(among: Path | None, exclude: Path | None) -> ShapeOptions:
    shape = ShapeOptions(exclude=read_excluded(exclude) if exclude else ())
    if among:
        shape["among"] = read_among(among)
    return shape


def _foreign_rows(query: str) -> Iterable[dict[str, object]]:
    if not os.environ.get("NEO4J_URI"):
        raise InputError("--query reads from the Neo4j that NEO4J_URI names. Set it, with its user name and password.")
    source = named_database("NEO4J", os.environ.get("NEO4J_DATABASE") or None)
    with closing(source.driver):
        yield from query_rows(source, query)
