"""Building, scaling and reading matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints


def matrix(
    values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]
) -> csr_array:
    """A sparse matrix in which repeated places add up."""
    where = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array(
        (np.broadcast_to(np.asarray(values, np.float32), where[0].shape), where), shape
    )


def diagonal(values: ArrayLike) -> csr_array:
    return sparse.diags_array(np.asarray(values, np.float32), format="csr")


def scaled(
    table: csr_array, rows: ArrayLike | None = None, columns: ArrayLike | None = None
) -> csr_array:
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


def entries(table: csr_array, rows: Ints, columns: Ints) -> Floats:
    """table[rows, columns] as a dense array, for indices that broadcast together."""
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:
        return np.zeros(rows.shape, np.float32)
    return table[rows.ravel(), columns.ravel()].reshape(rows.shape)  # type: ignore[no-any-return]


def row_numbers(rows: csr_array) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
