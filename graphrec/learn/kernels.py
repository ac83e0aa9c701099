"""The innermost loops, compiled by numba. Its cache misses changes in other files, so none of them calls out."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints

# The two lists from reviews count ln(1 + SATURATION * sum): a second sign adds less than the first.
SATURATION = np.float32(30)
ZERO, ONE = np.float32(0), np.float32(1)
# A game that is in none of a user's lists is taken to gain at most this share of what it could over its rough score.
LIKELY = np.float32(0.5)
# So many of the leads are tried in any case.
FEWEST_LEADS = 500

Places = NDArray[np.uint32]


class Rows(NamedTuple):
    """A sparse matrix, always in the same types, so that each loop is compiled once."""

    starts: Places
    columns: Places
    values: Floats

    @classmethod
    def of(cls, table: csr_array) -> "Rows":
        starts, columns = (np.asarray(each, np.int32).view(np.uint32) for each in (table.indptr, table.indices))
        return cls(starts, columns, np.asarray(table.data, np.float32))


class Sieve(NamedTuple):
    """What lists may hold: no `barred` game, one game of each of the `works`, and no work in a user's `owned`."""

    works: Ints
    barred: Flags
    owned: Rows


class Games(NamedTuple):
    """A row for each game. `points` are targets followed by priors."""

    points: Floats
    keywords: Rows
    next: Rows
    together: Rows
    text: Rows


class Askers(NamedTuple):
    """A row for each user. An aim times a point is `vector` + `popular`, and `weights` are in the order of PARTS."""

    aims: Floats
    recent: Rows
    whole: Rows
    weights: Floats


class Leads(NamedTuple):
    """For each group of users, every game's `rough` score, and an `order` whose first `sorted` are the best, falling.

    For each user, their `group`, and how far above its rough score a game can get by its point (`stray`) and by
    keyword paths (`sway`).
    """

    rough: Floats
    order: Ints
    sorted: int
    group: Ints
    stray: Floats
    sway: Floats


class Lists(NamedTuple):
    """A row for each user, best first. Where too few games qualify, a row ends in -1 and -inf.

    `parts` has those of PARTS but the last, which is what they leave of the score.
    """

    games: Ints
    scores: Floats
    parts: Floats

    @classmethod
    def empty(cls, users: int, top: int, parts: int = 0) -> "Lists":
        shape = users, top
        return cls(np.full(shape, -1), np.full(shape, -np.inf, np.float32), np.zeros((*shape, parts), np.float32))


@njit(nogil=True, cache=True)
def _offer(games: Ints, scores: Floats, game: int, score: float, works: Ints, met: Places, mark: int) -> None:
    """Keep a list best first, with ties in row order. `met` has `mark` for each work that was offered before."""
    place, work = len(games) - 1, works[game]
    if met[work] == mark:
        for n in range(len(games)):
            if games[n] >= 0 and works[games[n]] == work:
                place = n
    met[work] = mark
    if score < scores[place] or (score == scores[place] and game > games[place]):
        return
    # Counting and two separate moves compile to wide instructions. Unsigned places spare checks for negative ones.
    last, place = place, 0
    for n in range(last):
        place += scores[n] > score
    while place < last and scores[place] == score and games[place] < game:
        place += 1
    for n in range(last - 1, place - 1, -1):
        games[np.uint64(n + 1)] = games[np.uint64(n)]
    for n in range(last - 1, place - 1, -1):
        scores[np.uint64(n + 1)] = scores[np.uint64(n)]
    games[place], scores[place] = game, score


@njit(nogil=True, cache=True)
def sift(totals: Floats, sieve: Sieve, lists: Lists) -> None:
    """Fill each user's list from their row of `totals`."""
    (works, barred, owned), games, scores = sieve, lists.games, lists.scores
    met = np.zeros(len(works), np.uint32)
    for user in range(len(totals)):
        for entry in range(owned.starts[user], owned.starts[user + 1]):
            met[owned.columns[entry]] = 2 * user + 1
        floor = scores[user, -1]
        for game in range(totals.shape[1]):
            if totals[user, game] > floor and not barred[game] and met[works[game]] != 2 * user + 1:
                _offer(games[user], scores[user], game, totals[user, game], works, met, 2 * user + 2)
                floor = scores[user, -1]


