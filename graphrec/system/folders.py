"""Where graphrec keeps its files, and the dated names of backups and skipped rows."""

import os
from datetime import UTC, datetime
from pathlib import Path

import platformdirs


def home_folder(given: str | Path | None = None) -> Path:
    """The folder of one private server and its store."""
    default = platformdirs.user_data_path("graphrec")
    return _absolute(given or os.environ.get("GRAPHREC_HOME") or default)


def cache_folder() -> Path:
    """The folder of downloads, which all homes share."""
    default = platformdirs.user_cache_path("graphrec")
    return _absolute(os.environ.get("GRAPHREC_CACHE") or default)


def _absolute(folder: str | Path) -> Path:
    return Path(folder).expanduser().resolve()


def dated_file(folder: Path, suffix: str) -> Path:
    """A new path in `folder`, named by the time so that it sorts after earlier ones."""
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


def delete_older(newest: Path, kept: int, spare: Path | None = None) -> None:
    """Delete the dated files beside `newest` that have its suffix.

    The `kept` latest ones stay, and so does `spare`.
    """
    oldest_first = sorted(newest.parent.glob(f"*{newest.suffix}"))
    for file in oldest_first[:-kept]:
        if spare is None or not file.samefile(spare):
            file.unlink()
