"""Operations on matrices that several methods share."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import row_numbers

MOST_AXES = 32


def principal_axes(rows: csr_array, seed: int) -> Floats:
    """The leading right singular vectors, as columns.

    `rows @ axes` are short dense vectors with about the same angles as the rows.
    """
    _, _, right = randomized_svd(rows, min(MOST_AXES, *rows.shape), random_state=seed)
    axes: Floats = right.T.astype(np.float32)
    return axes


def top_columns(rows: csr_array, keep: int) -> Ints:
    """The columns of each row's `keep` largest positive entries, padded with -1.

    Ties go to the lower column.
    """
    row = row_numbers(rows)
    order = np.lexsort((rows.indices, -rows.data, row))
    rank = np.arange(len(row)) - rows.indptr[row]
    kept = (rank < keep) & (rows.data[order] > 0)
    columns = np.full((rows.shape[0], keep), -1)
    columns[row[kept], rank[kept]] = rows.indices[order][kept]
    return columns


def dense_scores(profiles: csr_array, features: csr_array) -> Floats:
    """profiles @ features.T, as a dense array.

    Nearly every game gets a score, so a product of two sparse matrices would be slow.
    """
    used = np.unique(profiles.indices)
    product: Floats = features[:, used] @ profiles[:, used].T.toarray(order="C")
    return product.T
