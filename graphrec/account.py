"""What graphrec understood of each file in a load."""

from dataclasses import dataclass

from graphrec.scale import Scale


@dataclass(frozen=True)
class FileAccount:
    """One table: a file, a sheet or a member of an archive.

    `role` is "reviews", "games" or "reviews and games". `columns` gives the column, or columns, read for each role.
    `rows` counts every row that is not empty, and `skipped` counts those left out, by reason.
    """

    name: str
    format: str
    role: str
    columns: dict[str, str]
    ignored: tuple[str, ...]
    rows: int
    skipped: dict[str, int]
    scale: Scale | None
