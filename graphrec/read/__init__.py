"""Files, frames and rows to a `Dataset`. Start at pipeline.py."""

from graphrec.read.id_files import read_among, read_excluded
from graphrec.read.pipeline import Rows, Source, read
from graphrec.read.published import DATASETS, fetch
from graphrec.read.reading import Reading, SettledReading

__all__ = [
    "DATASETS",
    "Reading",
    "Rows",
    "SettledReading",
    "Source",
    "fetch",
    "read",
    "read_among",
    "read_excluded",
]
