"""Files, frames and rows to a `Dataset`."""

from graphrec.read.ids import read_among, read_excluded
from graphrec.read.intake import Intake, Reading
from graphrec.read.pipeline import read
from graphrec.read.published import DATASETS, fetch
from graphrec.read.request import Options, Rows, Source

__all__ = ["DATASETS", "Intake", "Options", "Reading", "Rows", "Source", "fetch", "read", "read_among", "read_excluded"]
