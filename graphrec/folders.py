"""Where graphrec keeps things."""

import os
from pathlib import Path

import platformdirs


def home_folder(given: str | Path | None = None) -> Path:
    """The folder of one private server and its store."""
    chosen = given or os.environ.get("GRAPHREC_HOME") or platformdirs.user_data_path("graphrec")
    return Path(chosen).expanduser().resolve()


def cache_folder() -> Path:
    """The folder of downloads, which all homes share."""
    return Path(os.environ.get("GRAPHREC_CACHE") or platformdirs.user_cache_path("graphrec")).expanduser().resolve()
