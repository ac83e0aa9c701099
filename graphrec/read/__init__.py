"""Files, frames and rows to a `Dataset`."""

from graphrec.read.game_lists import read_among, read_excluded
from graphrec.read.intake import Intake, Reading
from graphrec.read.pipeline import read
from graphrec.read.published import DATASETS, fetch
from graphrec.read.sources import Rows, Source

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
