"""Compiled loops over sparse matrices."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints

Places = NDArray[np.uint32]


class Rows(NamedTuple):
    """A sparse matrix, always in the same types, so that each loop is compiled once."""

    starts: Places
    columns: Places
    values: Floats

    @classmethod
    def of(cls, table: csr_array) -> "Rows":
        starts, columns = (
            np.asarray(each, np.int32).view(np.uint32)
            for each in (table.indptr, table.indices)
        )
        return cls(starts, columns, np.asarray(table.data, np.float32))


@njit(nogil=True, cache=True, fastmath={"contract"})
def multiply(left: Rows, right: Floats, rows: Ints, product: Floats) -> None:
    """Add some rows of left @ right to `product`. scipy is three times as slow, as it uses no wide registers."""
    for row in rows:
        start, end = np.int64(left.starts[row]), np.int64(left.starts[row + 1])
        for entry in range(
            start, end - 3, 4
        ):  # Four rows at a time are fetched from memory side by side.
            i, j, k, m = left.columns[entry : entry + 4]
            a, b, c, d = left.values[entry : entry + 4]
            for n in range(right.shape[1]):
                product[row, n] += (
                    a * right[i, n]
                    + b * right[j, n]
                    + c * right[k, n]
                    + d * right[m, n]
                )
        for entry in range(end - (end - start) % 4, end):
            column, value = left.columns[entry], left.values[entry]
            for n in range(right.shape[1]):
                product[row, n] += value * right[column, n]


@njit(nogil=True, cache=True)
def blocks(square: Rows, picks: NDArray[np.int32], order: Ints) -> Floats:
    """For each row of `picks`, those rows and columns of a matrix. `order` sorts all the picks."""
    size, row, unpacked = picks.shape[1], np.zeros(len(square.starts), np.float32), -1
    found = np.empty((len(picks), size, size), np.float32)
    for place in order:
        block, line = divmod(place, size)
        if picks[block, line] != unpacked:
            unpacked, row[:] = picks[block, line], 0
            for entry in range(square.starts[unpacked], square.starts[unpacked + 1]):
                row[square.columns[entry]] = square.values[entry]
        for n in range(size):
            found[block, line, n] = row[np.uint32(picks[block, n])]
    return found


@njit(nogil=True, cache=True)
def row_products(table: Rows, width: int, pairs: Rows) -> Floats:
    """For each entry [i, j] of `pairs`, row i of `table` times its row j."""
    found, row = np.zeros(len(pairs.columns), np.float32), np.zeros(width, np.float32)
    for first in range(len(pairs.starts) - 1):
        own = table.columns[table.starts[first] : table.starts[first + 1]]
        row[own] = table.values[table.starts[first] : table.starts[first + 1]]
        for pair in range(pairs.starts[first], pairs.starts[first + 1]):
            second = pairs.columns[pair]
            for entry in range(table.starts[second], table.starts[second + 1]):
                found[pair] += table.values[entry] * row[table.columns[entry]]
        row[own] = 0
    return found


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def dense_row_products(left: Floats, right: Floats, pairs: Rows) -> Floats:
    """For each entry [i, j] of `pairs`, row i of `left` times row j of `right`."""
    found = np.zeros(len(pairs.columns), np.float32)
    for first in range(len(pairs.starts) - 1):
        for pair in range(pairs.starts[first], pairs.starts[first + 1]):
            second, total = pairs.columns[pair], np.float32(0)
            for axis in range(left.shape[1]):
                total += left[first, axis] * right[second, axis]
            found[pair] = total
    return found


@njit(nogil=True, cache=True)
def shared_users(by_game: Rows, by_user: Rows, pairs: Rows) -> tuple[Floats, Floats]:
    """For each entry [i, j] of `pairs`, how many users have both games, and how many of them have j in a later place.

    `by_user` has each review's place in its history, and `by_game` is its transpose.
    """
    games = len(pairs.starts) - 1
    both, later = (
        np.zeros(len(pairs.columns) + 1, np.float32),
        np.zeros(len(pairs.columns) + 1, np.float32),
    )
    pair_of = np.zeros(
        games, np.int64
    )  # Pair 0 takes the counts that nobody asked for.
    for game in range(games):
        for pair in range(pairs.starts[game], pairs.starts[game + 1]):
            pair_of[pairs.columns[pair]] = pair + 1
        for review in range(by_game.starts[game], by_game.starts[game + 1]):
            user, place = by_game.columns[review], by_game.values[review]
            for other in range(by_user.starts[user], by_user.starts[user + 1]):
                found = pair_of[by_user.columns[other]]
                both[found] += 1
                later[found] += by_user.values[other] > place
        pair_of[pairs.columns[pairs.starts[game] : pairs.starts[game + 1]]] = 0
    return both[1:], later[1:]


@njit(nogil=True, cache=True)
def shared_columns(table: Rows, firsts: Ints, seconds: Ints, keep: int) -> Ints:
    """For pairs of sorted rows, the `keep` columns with the largest products, the largest first and then -1."""
    found, products = np.full((len(firsts), keep), -1), np.zeros(keep, np.float32)
    for pair in range(len(firsts)):
        products[:] = 0
        other, end = (
            np.int64(table.starts[seconds[pair]]),
            np.int64(table.starts[seconds[pair] + 1]),
        )
        for entry in range(table.starts[firsts[pair]], table.starts[firsts[pair] + 1]):
            column = np.int64(table.columns[entry])
            while other < end and table.columns[other] < column:
                other += 1
            if other < end and table.columns[other] == column:
                product, has_place = table.values[entry] * table.values[other], False
                for place in range(keep):
                    if has_place := has_place or product > products[place]:
                        column, found[pair, place] = found[pair, place], column
                        product, products[place] = products[place], product
    return found
