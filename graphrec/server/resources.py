"""The private server's share of memory, and what to say if memory or disk runs out."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from graphrec.errors import InputError
from graphrec.server.processes import SERVER_LOG

CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
MEGABYTE = 2**20

# The rest are in megabytes.
SMALLEST_HEAP = 192
SMALLEST_PAGE_CACHE = 32
# What Java takes for itself, beyond the heap and the page cache.
JAVA_OVERHEAD = 192
# Enough for tens of millions of reviews. What the page cache lacks room for comes from
# the system's own cache, which gives way when training needs the memory.
AMPLE_HEAP = 2048
AMPLE_PAGE_CACHE = 2048
FIRST_HEAP_OF_EMPTY_STORE = 384
LEAST_FREE_DISK = 32


class Memory(NamedTuple):
    """The server's memory settings, in megabytes."""

    # The heap at the start.
    first_heap: int
    # Limits, which the server grows into.
    heap: int
    page_cache: int


def memory_for(available: int, store: int) -> Memory:
    """Give the heap and the page cache up to a quarter each of what is `available`.

    Beyond what is ample, each gets an eighth. `store` is the size of the database on
    disk. Both arguments are in megabytes.
    """
    quarter, eighth = available // 4, available // 8
    heap = max(min(max(AMPLE_HEAP, eighth), quarter), SMALLEST_HEAP)
    wanted_cache = max(AMPLE_PAGE_CACHE, min(2 * store, eighth))
    page_cache = max(min(wanted_cache, quarter - JAVA_OVERHEAD), SMALLEST_PAGE_CACHE)
    first_heap = min(FIRST_HEAP_OF_EMPTY_STORE + 4 * store, heap // 2)
    return Memory(first_heap, heap, page_cache)


def available_megabytes() -> int:
    """GRAPHREC_MEMORY, or else all that the machine or the container has."""
    gigabytes = os.environ.get("GRAPHREC_MEMORY")
    if gigabytes:
        if not re.fullmatch(r"\d{1,4}(\.\d+)?", gigabytes):
            raise InputError(
                "GRAPHREC_MEMORY is a number of gigabytes, such as 8, "
                f"and not {gigabytes}."
            )
        return int(float(gigabytes) * 1024)
    total = psutil.virtual_memory().total
    # Only Linux containers have the file, and it says "max" if there is no limit.
    with suppress(OSError, ValueError):
        total = min(total, int(CONTAINER_LIMIT.read_bytes()))
    return total // MEGABYTE


def megabytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*")) // MEGABYTE


def explain_shortage(folder: Path, error: str) -> str | None:
    """A message for the user, if the server in `folder` ran out of disk or memory.

    `error` is the text of the failure that the client saw.
    """
    if _is_disk_full(folder, error):
        cause = f"The disk that holds {folder} is full."
        remedy = "Free some space, run `graphrec stop`"
    elif _ran_out_of_memory(folder / SERVER_LOG, error):
        cause = "Neo4j ran out of memory."
        remedy = "Run `graphrec stop`, raise GRAPHREC_MEMORY (gigabytes)"
    elif "needs to be restarted" in error:
        cause = "Neo4j stopped writing after a fault, such as a full disk."
        remedy = "Run `graphrec stop`"
    else:
        return None
    return (
        f"{cause} What was stored is kept. {remedy}, and then the same command again."
    )


def _is_disk_full(folder: Path, error: str) -> bool:
    # Java passes on the system's own words: those of Linux and macOS, or of Windows.
    if "No space left" in error or "not enough space on the disk" in error:
        return True
    try:
        return shutil.disk_usage(folder).free < LEAST_FREE_DISK * MEGABYTE
    except OSError:
        return False


def _ran_out_of_memory(log: Path, error: str) -> bool:
    try:
        return "OutOfMemory" in error or b"OutOfMemoryError" in log.read_bytes()
    except OSError:
        return False
