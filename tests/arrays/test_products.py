import numpy as np
import pytest
from scipy.sparse import csr_array

from graphrec.arrays.products import strongest, strongest_product


def test_the_largest_positive_entries_are_kept_and_of_equal_ones_the_earlier():
    rows = csr_array(np.array([[1, 3, 1, 1], [-5, 0, 2, 0], [0, 0, 0, 0]]))
    assert strongest(rows, 2).toarray().tolist() == [
        [1, 3, 0, 0],
        [0, 0, 2, 0],
        [0, 0, 0, 0],
    ]


@pytest.mark.parametrize("keep", [0, 1, 7, 1000])
def test_the_strongest_product_is_the_dense_product_sorted_and_cut(keep):
    chance = np.random.default_rng(0)
    # Small whole numbers give exact sums, many ties, and terms that cancel.
    left, right = (
        chance.integers(-2, 4, shape) * (chance.random(shape) < 0.2)
        for shape in [(2500, 20), (20, 30)]
    )
    expected = (left @ right).clip(0)
    falling = np.argsort(-expected, axis=1, kind="stable")
    np.put_along_axis(expected, falling[:, keep:], 0, axis=1)

    found = strongest_product(csr_array(left), csr_array(right.T).T, keep)

    assert (found.toarray() == expected).all()
    assert found.nnz == np.count_nonzero(expected)
