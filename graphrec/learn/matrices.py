"""Small operations on matrices."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array
from sparse_dot_topn import sp_matmul_topn
from threadpoolctl import ThreadpoolController

from graphrec.model import Floats

THREADS = min(os.cpu_count() or 1, 8)
T = TypeVar("T")
U = TypeVar("U")


def in_parallel(work: Callable[[T], U], pieces: Sequence[T]) -> Iterator[U]:
    """`map` on threads, a few pieces ahead. A piece to a core beats BLAS's own threads, as sparse work gains too."""
    blas = ThreadpoolController()
    for start in range(0, len(pieces), 8 * THREADS):
        with blas.limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
            done = list(pool.map(work, pieces[start : start + 8 * THREADS]))
        yield from done


def matrix(values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """A sparse matrix in which repeated places add up."""
    where = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), where[0].shape), where), shape)


def diagonal(values: ArrayLike) -> csr_array:
    return sparse.diags_array(np.asarray(values, np.float32), format="csr")


def inverse(values: Any) -> Floats:
    """1 / values, and 0 where they are 0."""
    values = np.asarray(values, np.float32)
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)  # type: ignore[no-any-return]


def unit(vectors: Floats) -> Floats:
    return vectors * inverse(np.linalg.norm(vectors, axis=1, keepdims=True))


def unit_rows(rows: csr_array) -> csr_array:
    return diagonal(inverse(np.sqrt(rows.power(2).sum(axis=1)))) @ rows


def shares(rows: csr_array) -> csr_array:
    """Each row divided by the sum of its sizes."""
    return diagonal(inverse(abs(rows).sum(axis=1))) @ rows


def strongest_product(left: csr_array, right: csr_array, keep: int) -> csr_array:
    """The `keep` largest positive entries in each row of left @ right, without ever holding the whole product."""
    if not (left.nnz and right.nnz):
        return csr_array((left.shape[0], right.shape[1]), dtype=np.float32)
    a, b = (sparse.csr_matrix(side, dtype=np.float32) for side in (left, right))
    return csr_array(sp_matmul_topn(a, b, keep, threshold=0.0, n_threads=THREADS))


def strongest(rows: csr_array, keep: int) -> csr_array:
    return strongest_product(rows, diagonal(np.ones(rows.shape[1])), keep)
