"""The compiled loops that fill each user's list: the ranking formula, and the rules that every list keeps.

numba's cache misses changes in other files, so these loops call nothing outside this one.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.kernels import Places, Rows

ZERO, ONE = np.float32(0), np.float32(1)
# In `series`, `seasons` and `bases`, for a game that has none.
NONE = -1
# A game in none of a user's neighbour lists is taken to gain at most this share of its bound over its rough score.
LIKELY_GAIN = np.float32(0.6)
# So many of a group's best games are scored for each of its users in any case.
FEWEST_CANDIDATES = 500


class Allowed(NamedTuple):
    """What lists may hold. A work or a series goes by the number of its first game.

    For each game: its work, series and season, the work that it needs as its base, and whether it is `barred`.
    For each user: the works that they own, those that count as a base for them, and their newest season of each series.
    For each list: its user, and how many entries one series may have.
    """

    works: Ints
    series: Ints
    seasons: Ints
    bases: Ints
    barred: Flags
    owned_works: Rows
    owned_bases: Rows
    owned_seasons: Rows
    users: Ints
    per_series: Ints

    def of_lists(self, rows: Ints) -> "Allowed":
        return self._replace(users=self.users[rows], per_series=self.per_series[rows])


class Marks(NamedTuple):
    """One user's rows of `Allowed` spread out, with the works that were offered to their list."""

    is_owned: Flags
    is_base: Flags
    newest_season: Floats
    offered_to: Ints


class Games(NamedTuple):
    """A row for each game. `item_vectors` are targets followed by priors. `saturations` go with `neighbours`.

    The games that are `alike` in keywords are only candidates.
    """

    item_vectors: Floats
    keywords: Rows
    neighbours: tuple[Rows, ...]
    saturations: Floats
    alike: Rows


class Queries(NamedTuple):
    """A row for each user, with the parts' weights already in `vectors` and `profiles`.

    A query vector times an item vector is `vector` + `quality` + `popular`, and a profile times a game's keywords is
    `keywords`. For each neighbour list there is a history to add it up by, and a column of `list_weights`.
    """

    vectors: Floats
    profiles: Rows
    shares: Rows
    histories: tuple[Rows, ...]
    list_weights: Floats


class Candidates(NamedTuple):
    """For each group of users, every game's `rough` score, and an `order` whose first `sorted` are the best, falling.

    For each user, their `group`, and how far a game can get above its rough score by its vector and by its keywords.
    """

    rough: Floats
    order: Ints
    sorted: int
    group: Ints
    vector_margin: Floats
    keyword_bound: Floats


class Lists(NamedTuple):
    """A row for each user, best first. Where too few games qualify, a row ends in -1 and -inf.

    `parts` has those of PARTS but the last, which is what they leave of the score.
    """

    games: Ints
    scores: Floats
    parts: Floats

    def of_users(self, rows: Ints) -> "Lists":
        return Lists(self.games[rows], self.scores[rows], self.parts[rows])

    @classmethod
    def empty(cls, users: int, top: int, parts: int = 0) -> "Lists":
        shape = users, top
        return cls(
            np.full(shape, -1),
            np.full(shape, -np.inf, np.float32),
            np.zeros((*shape, parts), np.float32),
        )


@njit(nogil=True, cache=True)
def _no_marks(games: int) -> Marks:
    return Marks(
        np.zeros(games, np.bool_),
        np.zeros(games, np.bool_),
        np.zeros(games, np.float32),
        np.full(games, NONE),
    )


@njit(nogil=True, cache=True)
def _mark(marks: Marks, allowed: Allowed, row: int, on: bool) -> None:
    user = allowed.users[row]
    works, bases, seasons = (
        allowed.owned_works,
        allowed.owned_bases,
        allowed.owned_seasons,
    )
    for entry in range(works.starts[user], works.starts[user + 1]):
        marks.is_owned[works.columns[entry]] = on
    for entry in range(bases.starts[user], bases.starts[user + 1]):
        marks.is_base[bases.columns[entry]] = on
    for entry in range(seasons.starts[user], seasons.starts[user + 1]):
        marks.newest_season[seasons.columns[entry]] = seasons.values[entry] * on


@njit(nogil=True, cache=True, forceinline=True)
def _qualifies(game: int, allowed: Allowed, marks: Marks) -> bool:
    if allowed.barred[game] or marks.is_owned[allowed.works[game]]:
        return False
    if allowed.bases[game] != NONE and not marks.is_base[allowed.bases[game]]:
        return False
    return bool(
        allowed.seasons[game] == NONE
        or allowed.seasons[game] > marks.newest_season[allowed.series[game]]
    )


