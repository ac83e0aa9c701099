"""Building, scaling and reading matrices."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints


def matrix(
    values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]
) -> csr_array:
    """A sparse matrix in which repeated entries add up. `values` may be one number."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    values = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    return csr_array((values, (rows, columns)), shape)


def added_up[Summand](summands: Iterable[Summand]) -> Summand:
    """Unlike `sum`, it does not start from 0, and so does not copy a lone matrix."""
    return reduce(operator.add, summands)


def diagonal(values: ArrayLike) -> csr_array:
    return sparse.diags_array(np.asarray(values, np.float32), format="csr")


def without_diagonal(square: csr_array) -> csr_array:
    return square - diagonal(square.diagonal())


def scaled(
    table: csr_array, rows: ArrayLike | None = None, columns: ArrayLike | None = None
) -> csr_array:
    """A copy with each row and each column multiplied by its factor.

    It is several times as fast as products with diagonal matrices.
    """
    table = csr_array(table, dtype=np.float32, copy=True)
    if rows is not None:
        table.data *= np.repeat(np.asarray(rows, np.float32), np.diff(table.indptr))
    if columns is not None:
        table.data *= np.asarray(columns, np.float32).take(table.indices)
    return table


def inverse(values: Any) -> Floats:
    """1 / values, and 0 where they are 0."""
    values = np.asarray(values, np.float32)
    inverses: Floats = np.zeros_like(values)
    np.divide(1, values, out=inverses, where=values != 0)
    return inverses


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return vectors * inverse(np.linalg.norm(vectors, axis=1, keepdims=True))


def unit_rows(rows: csr_array) -> csr_array:
    """`unit` for a sparse matrix."""
    return scaled(rows, inverse(np.sqrt(rows.power(2).sum(axis=1))))


def shares(rows: csr_array) -> csr_array:
    """Each row divided by the sum of its absolute values."""
    return scaled(rows, inverse(abs(rows).sum(axis=1)))


def entries(table: csr_array, rows: Ints, columns: Ints) -> Floats:
    """table[rows, columns] as a dense array, for indices that broadcast together."""
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:
        return np.zeros(rows.shape, np.float32)
    values: Floats = table[rows.ravel(), columns.ravel()]
    return values.reshape(rows.shape)


def row_numbers(rows: csr_array) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
