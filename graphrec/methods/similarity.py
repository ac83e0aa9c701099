"""How alike two rows of ratings are."""

from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import row_numbers
from graphrec.arrays.products import strongest

Measure = Literal["cosine", "jaccard", "pearson", "euclidean"]
# The most similarities that are held at once.
BLOCK_CELLS = 2**22
# Below this, ratings are taken not to vary, and have no correlation.
LEAST_VARIANCE = 1e-9


class Neighbours:
    """A brute-force index of some rows, which finds those nearest to other rows.

    A missing rating counts as 0, except that Pearson leaves it out.
    """

    def __init__(self, rows: csr_array, measure: Measure, keep: int) -> None:
        self._measure = measure
        self._keep = min(keep, rows.shape[0])
        self._columns = self._prepared(rows).T.tocsr()
        self._squared_lengths = self._columns.power(2).sum(axis=0)

    def nearest(self, rows: csr_array, selves: Ints) -> csr_array:
        """For each of `rows`, its largest positive similarities to the indexed rows.

        `selves` gives each row's own place in the index, or -1, so that none is its
        own neighbour.
        """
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
        """Only rows that have an entry in common get a similarity."""
        if self._measure == "pearson":
            return _pearson(rows, self._columns)
        products = rows @ self._columns
        dot = products.data
        # The squared lengths of the two rows of each pair.
        ours = rows.power(2).sum(axis=1)[row_numbers(products)]
        theirs = self._squared_lengths[products.indices]
        if self._measure == "cosine":
            return _with_values(products, dot / np.sqrt(ours * theirs))
        if self._measure == "jaccard":
            return _with_values(products, dot / (ours + theirs - dot))
        distance = np.sqrt((ours + theirs - 2 * dot).clip(0))
        return _with_values(products, (dot > 0) / (1 + distance))


def _pearson(rows: csr_array, columns: csr_array) -> csr_array:
    """Each row's correlation with each column, over the places where both are rated."""
    x, y = rows.astype(float), columns.astype(float)
    has_x, has_y = _with_values(x, np.ones(x.nnz)), _with_values(y, np.ones(y.nnz))
    common = has_x @ has_y
    # A correlation takes two points.
    common.data[common.data < 2] = 0
    common.eliminate_zeros()
    pairs = (row_numbers(common), common.indices)

    def summed(left: csr_array, right: csr_array) -> Floats:
        sums: Floats = (left @ right).toarray()[pairs]
        return sums

    # Each of the three moments is n ** 2 times too large, which cancels.
    n = common.data
    sum_x, sum_y = summed(x, has_y), summed(has_x, y)
    covariance = n * summed(x, y) - sum_x * sum_y
    variance_x = n * summed(x.power(2), has_y) - sum_x**2
    variance_y = n * summed(has_x, y.power(2)) - sum_y**2
    variances = variance_x * variance_y
    variances = np.where(variances > LEAST_VARIANCE, variances, np.inf)
    return _with_values(common, covariance / np.sqrt(variances))


def _with_values(rows: csr_array, values: Floats | np.ndarray) -> csr_array:
    """A matrix with other values in the same places."""
    indices, indptr = rows.indices.copy(), rows.indptr.copy()
    return csr_array((values.astype(np.float32), indices, indptr), rows.shape)
