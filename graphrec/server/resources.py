"""How much memory the private server takes, and what to say when memory or disk runs out."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from graphrec.errors import InputError

CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
FULL_DISK_MEGABYTES = 32
KEPT, AGAIN = "What was stored is kept.", "and then the same command again."


class Allowance(NamedTuple):
    """In megabytes. The heap and the page cache are limits, which the server grows into."""

    first_heap: int
    heap: int
    page_cache: int


def memory_for(available: int, store: int) -> Allowance:
    """Up to half of what is available. Even an empty store has room for millions of reviews to arrive."""
    heap = max(min(available // 4, max(3072, store)), 192)
    page_cache = max(min(available // 4 - 192, max(2048, 2 * store)), 32)
    return Allowance(min(heap // 2, 384 + 4 * store), heap, page_cache)


def available_megabytes() -> int:
    """GRAPHREC_MEMORY, or else all that the machine or the container has."""
    if given := os.environ.get("GRAPHREC_MEMORY"):
        if not re.fullmatch(r"\d{1,4}(\.\d+)?", given):
            raise InputError(
                f"GRAPHREC_MEMORY is a number of gigabytes, such as 8, and not {given}."
            )
        return int(float(given) * 1024)
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(CONTAINER_LIMIT.read_text()))
    return total >> 20


def megabytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*")) >> 20


def shortage(folder: Path, log: Path, error: str) -> str | None:
    """What ran out, if that is why the server in `folder` gave this error."""
    with suppress(OSError):
        if (
            "No space left" in error
            or shutil.disk_usage(folder).free >> 20 < FULL_DISK_MEGABYTES
        ):
            return f"The disk that holds {folder} is full. {KEPT} Free some space, run `graphrec stop`, {AGAIN}"
        if "OutOfMemory" in error or "OutOfMemoryError" in log.read_text(
            errors="replace"
        ):
            return f"Neo4j ran out of memory. {KEPT} Run `graphrec stop`, raise GRAPHREC_MEMORY (gigabytes), {AGAIN}"
    if "needs to be restarted" in error:
        return f"Neo4j stopped writing after a fault, such as a full disk. {KEPT} Run `graphrec stop`, {AGAIN}"
    return None
