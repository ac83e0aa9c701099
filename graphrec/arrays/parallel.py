"""Spreading work on arrays over the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

THREADS = min(os.cpu_count() or 1, 8)
T = TypeVar("T")
U = TypeVar("U")


def in_parallel(work: Callable[[T], U], pieces: Sequence[T]) -> list[U]:
    """`map` on threads. A piece to a core beats BLAS's own threads, as sparse work gains too."""
    with one_thread_of_blas(), ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, pieces))


def one_thread_of_blas() -> AbstractContextManager[object]:
    return _libraries().limit(limits=1, user_api="blas")  # type: ignore[no-any-return]


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def in_pieces(rows: NDArray[Any], size: int) -> list[NDArray[Any]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
