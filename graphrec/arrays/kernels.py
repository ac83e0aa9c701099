"""Compiled loops over sparse matrices, for what scipy does slowly or not at all."""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.compiling import compiled

# Unsigned, which spares numba a check for a negative index at each use.
Indices = NDArray[np.uint32]


class Rows(NamedTuple):
    """A CSR matrix, always in the same types, so that each loop is compiled once."""

    # Row i has the entries from starts[i] up to starts[i + 1].
    starts: Indices
    columns: Indices
    values: Floats

    @classmethod
    def of(cls, table: csr_array) -> "Rows":
        return cls(
            starts=np.asarray(table.indptr, np.int32).view(np.uint32),
            columns=np.asarray(table.indices, np.int32).view(np.uint32),
            values=np.asarray(table.data, np.float32),
        )


@compiled(fastmath={"contract"})
def multiply(left: Rows, right: Floats, rows: Ints, product: Floats) -> None:
    """Add some rows of left @ right to `product`.

    scipy is three times as slow, as it uses no SIMD instructions.
    """
    for row in rows:
        start, end = np.int64(left.starts[row]), np.int64(left.starts[row + 1])
        # Four entries at a time, so that their rows of `right` are fetched together.
        for entry in range(start, end - 3, 4):
            i, j, k, m = left.columns[entry : entry + 4]
            a, b, c, d = left.values[entry : entry + 4]
            for n in range(right.shape[1]):
                product[row, n] += (
                    a * right[i, n]
                    + b * right[j, n]
                    + c * right[k, n]
                    + d * right[m, n]
                )
        left_over = (end - start) % 4
        for entry in range(end - left_over, end):
            column, value = left.columns[entry], left.values[entry]
            for n in range(right.shape[1]):
                product[row, n] += value * right[column, n]


@compiled()
def largest_of_product(
    left: Rows, right: Rows, width: int, rows: Ints, keep: int
) -> Rows:
    """The `keep` largest positive entries in some rows of left @ right, unsorted.

    `right` has `width` columns. Of equal entries, the earlier columns are kept.
    """
    starts = np.zeros(len(rows) + 1, np.uint32)
    columns = np.empty(len(rows) * keep, np.uint32)
    values = np.empty(len(rows) * keep, np.float32)
    stored = 0
    # One row of the product, and which of its columns have been added to.
    sums = np.zeros(width, np.float32)
    is_touched = np.zeros(width, np.bool_)
    touched = np.empty(width + 1, np.uint32)
    # Positive floats sort as their bits do. So one integer, with a sum's bits above
    # its reversed column, sorts by the sum and breaks ties by the column.
    sum_bits = sums.view(np.int32)
    last_column = 2**32 - 1
    for place, row in enumerate(rows):
        count = 0
        for entry in range(left.starts[row], left.starts[row + 1]):
            inner, factor = left.columns[entry], left.values[entry]
            for other in range(right.starts[inner], right.starts[inner + 1]):
                column = right.columns[other]
                sums[column] += factor * right.values[other]
                # Always writing, and only sometimes counting, is faster than a branch.
                touched[count] = column
                count += not is_touched[column]
                is_touched[column] = True
        heap = [0] * min(keep, count)
        for column in touched[:count]:
            key = (np.int64(sum_bits[column]) << 32) + last_column - column
            if key > heap[0] and sums[column] > 0:
                heapq.heapreplace(heap, key)
        for key in heap:
            if key:
                columns[stored] = last_column - (key & last_column)
                values[stored] = sums[columns[stored]]
                stored += 1
        starts[place + 1] = stored
        for column in touched[:count]:
            sums[column] = 0
            is_touched[column] = False
    return Rows(starts, columns[:stored].copy(), values[:stored].copy())


@compiled()
def submatrices(square: Rows, picks: NDArray[np.int32], order: Ints) -> Floats:
    """For each row of `picks`, a dense matrix of those rows and columns of `square`.

    `order` sorts the flattened picks, so that each row of `square` is unpacked once.
    """
    size = picks.shape[1]
    found = np.empty((len(picks), size, size), np.float32)
    dense_row = np.zeros(len(square.starts), np.float32)
    unpacked = -1
    for place in order:
        block, line = divmod(place, size)
        if picks[block, line] != unpacked:
            unpacked = picks[block, line]
            dense_row[:] = 0
            for entry in range(square.starts[unpacked], square.starts[unpacked + 1]):
                dense_row[square.columns[entry]] = square.values[entry]
        for n in range(size):
            found[block, line, n] = dense_row[np.uint32(picks[block, n])]
    return found


