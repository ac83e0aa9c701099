"""Names for the kinds of array, and reading many entries of a sparse one."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def entries(table: csr_array, rows: Ints, columns: Ints) -> Floats:
    """table[rows, columns] as a dense array, for indices that broadcast together."""
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:
        return np.zeros(rows.shape, np.float32)
    return table[rows.ravel(), columns.ravel()].reshape(rows.shape)  # type: ignore[no-any-return]