@njit(nogil=True, cache=True)
def _spread(history: Rows, user: int, table: Rows, sums: Floats, places: Places, found: Places, count: int) -> int:
    """Add up the rows of `table` for a user's games. A column's sum is at its place among the `count` found so far."""
    for entry in range(history.starts[user], history.starts[user + 1]):
        game, share = history.columns[entry], history.values[entry]
        for n in range(table.starts[game], table.starts[game + 1]):
            column = table.columns[n]
            is_new = places[column] == 0
            found[count] = column
            places[column] += is_new * count
            count += is_new
            sums[places[column]] += share * table.values[n]
    return count


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def rank(model: Games, askers: Askers, sieve: Sieve, leads: Leads, keyword_count: int, lists: Lists) -> None:
    """The ranking formula, over the games that a user's lists name and then the leads, until none can get in."""
    points, keywords, (works, barred, owned) = model.points, model.keywords, sieve
    aims, weights, rough, order = askers.aims, askers.weights, leads.rough, leads.order
    room = max(len(points), keyword_count) + 2
    met, places, found = np.zeros(room, np.uint32), np.zeros(room, np.uint32), np.zeros(room, np.uint32)
    shared, held = np.zeros(room, np.uint32), np.zeros(room, np.uint32)
    nexts, togethers = np.zeros(room, np.float32), np.zeros(room, np.float32)
    texts, profile = np.zeros(room, np.float32), np.zeros(room, np.float32)

    def product(user: int, game: int, dimensions: int) -> np.float32:
        total = ZERO
        for n in range(dimensions):
            total += aims[user, n] * points[game, n]
        return total

    def paths(user: int, game: int) -> np.float32:
        total = ZERO
        for n in range(keywords.starts[game], keywords.starts[game + 1]):
            total += keywords.values[n] * profile[shared[keywords.columns[n]]]
        return total * np.float32(weights[user, 4])

    for user in range(len(aims)):
        for entry in range(owned.starts[user], owned.starts[user + 1]):
            met[owned.columns[entry]] = 2 * user + 1
        # Place 0 stands for whatever was not found, and its sums stay 0.
        first: Any = np.int64(1)  # For a plain 1, numba would compile _spread a second time.
        count = _spread(askers.recent, user, model.next, nexts, places, found, first)
        count = _spread(askers.whole, user, model.together, togethers, places, found, count)
        for place in range(1, count):
            if nexts[place]:
                nexts[place] = weights[user, 0] * math.log(ONE + SATURATION * nexts[place])
            if togethers[place]:
                togethers[place] = weights[user, 1] * math.log(ONE + SATURATION * togethers[place])
        count = _spread(askers.recent, user, model.text, texts, places, found, count)
        for place in range(1, count):
            texts[place] *= weights[user, 2]
        keywords_held = _spread(askers.recent, user, keywords, profile, shared, held, first)

        games, scores, group = lists.games[user], lists.scores[user], leads.group[user]
        floor, stray, sway = scores[-1], leads.stray[user], leads.sway[user]
        for turn in range(1, count + len(points)):
            if turn < count:
                game, score = int(found[turn]), nexts[turn] + togethers[turn] + texts[turn]
                if score + rough[group, game] + stray + sway < floor:
                    continue
            else:
                game, score = order[group, turn - count], ZERO
                if barred[game] or (
                    turn > count + FEWEST_LEADS and rough[group, game] + LIKELY * (stray + sway) < floor
                ):
                    if turn - count < leads.sorted:
                        break
                    continue
                if places[game]:
                    continue
            score += product(user, game, points.shape[1])
            if score + sway >= floor and not barred[game] and met[works[game]] != 2 * user + 1:
                score += paths(user, game)
                if score >= floor:
                    _offer(games, scores, game, score, works, met, 2 * user + 2)
                    floor = scores[-1]

        parts = lists.parts[user]
        for n in range(len(games)):
            game = games[n]
            if game >= 0:
                place = places[game]
                parts[n, 0], parts[n, 1], parts[n, 2] = nexts[place], togethers[place], texts[place]
                parts[n, 3], parts[n, 4] = product(user, game, points.shape[1] - 2), paths(user, game)
        for place in range(1, count):
            places[found[place]] = nexts[place] = togethers[place] = texts[place] = 0
        for place in range(1, keywords_held):
            shared[held[place]] = profile[place] = 0


@njit(nogil=True, cache=True, fastmath={"contract"})
def multiply(left: Rows, right: Floats, rows: Ints, product: Floats) -> None:
    """Add some rows of left @ right to `product`. scipy is three times as slow, as it uses no wide registers."""
    for row in rows:
        start, end = np.int64(left.starts[row]), np.int64(left.starts[row + 1])
        for entry in range(start, end - 3, 4):  # Four rows at a time are fetched from memory side by side.
            i, j, k, m = left.columns[entry : entry + 4]
            a, b, c, d = left.values[entry : entry + 4]
            for n in range(right.shape[1]):
                product[row, n] += a * right[i, n] + b * right[j, n] + c * right[k, n] + d * right[m, n]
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