@compiled()
def row_products(table: Rows, width: int, pairs: Rows) -> Floats:
    """For each entry [i, j] of `pairs`, row i of `table` times its row j."""
    found = np.zeros(len(pairs.columns), np.float32)
    dense_row = np.zeros(width, np.float32)
    for first in range(len(pairs.starts) - 1):
        start, end = table.starts[first], table.starts[first + 1]
        dense_row[table.columns[start:end]] = table.values[start:end]
        for pair in range(pairs.starts[first], pairs.starts[first + 1]):
            second = pairs.columns[pair]
            for entry in range(table.starts[second], table.starts[second + 1]):
                found[pair] += table.values[entry] * dense_row[table.columns[entry]]
        dense_row[table.columns[start:end]] = 0
    return found


@compiled(fastmath={"reassoc", "contract"})
def dense_row_products(left: Floats, right: Floats, pairs: Rows) -> Floats:
    """For each entry [i, j] of `pairs`, row i of `left` times row j of `right`."""
    found = np.zeros(len(pairs.columns), np.float32)
    for first in range(len(pairs.starts) - 1):
        for pair in range(pairs.starts[first], pairs.starts[first + 1]):
            second = pairs.columns[pair]
            total = np.float32(0)
            for axis in range(left.shape[1]):
                total += left[first, axis] * right[second, axis]
            found[pair] = total
    return found


@compiled()
def shared_users(by_game: Rows, by_user: Rows, pairs: Rows) -> tuple[Floats, Floats]:
    """For each entry [i, j] of `pairs`: how many users have both, and j after i.

    `by_user` has each review's position in its history. `by_game` is its transpose.
    """
    games = len(pairs.starts) - 1
    # The counts of pair n are in slot n + 1. Slot 0 takes those of all other games,
    # which is faster than testing for them.
    both = np.zeros(len(pairs.columns) + 1, np.float32)
    later = np.zeros(len(pairs.columns) + 1, np.float32)
    slot_of = np.zeros(games, np.int64)
    for game in range(games):
        for pair in range(pairs.starts[game], pairs.starts[game + 1]):
            slot_of[pairs.columns[pair]] = pair + 1
        for review in range(by_game.starts[game], by_game.starts[game + 1]):
            user, position = by_game.columns[review], by_game.values[review]
            for other in range(by_user.starts[user], by_user.starts[user + 1]):
                slot = slot_of[by_user.columns[other]]
                both[slot] += 1
                later[slot] += by_user.values[other] > position
        slot_of[pairs.columns[pairs.starts[game] : pairs.starts[game + 1]]] = 0
    return both[1:], later[1:]


@compiled()
def shared_columns(table: Rows, firsts: Ints, seconds: Ints, keep: int) -> Ints:
    """For pairs of rows, the `keep` columns where their product is largest.

    The largest comes first, and -1 fills up. `table` must have sorted indices.
    """
    found = np.full((len(firsts), keep), -1)
    products = np.zeros(keep, np.float32)
    for pair in range(len(firsts)):
        first, second = firsts[pair], seconds[pair]
        other, end = np.int64(table.starts[second]), np.int64(table.starts[second + 1])
        products[:] = 0
        for entry in range(table.starts[first], table.starts[first + 1]):
            column = np.int64(table.columns[entry])
            while other < end and table.columns[other] < column:
                other += 1
            if other == end or table.columns[other] != column:
                continue
            product = table.values[entry] * table.values[other]
            # An insertion sort, in which the last one drops out.
            place = keep
            while place > 0 and product > products[place - 1]:
                place -= 1
                if place + 1 < keep:
                    found[pair, place + 1] = found[pair, place]
                    products[place + 1] = products[place]
                found[pair, place] = column
                products[place] = product
    return found
