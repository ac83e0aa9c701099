"""How alike two rows of ratings are."""

from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import row_numbers
from graphrec.arrays.products import strongest

Measure = Literal["cosine", "jaccard", "pearson", "euclidean"]
BLOCK_CELLS = 2**22


class Neighbours:
    """Finds the nearest of some fixed rows. A missing rating counts as 0, except that Pearson leaves it out."""

    def __init__(self, rows: csr_array, measure: Measure, keep: int) -> None:
        self._measure, self._keep = measure, min(keep, rows.shape[0])
        self._columns = self._prepared(rows).T.tocsr()
        self._squares = self._columns.power(2).sum(axis=0)

    def nearest(self, rows: csr_array, selves: Ints) -> csr_array:
        """The largest positive similarities for each of `rows`, whose own places among the fixed rows are `selves`."""
        size = max(1, BLOCK_CELLS // self._columns.shape[1])
        blocks = []
        for start in range(0, len(selves), size):
            found = self._similarities(self._prepared(rows[start : start + size]))
            found.data[found.indices == selves[start + row_numbers(found)]] = 0
            blocks.append(strongest(found, self._keep))
        return sparse.vstack(blocks, format="csr")

    def _prepared(self, rows: csr_array) -> csr_array:
        return _with_values(rows, rows.data > 0) if self._measure == "jaccard" else rows

    def _similarities(self, rows: csr_array) -> csr_array:
        if self._measure == "pearson":
            return _pearson(rows, self._columns)
        found = rows @ self._columns
        dot, ours, theirs = (
            found.data,
            rows.power(2).sum(axis=1)[row_numbers(found)],
            self._squares[found.indices],
        )
        if self._measure == "cosine":
            return _with_values(found, dot / np.sqrt(ours * theirs))
        if self._measure == "jaccard":
            return _with_values(found, dot / (ours + theirs - dot))
        return _with_values(
            found, (dot > 0) / (1 + np.sqrt((ours + theirs - 2 * dot).clip(0)))
        )


def _pearson(rows: csr_array, columns: csr_array) -> csr_array:
    """The correlation over the places where both have a value."""
    x, y = rows.astype(float), columns.astype(float)
    has_x, has_y = _with_values(x, np.ones(x.nnz)), _with_values(y, np.ones(y.nnz))
    common = has_x @ has_y
    common.data[common.data < 2] = 0
    common.eliminate_zeros()
    n, pairs = common.data, (row_numbers(common), common.indices)
    products = (x, has_y), (has_x, y), (x.power(2), has_y), (has_x, y.power(2)), (x, y)
    sx, sy, sxx, syy, sxy = (
        (left @ right).toarray()[pairs] for left, right in products
    )
    spread = (n * sxx - sx**2) * (n * syy - sy**2)
    return _with_values(
        common, (n * sxy - sx * sy) / np.sqrt(np.where(spread > 1e-9, spread, np.inf))
    )


def _with_values(rows: csr_array, values: Floats | np.ndarray) -> csr_array:
    return csr_array(
        (values.astype(np.float32), rows.indices.copy(), rows.indptr.copy()), rows.shape
    )
