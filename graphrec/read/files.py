"""Paths to streams of bytes: folders, standard input, gzip and zip."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.file_series import series_names

# A file's first bytes, which decide its format and encoding.
HEAD = 4_000_000
DATA_SUFFIX = re.compile(
    r"\.(csv|tsv|tab|txt|json|jsonl|ndjson|parquet|xlsx|xls|zip|dat|data|item|inter)"
)
DOCUMENTATION = ("readme", "license", "licence", "copying", "changelog")
Note = Callable[[str], None]


class Member(NamedTuple):
    """A file, or one member of an archive."""

    name: str
    # Its own name, or the pattern that it shares with many like it.
    series: str
    stream: io.BufferedReader


class _Metered(io.RawIOBase):
    """Calls `on_read` after each read, with the number of bytes so far."""

    def __init__(
        self, stream: IO[bytes] | gzip.GzipFile, on_read: Callable[[int], None]
    ) -> None:
        self.stream = stream
        self.on_read = on_read
        self.done = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.done += len(data)
        self.on_read(self.done)
        return len(data)


def name_of(path: Path) -> str:
    return "stdin" if str(path) == "-" else str(path).encode(errors="replace").decode()


def listed(path: Path, note: Note) -> list[Path]:
    """The data files in and below a folder."""
    files = [file for file in sorted(path.rglob("*")) if not file.is_dir()]
    names = _data_files(
        str(path), [str(file.relative_to(path)) for file in files], note
    )
    return [path / name for name in names]


def _data_files(place: str, names: list[str], note: Note) -> list[str]:
    others = [
        name
        for name in names
        if not _is_data(PurePath(name.lower().removesuffix(".gz")))
    ]
    if len(others) == len(names):
        raise InputError(
            f"{place} holds no CSV, JSON, Parquet or xlsx file. "
            "Name a file of another kind by its path."
        )
    if others:
        more = f" and {len(others) - 5} more" if len(others) > 5 else ""
        note(f"{place}: passed over {', '.join(others[:5])}{more}.")
    return sorted(set(names) - set(others))


def _is_data(path: PurePath) -> bool:
    hidden = any(part.startswith((".", "~$", "__macosx")) for part in path.parts)
    return (
        bool(DATA_SUFFIX.fullmatch(path.suffix))
        and not hidden
        and not path.name.startswith(DOCUMENTATION)
    )


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Open a file so that it can seek, as zip needs: a pipe is first copied to disk."""
    if str(path) != "-" and path.is_file():
        with path.open("rb") as file:
            yield file
        return
    with tempfile.TemporaryFile() as copy:
        if str(path) == "-":
            shutil.copyfileobj(sys.stdin.buffer, copy)
        else:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        yield copy


def unpacked(
    name: str, series: str, file: IO[bytes], advance: Callable[[int], None], note: Note
) -> Iterator[Member]:
    """The file itself or, for a zip archive, each of its data files."""
    reached = 0

    def on_read(done: int) -> None:
        nonlocal reached
        step = max(0, file.tell() - reached)
        advance(step)
        reached += step
        check_unpacked(name, done, limits.unpacked(reached))

    file.seek(0)
    zipped = file.read(4) == b"PK\x03\x04"
    archive = zipfile.ZipFile(file) if zipped else None
    if archive is None or "xl/workbook.xml" in archive.namelist():
        file.seek(0)
        yield Member(name, series, _gunzipped(file, on_read))
        return
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    limit = limits.unpacked(file.seek(0, io.SEEK_END))
    check_unpacked(name, sum(entry.file_size for entry in entries), limit)
    members = _data_files(name, [entry.filename for entry in entries], note)
    for member, pattern in zip(members, series_names(members), strict=True):
        with archive.open(member) as stream:
            contents = _gunzipped(stream, on_read)
            yield Member(f"{name}/{member}", f"{series}/{pattern}", contents)


def _gunzipped(stream: IO[bytes], on_read: Callable[[int], None]) -> io.BufferedReader:
    gzipped = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    contents = gzip.GzipFile(fileobj=stream, mode="rb") if gzipped else stream
    return io.BufferedReader(_Metered(contents, on_read), HEAD)


def check_unpacked(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{name} unpacks to more than {limit:,} bytes, "
            "the limit for a file of its kind and size.\n"
            "If it is real data, load it as a plain CSV or JSON Lines file."
        )