@njit(nogil=True, cache=True, forceinline=True)
def _rival(games: Ints, game: int, allowed: Allowed, marks: Marks, user: int) -> int:
    """The place that a game must win: that of its work, or else the last of its series if that is full, or the last."""
    work, series = allowed.works[game], allowed.series[game]
    if marks.offered_to[work] == user:
        for place in range(len(games)):
            if games[place] >= 0 and allowed.works[games[place]] == work:
                return place
    marks.offered_to[work] = user
    if series != NONE and allowed.per_series[user] < len(games):
        taken = 0
        for place in range(len(games)):
            taken += games[place] >= 0 and allowed.series[games[place]] == series
            if taken == allowed.per_series[user]:
                return place
    return len(games) - 1


@njit(nogil=True, cache=True)
def _replace(games: Ints, scores: Floats, last: int, game: int, score: float) -> None:
    """Put a game in for the one at `last` if it is better, and keep the list best first, with ties in row order."""
    if score < scores[last] or (score == scores[last] and game > games[last]):
        return
    # Counting and two separate moves compile to wide instructions. Unsigned places spare checks for negative ones.
    place = 0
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
def choose(totals: Floats, allowed: Allowed, lists: Lists) -> None:
    """Fill each user's list from their row of `totals`."""
    marks = _no_marks(totals.shape[1])
    for user in range(len(totals)):
        _mark(marks, allowed, user, True)
        games, scores = lists.games[user], lists.scores[user]
        floor = scores[-1]
        for game in range(totals.shape[1]):
            if totals[user, game] > floor and _qualifies(game, allowed, marks):
                _replace(
                    games,
                    scores,
                    _rival(games, game, allowed, marks, user),
                    game,
                    totals[user, game],
                )
                floor = scores[-1]
        _mark(marks, allowed, user, False)


@njit(nogil=True, cache=True)
def _add_neighbours(
    history: Rows,
    user: int,
    table: Rows,
    sums: Floats,
    place_of: Places,
    found: Places,
    count: int,
) -> int:
    """Add up the rows of `table` for a user's games. A game's sum is at its place among the `count` found so far."""
    for entry in range(history.starts[user], history.starts[user + 1]):
        game, share = history.columns[entry], history.values[entry]
        for n in range(table.starts[game], table.starts[game + 1]):
            neighbour = table.columns[n]
            is_new = place_of[neighbour] == 0
            found[count] = neighbour
            place_of[neighbour] += is_new * count
            count += is_new
            sums[place_of[neighbour]] += share * table.values[n]
    return count


@njit(nogil=True, cache=True, forceinline=True)
def _saturated(total: np.float32, saturation: np.float32) -> np.float32:
    if saturation == 0 or total == 0:
        return total
    return np.float32(math.copysign(math.log(ONE + saturation * abs(total)), total))


@njit(nogil=True, cache=True, forceinline=True)
def _keyword_paths(keywords: Rows, game: int, profile: Floats) -> np.float32:
    total = ZERO
    for n in range(keywords.starts[game], keywords.starts[game + 1]):
        total += keywords.values[n] * profile[keywords.columns[n]]
    return total


@njit(nogil=True, cache=True, forceinline=True)
def _spread(table: Rows, row: int, dense: Floats, on: bool) -> None:
    for entry in range(table.starts[row], table.starts[row + 1]):
        dense[table.columns[entry]] = table.values[entry] * on


