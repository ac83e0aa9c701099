"""Small operations on matrices."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse import csr_array
from sparse_dot_topn import sp_matmul_topn
from threadpoolctl import ThreadpoolController

from graphrec.arrays import Floats
from graphrec.learn.kernels import Rows, multiply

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


def matrix(values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """A sparse matrix in which repeated places add up."""
    where = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), where[0].shape), where), shape)


def diagonal(values: ArrayLike) -> csr_array:
    return sparse.diags_array(np.asarray(values, np.float32), format="csr")


def scaled(table: csr_array, rows: ArrayLike | None = None, columns: ArrayLike | None = None) -> csr_array:
    """With a factor for each row and each column. It is several times as fast as products with diagonals."""
    table = csr_array(table, dtype=np.float32, copy=True)
    if rows is not None:
        table.data *= np.repeat(np.asarray(rows, np.float32), np.diff(table.indptr))
    if columns is not None:
        table.data *= np.asarray(columns, np.float32).take(table.indices)
    return table


def inverse(values: Any) -> Floats:
    """1 / values, and 0 where they are 0."""
    values = np.asarray(values, np.float32)
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)  # type: ignore[no-any-return]


def unit(vectors: Floats) -> Floats:
    return vectors * inverse(np.linalg.norm(vectors, axis=1, keepdims=True))


def unit_rows(rows: csr_array) -> csr_array:
    return scaled(rows, inverse(np.sqrt(rows.power(2).sum(axis=1))))


def shares(rows: csr_array) -> csr_array:
    """Each row divided by the sum of its sizes."""
    return scaled(rows, inverse(abs(rows).sum(axis=1)))


def product(left: csr_array, right: Floats) -> Floats:
    """left @ right on all cores."""
    rows, right = Rows.of(left), np.ascontiguousarray(right, np.float32)
    found = np.zeros((left.shape[0], right.shape[1]), np.float32)
    in_parallel(lambda some: multiply(rows, right, some, found), in_pieces(np.arange(len(found)), 1024))
    return found


def left_vectors(table: csr_array, count: int) -> tuple[Floats, Floats]:
    """About the first `count` left singular vectors and values: a randomised SVD whose products use all cores."""

    def axes(columns: Floats) -> tuple[Floats, Floats]:
        squares, turn = np.linalg.eigh((columns.T @ columns).astype(np.float64))
        lengths = np.sqrt(np.where(squares > 1e-6 * squares[-1], squares, 0))
        return turn[:, ::-1].astype(np.float32), lengths[::-1].astype(np.float32)

    transposed = table.T.tocsr()
    right = np.random.default_rng(0).standard_normal((table.shape[1], count + 10), np.float32)
    for _ in range(3):
        turn, lengths = axes(left := product(table, right))
        right = product(transposed, left := left @ (turn * inverse(lengths)))
    turn, lengths = axes(right)
    return left @ turn[:, :count], lengths[:count]


def strongest_product(left: csr_array, right: csr_array, keep: int) -> csr_array:
    """The `keep` largest positive entries in each row of left @ right, without ever holding the whole product."""
    if not (left.nnz and right.nnz):
        return csr_array((left.shape[0], right.shape[1]), dtype=np.float32)
    a, b = (sparse.csr_matrix(side, dtype=np.float32) for side in (left, right))
    return csr_array(sp_matmul_topn(a, b, keep, threshold=0.0, n_threads=THREADS))


def strongest(rows: csr_array, keep: int) -> csr_array:
    return strongest_product(rows, diagonal(np.ones(rows.shape[1])), keep)
