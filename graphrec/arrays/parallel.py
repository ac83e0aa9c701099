"""Spreading work on arrays over the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

THREADS = min(os.cpu_count() or 1, 8)


def in_parallel[T, U](work: Callable[[T], U], pieces: Sequence[T]) -> list[U]:
    """`map` on threads. It beats BLAS's own threads, which skip all sparse work."""
    with one_thread_of_blas(), ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, pieces))


def one_thread_of_blas() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _libraries().limit(
        limits=1, user_api="blas"
    )
    return limit


@cache
def _libraries() -> ThreadpoolController:
    # Finding the loaded libraries is slow, so it is done once.
    return ThreadpoolController()


def in_pieces(rows: NDArray[Any], size: int) -> list[NDArray[Any]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
