"""The Python API. The command line and the web service are thin over it."""

from graphrec.api.store import Store, connect

__all__ = ["Store", "connect"]