@njit(nogil=True, cache=True, forceinline=True)
def _dot(left: Floats, i: int, right: Floats, j: int, size: int) -> np.float32:
    total = ZERO
    for n in range(size):
        total += left[i, n] * right[j, n]
    return total


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def rank(
    model: Games,
    queries: Queries,
    allowed: Allowed,
    candidates: Candidates,
    sizes: tuple[int, int],
    lists: Lists,
) -> None:
    """Score each user's neighbours, and then their group's best games until none can get into the list.

    `sizes` are the numbers of a target's dimensions and of keywords. The `parts` that it fills in are one for each
    neighbour list, then `vector` and `keywords`.
    """
    dimensions, keyword_count = sizes
    size, width = model.item_vectors.shape
    item_vectors, query_vectors, keywords = (
        model.item_vectors,
        queries.vectors,
        model.keywords,
    )
    rough, order, barred, list_count = (
        candidates.rough,
        candidates.order,
        allowed.barred,
        len(model.neighbours),
    )
    marks, profile = _no_marks(size), np.zeros(keyword_count, np.float32)
    # Place 0 stands for every game that is no neighbour, and its sums stay 0.
    place_of, found = np.zeros(size, np.uint32), np.zeros(size + 2, np.uint32)
    sums, listed = (
        np.zeros((list_count, size + 2), np.float32),
        np.zeros(size + 2, np.float32),
    )
    unused = np.zeros(size + 2, np.float32)

    for user in range(len(query_vectors)):
        _mark(marks, allowed, user, True)
        _spread(queries.profiles, user, profile, True)
        count: Any = np.int64(
            1
        )  # For a plain 1, numba would compile _add_neighbours a second time.
        count = _add_neighbours(
            queries.shares, user, model.alike, unused, place_of, found, count
        )
        for n in range(list_count):
            count = _add_neighbours(
                queries.histories[n],
                user,
                model.neighbours[n],
                sums[n],
                place_of,
                found,
                count,
            )
            weight, saturation = queries.list_weights[user, n], model.saturations[n]
            for place in range(1, count):
                sums[n, place] = weight * _saturated(sums[n, place], saturation)
                listed[place] += sums[n, place]

        games, scores, group = (
            lists.games[user],
            lists.scores[user],
            candidates.group[user],
        )
        floor, keyword_bound = scores[-1], candidates.keyword_bound[user]
        bound = candidates.vector_margin[user] + keyword_bound
        for turn in range(1, count + size):
            if turn < count:
                game, score = int(found[turn]), listed[turn]
                if score + rough[group, game] + bound < floor:
                    continue
            else:
                game, score = order[group, turn - count], ZERO
                is_behind = (
                    turn > count + FEWEST_CANDIDATES
                    and rough[group, game] + LIKELY_GAIN * bound < floor
                )
                if (barred[game] or is_behind) and turn - count < candidates.sorted:
                    break
                if barred[game] or is_behind or place_of[game]:
                    continue
            score += _dot(query_vectors, user, item_vectors, game, width)
            if score + keyword_bound >= floor:
                score += _keyword_paths(keywords, game, profile)
                if score >= floor and _qualifies(game, allowed, marks):
                    _replace(
                        games,
                        scores,
                        _rival(games, game, allowed, marks, user),
                        game,
                        score,
                    )
                    floor = scores[-1]

        parts = lists.parts[user]
        for entry in range(len(games)):
            game = games[entry]
            if game >= 0:
                for n in range(list_count):
                    parts[entry, n] = sums[n, place_of[game]]
                parts[entry, list_count] = _dot(
                    query_vectors, user, item_vectors, game, dimensions
                )
                parts[entry, list_count + 1] = _keyword_paths(keywords, game, profile)
        for place in range(1, count):
            place_of[found[place]] = listed[place] = 0
        sums[:, :count] = 0
        _spread(queries.profiles, user, profile, False)
        _mark(marks, allowed, user, False)


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"})
def cited_games(
    model: Games,
    sources: tuple[Floats, Rows],
    tastes: tuple[Rows, Rows],
    uses_whole: Flags,
    weights: Floats,
    entries: Any,
) -> Ints:
    """For each entry, the user's liked game that alone speaks most for it, or -1.

    `sources` are the games' vectors and keywords as they count in a history.
    `tastes` are the users' shares and weights, with the same sorted columns. `model.neighbours` are transposed.
    `weights` has a row for each user, with the lists, `vector` and `keywords`. `entries` are the users, the games in
    rising order, and the number of keywords.
    """
    (users, games, keyword_count), (recent, whole), list_count = (
        entries,
        tastes,
        len(model.neighbours),
    )
    found, keywords = np.full(len(games), -1), np.zeros(keyword_count, np.float32)
    source_vectors, source_keywords = sources
    named_by = np.zeros((list_count, len(source_vectors)), np.float32)
    for entry in range(len(games)):
        user, game, strongest = users[entry], games[entry], ZERO
        if entry == 0 or game != games[entry - 1]:
            _spread(model.keywords, game, keywords, True)
            for n in range(list_count):
                _spread(model.neighbours[n], game, named_by[n], True)
        for review in range(whole.starts[user], whole.starts[user + 1]):
            own, share, weight = (
                whole.columns[review],
                recent.values[review],
                whole.values[review],
            )
            if weight <= 0:
                continue
            strength = ZERO
            for n in range(list_count):
                given = (weight if uses_whole[n] else share) * named_by[n, own]
                strength += weights[user, n] * _saturated(given, model.saturations[n])
            if share:
                cosine = _dot(
                    source_vectors,
                    own,
                    model.item_vectors,
                    game,
                    source_vectors.shape[1],
                )
                paths = _keyword_paths(source_keywords, own, keywords)
                strength += share * (
                    weights[user, list_count] * cosine
                    + weights[user, list_count + 1] * paths
                )
            if strength > strongest:
                found[entry], strongest = own, strength
        if entry == len(games) - 1 or game != games[entry + 1]:
            _spread(model.keywords, game, keywords, False)
            for n in range(list_count):
                _spread(model.neighbours[n], game, named_by[n], False)
    return found
