"""Where graphrec keeps things."""

import os
from datetime import UTC, datetime
from pathlib import Path

import platformdirs


def home_folder(given: str | Path | None = None) -> Path:
    """The folder of one private server and its store."""
    chosen = (
        given
        or os.environ.get("GRAPHREC_HOME")
        or platformdirs.user_data_path("graphrec")
    )
    return Path(chosen).expanduser().resolve()


def cache_folder() -> Path:
    """The folder of downloads, which all homes share."""
    return (
        Path(
            os.environ.get("GRAPHREC_CACHE") or platformdirs.user_cache_path("graphrec")
        )
        .expanduser()
        .resolve()
    )


def dated_file(folder: Path, suffix: str) -> Path:
    """A new name that sorts after all earlier ones."""
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


def delete_older(newest: Path, kept: int, spare: Path | None = None) -> None:
    """Of the dated files of one kind, leave only the `kept` newest and `spare`."""
    for old in sorted(newest.parent.glob(f"*{newest.suffix}"))[:-kept]:
        if not (spare and old.samefile(spare)):
            old.unlink()
