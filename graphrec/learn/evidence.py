"""Compiled searches for what reasons cite. Each answers for some entries: a user's row and a game. -1 is nothing."""

import numpy as np
from numba import njit

from graphrec.arrays import Floats, Ints
from graphrec.learn.kernels import Rows


@njit(nogil=True, cache=True)
def listing_sources(histories: Rows, listed_by: Rows, users: Ints, games: Ints) -> Ints:
    """The game of each history whose list gives the most. `listed_by` is the list transposed. `games` are sorted."""
    found, strengths = np.full(len(games), -1), np.zeros(len(listed_by.starts), np.float32)
    for n in range(len(games)):
        first, end = listed_by.starts[games[n]], listed_by.starts[games[n] + 1]
        if n == 0 or games[n] != games[n - 1]:
            for entry in range(first, end):
                strengths[listed_by.columns[entry]] = listed_by.values[entry]
        most = 0.0
        for entry in range(histories.starts[users[n]], histories.starts[users[n] + 1]):
            given = histories.values[entry] * strengths[histories.columns[entry]]
            if given > most:
                found[n], most = histories.columns[entry], given
        if n == len(games) - 1 or games[n] != games[n + 1]:
            for entry in range(first, end):
                strengths[listed_by.columns[entry]] = 0
    return found


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def closest_sources(histories: Rows, sources: Floats, targets: Floats, users: Ints, games: Ints) -> Ints:
    """The game of each history whose vector gives the most."""
    found = np.full(len(games), -1)
    for n in range(len(games)):
        most = 0.0
        for entry in range(histories.starts[users[n]], histories.starts[users[n] + 1]):
            source, cosine = histories.columns[entry], np.float32(0)
            for axis in range(sources.shape[1]):
                cosine += sources[source, axis] * targets[games[n], axis]
            if histories.values[entry] * cosine > most:
                found[n], most = source, histories.values[entry] * cosine
    return found


@njit(nogil=True, cache=True)
def shared_keywords(profiles: Rows, keywords: Rows, count: int, users: Ints, games: Ints, keep: int) -> Ints:
    """The `keep` keywords, of `count` in all, whose paths from each profile to its game weigh the most."""
    found, weights, profile = np.full((len(games), keep), -1), np.zeros(keep, np.float32), np.zeros(count, np.float32)
    for n in range(len(games)):
        first, end = profiles.starts[users[n]], profiles.starts[users[n] + 1]
        if n == 0 or users[n] != users[n - 1]:
            for entry in range(first, end):
                profile[profiles.columns[entry]] = profiles.values[entry]
        weights[:] = 0
        for entry in range(keywords.starts[games[n]], keywords.starts[games[n] + 1]):
            keyword, weight = np.int64(keywords.columns[entry]), keywords.values[entry]
            weight, has_place = weight * profile[keyword], False
            for place in range(keep):
                if has_place := has_place or weight > weights[place]:
                    keyword, weight, found[n, place], weights[place] = found[n, place], weights[place], keyword, weight
        if n == len(games) - 1 or users[n] != users[n + 1]:
            for entry in range(first, end):
                profile[profiles.columns[entry]] = 0
    return found
