"""Products of large sparse matrices, on all cores."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array
from sparse_dot_topn import sp_matmul_topn

from graphrec.arrays import Floats
from graphrec.arrays.kernels import Rows, multiply
from graphrec.arrays.operations import diagonal, inverse
from graphrec.arrays.parallel import THREADS, in_parallel, in_pieces


def product(left: csr_array, right: Floats) -> Floats:
    """left @ right on all cores."""
    rows, right = Rows.of(left), np.ascontiguousarray(right, np.float32)
    found = np.zeros((left.shape[0], right.shape[1]), np.float32)
    in_parallel(
        lambda some: multiply(rows, right, some, found),
        in_pieces(np.arange(len(found)), 1024),
    )
    return found


def left_vectors(table: csr_array, count: int) -> tuple[Floats, Floats]:
    """About the first `count` left singular vectors and values: a randomised SVD whose products use all cores."""

    def axes(columns: Floats) -> tuple[Floats, Floats]:
        squares, turn = np.linalg.eigh((columns.T @ columns).astype(np.float64))
        lengths = np.sqrt(np.where(squares > 1e-6 * squares[-1], squares, 0))
        return turn[:, ::-1].astype(np.float32), lengths[::-1].astype(np.float32)

    transposed = table.T.tocsr()
    right = np.random.default_rng(0).standard_normal(
        (table.shape[1], count + 10), np.float32
    )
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
