"""Operations on matrices that several methods share."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import row_numbers

DIRECTIONS = 32


def directions(rows: csr_array, seed: int) -> Floats:
    """The main axes of the rows, as columns. `rows @ directions` are short vectors with about the same angles."""
    axes: Floats = randomized_svd(
        rows, min(DIRECTIONS, *rows.shape), random_state=seed
    )[2].T.astype(np.float32)
    return axes


def leading(rows: csr_array, keep: int) -> Ints:
    """The columns of each row's `keep` largest positive entries, ties in column order, filled up with -1."""
    row = row_numbers(rows)
    order = np.lexsort((rows.indices, -rows.data, row))
    rank = np.arange(len(row)) - rows.indptr[row]
    kept = (rank < keep) & (rows.data[order] > 0)
    found = np.full((rows.shape[0], keep), -1)
    found[row[kept], rank[kept]] = rows.indices[order][kept]
    return found


def match(profiles: csr_array, features: csr_array) -> Floats:
    """profiles @ features.T as a dense array. Nearly every game gets a score, for which a sparse product is slow."""
    used = np.unique(profiles.indices)
    product: Floats = features[:, used] @ profiles[:, used].T.toarray(order="C")
    return product.T
