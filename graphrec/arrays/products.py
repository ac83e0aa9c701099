"""Products of large sparse matrices, on all cores."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.kernels import Rows, largest_of_product, multiply
from graphrec.arrays.operations import diagonal
from graphrec.arrays.parallel import in_parallel, in_pieces

ROWS_AT_ONCE = 1024


def product(left: csr_array, right: Floats) -> Floats:
    """left @ right on all cores."""
    left_rows, right = Rows.of(left), np.ascontiguousarray(right, np.float32)
    found = np.zeros((left.shape[0], right.shape[1]), np.float32)
    pieces = in_pieces(np.arange(len(found)), ROWS_AT_ONCE)
    in_parallel(lambda rows: multiply(left_rows, right, rows, found), pieces)
    return found


def strongest_product(left: csr_array, right: csr_array, keep: int) -> csr_array:
    """The `keep` largest positive entries in each row of left @ right.

    The whole product is never held. Of equal entries, the earlier columns are kept.
    """
    height, width = left.shape[0], right.shape[1]
    if not (left.nnz and right.nnz and keep):
        return csr_array((height, width), dtype=np.float32)
    left_rows, right_rows = Rows.of(left.tocsr()), Rows.of(right.tocsr())

    def piece(rows: Ints) -> csr_array:
        found = largest_of_product(left_rows, right_rows, width, rows, min(keep, width))
        columns, starts = found.columns.view(np.int32), found.starts.view(np.int32)
        return csr_array((found.values, columns, starts), (len(rows), width))

    pieces = in_parallel(piece, in_pieces(np.arange(height), ROWS_AT_ONCE))
    return sparse.vstack(pieces, format="csr")


def strongest(rows: csr_array, keep: int) -> csr_array:
    """The `keep` largest positive entries in each row."""
    return strongest_product(rows, diagonal(np.ones(rows.shape[1])), keep)
