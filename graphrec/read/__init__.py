"""Files, frames and rows to a `Dataset`. Start at pipeline.py."""

from graphrec.read.id_files import read_among, read_excluded
from graphrec.read.pipeline import Rows, Source, read
from graphrec.read.published import DATASETS, fetch
from graphrec.read.reading import Intake, Reading

__all__ = [
    "DATASETS",
    "Intake",
    "Reading",
    "Rows",
    "Source",
    "fetch",
    "read",
    "read_among",
    "read_excluded",
]
