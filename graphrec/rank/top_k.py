"""The compiled loops that fill each user's list, and the arrays that they work on.

They have three jobs, which come in this order:

- `choose` takes the best games from given scores, under the rules that all lists keep.
- `rank` works out the hybrid's scores as it searches, under the same rules.
- `cited_games` finds the user's game that does most for each entry's score.

They share one file because they share helpers, and numba's cache would miss a change
to a helper in another file.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.compiling import compiled
from graphrec.arrays.kernels import Indices, Rows

# A plain 0 or 1 would turn the loops' sums into float64.
ZERO = np.float32(0)
ONE = np.float32(1)
# Stands for no game, series, season or base game.
NONE = -1
# A game that is no neighbour of the user's games is taken to gain at most this share
# of what it could gain over its rough score. It is what makes the search approximate.
LIKELY_GAIN = np.float32(0.6)
# So many of a group's best games are scored for each of its users in any case.
FEWEST_CANDIDATES = 500
# Lets sums be reordered and fused, which SIMD instructions need.
FAST_SUMS = {"reassoc", "contract"}


# Filling a list under the rules


class Lists(NamedTuple):
    """A row for each user, best first. A short list ends in games of -1."""

    games: Ints
    # -inf where there is no game.
    scores: Floats
    # Users x entries x WEIGHTED_PARTS. `popular` is what they leave of the score.
    parts: Floats

    def of_users(self, rows: Ints) -> "Lists":
        return Lists(self.games[rows], self.scores[rows], self.parts[rows])

    def put(self, rows: Ints, lists: "Lists") -> None:
        self.games[rows], self.scores[rows], self.parts[rows] = lists

    @classmethod
    def empty(cls, users: int, top: int, parts: int = 0) -> "Lists":
        return cls(
            games=np.full((users, top), NONE),
            scores=np.full((users, top), -np.inf, np.float32),
            parts=np.zeros((users, top, parts), np.float32),
        )


class Allowed(NamedTuple):
    """What lists may hold. A work or a series goes by the number of its first game."""

    # For each game. A list holds one game of a work, which is all of its editions.
    works: Ints
    series: Ints
    seasons: Ints
    # The work that a user must have to be offered this add-on.
    bases: Ints
    # Whether the game is kept out of everyone's list.
    barred: Flags
    # A user must have one of a game's platforms, if it has any.
    platforms: Rows
    platform_count: int

    # A row for each user: the works that they have, those that count as a base game
    # for them, their newest season of each series, and their platforms.
    owned_works: Rows
    owned_bases: Rows
    owned_seasons: Rows
    owned_platforms: Rows

    # For each list: its user, and how many of its entries one series may take.
    users: Ints
    per_series: Ints

    def of_lists(self, rows: Ints) -> "Allowed":
        return self._replace(users=self.users[rows], per_series=self.per_series[rows])


class Marks(NamedTuple):
    """One user's rows of `Allowed` as dense arrays, which are reused for the next."""

    is_owned: Flags
    is_base: Flags
    newest_season: Floats
    # For each platform, how many of the user's games are for it.
    games_on: Floats
    # For each work, the last list that it was offered to.
    offered_to: Ints


@compiled()
def choose(totals: Floats, allowed: Allowed, lists: Lists) -> None:
    """Fill each user's list from their row of `totals`."""
    marks = _no_marks(totals.shape[1], allowed.platform_count)
    for user in range(len(totals)):
        _mark(marks, allowed, user, on=True)
        games, scores = lists.games[user], lists.scores[user]
        to_beat = scores[-1]
        for game in range(totals.shape[1]):
            if totals[user, game] > to_beat and _qualifies(game, allowed, marks):
                rival = _rival(games, game, allowed, marks, user)
                _replace(games, scores, rival, game, totals[user, game])
                to_beat = scores[-1]
        _mark(marks, allowed, user, on=False)


@compiled()
def _no_marks(games: int, platforms: int) -> Marks:
    return Marks(
        is_owned=np.zeros(games, np.bool_),
        is_base=np.zeros(games, np.bool_),
        newest_season=np.zeros(games, np.float32),
        games_on=np.zeros(platforms, np.float32),
        offered_to=np.full(games, NONE),
    )


@compiled()
def _mark(marks: Marks, allowed: Allowed, row: int, on: bool) -> None:
    """Set or clear the marks for one list's user."""
    user = allowed.users[row]
    works = allowed.owned_works
    for entry in range(works.starts[user], works.starts[user + 1]):
        marks.is_owned[works.columns[entry]] = on
    bases = allowed.owned_bases
    for entry in range(bases.starts[user], bases.starts[user + 1]):
        marks.is_base[bases.columns[entry]] = on
    _unpack(allowed.owned_seasons, user, marks.newest_season, on)
    _unpack(allowed.owned_platforms, user, marks.games_on, on)


@compiled(forceinline=True)
def _unpack(table: Rows, row: int, dense: Floats, on: bool) -> None:
    """Write a sparse row into a dense array of zeros, or clear it again."""
    for entry in range(table.starts[row], table.starts[row + 1]):
        dense[table.columns[entry]] = table.values[entry] * on


@compiled(forceinline=True)
def _qualifies(game: int, allowed: Allowed, marks: Marks) -> bool:
    if allowed.barred[game] or marks.is_owned[allowed.works[game]]:
        return False
    if allowed.bases[game] != NONE and not marks.is_base[allowed.bases[game]]:
        return False
    platforms = allowed.platforms
    has_platforms = platforms.starts[game] < platforms.starts[game + 1]
    if has_platforms and not _times_dense(platforms, game, marks.games_on):
        return False
    return bool(
        allowed.seasons[game] == NONE
        or allowed.seasons[game] > marks.newest_season[allowed.series[game]]
    )


@compiled(forceinline=True)
def _rival(games: Ints, game: int, allowed: Allowed, marks: Marks, user: int) -> int:
    """The place of the entry that a game must beat to get into the list.

    That is another edition of it, or else the last of its series if the series has all
    the entries that it may, or else the last of the list.
    """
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


@compiled()
def _replace(games: Ints, scores: Floats, rival: int, game: int, score: float) -> None:
    """If a game beats the entry at `rival`, drop that and insert the game in order.

    Of two equal scores, the game with the lower number comes first.
    """
    if score < scores[rival] or (score == scores[rival] and game > games[rival]):
        return
    # Counting, and moving each array by itself, compile to SIMD instructions.
    # Unsigned indices spare the checks for negative ones.
    place = 0
    for n in range(rival):
        place += scores[n] > score
    while place < rival and scores[place] == score and games[place] < game:
        place += 1
    for n in range(rival - 1, place - 1, -1):
        games[np.uint64(n + 1)] = games[np.uint64(n)]
    for n in range(rival - 1, place - 1, -1):
        scores[np.uint64(n + 1)] = scores[np.uint64(n)]
    games[place], scores[place] = game, score


# Searching by the hybrid's score


class Games(NamedTuple):
    """The model as the loops take it, with a row for each game."""

    # A game's target vector, of so many `dimensions`, followed by its prior.
    item_vectors: Floats
    dimensions: int
    keywords: Rows
    keyword_count: int
    # A matrix and a saturation for each of NEIGHBOUR_PARTS.
    neighbours: tuple[Rows, ...]
    saturations: Floats
    # Neighbours by keywords. They become candidates, but add nothing to a score.
    alike: Rows


class Queries(NamedTuple):
    """A row for each user. `vectors` and `profiles` include their parts' weights."""

    # Times an item vector, it gives the parts `vector` + `quality` + `popular`.
    vectors: Floats
    # Times a game's keywords, it gives the part `keywords`.
    profiles: Rows
    # Each game's share of the user's present taste.
    shares: Rows
    # For each neighbour matrix, how much each of the user's games counts in it.
    histories: tuple[Rows, ...]
    # A column for each of WEIGHTED_PARTS.
    weights: Floats


class Candidates(NamedTuple):
    """The order in which to try games, and the bounds that end the search."""

    # A row for each group of like users: each game's score for their mean query vector.
    rough: Floats
    # For each group, all games. The first `sorted` are its best, in falling order.
    order: Ints
    sorted: int

    # For each user: their group, and the most that a game can gain over its rough
    # score through their own query vector, and through keywords.
    group: Ints
    vector_margin: Floats
    keyword_bound: Floats


class NeighbourScores(NamedTuple):
    """What the neighbour matrices give one user. The arrays are reused for the next.

    Each neighbour gets a slot, from 1 on, so that its sums lie close to the others'.
    Slot 0 stands for all other games, and its sums stay 0.
    """

    # Each game's slot, and each slot's game.
    slot_of: Indices
    games: Indices
    # For each slot, each of NEIGHBOUR_PARTS (a row for each) and their total.
    parts: Floats
    totals: Floats
    # Takes the sums of `alike`, which nothing reads.
    unused: Floats


@compiled(fastmath=FAST_SUMS)
def rank(
    model: Games,
    queries: Queries,
    allowed: Allowed,
    candidates: Candidates,
    lists: Lists,
) -> None:
    """Fill each user's list with games, scores, and all parts but `quality`."""
    size = len(model.item_vectors)
    marks = _no_marks(size, allowed.platform_count)
    profile = np.zeros(model.keyword_count, np.float32)
    # Slot 0, one for each game, and the spare that `_add_neighbours` writes ahead to.
    most_slots = size + 2
    near = NeighbourScores(
        slot_of=np.zeros(size, np.uint32),
        games=np.zeros(most_slots, np.uint32),
        parts=np.zeros((len(model.neighbours), most_slots), np.float32),
        totals=np.zeros(most_slots, np.float32),
        unused=np.zeros(most_slots, np.float32),
    )
    for user in range(len(queries.vectors)):
        _mark(marks, allowed, user, on=True)
        _unpack(queries.profiles, user, profile, on=True)
        slots = _score_neighbours(model, queries, user, near)

        _search(
            model,
            queries.vectors,
            profile,
            near,
            slots,
            candidates,
            allowed,
            marks,
            lists,
            user,
        )
        _fill_parts(model, queries.vectors, profile, near, lists, user)

        for slot in range(1, slots):
            near.slot_of[near.games[slot]] = near.totals[slot] = 0
        near.parts[:, :slots] = 0
        _unpack(queries.profiles, user, profile, on=False)
        _mark(marks, allowed, user, on=False)


@compiled(fastmath=FAST_SUMS)
def _score_neighbours(
    model: Games, queries: Queries, user: int, near: NeighbourScores
) -> int:
    """Fill `near` for one user, and return the number of slots in use."""
    # For a plain 1, numba would compile `_add_neighbours` a second time.
    slots: Any = np.int64(1)
    slots = _add_neighbours(queries.shares, user, model.alike, near.unused, near, slots)
    for part in range(len(model.neighbours)):
        history, sums = queries.histories[part], near.parts[part]
        slots = _add_neighbours(
            history, user, model.neighbours[part], sums, near, slots
        )
        weight, saturation = queries.weights[user, part], model.saturations[part]
        for slot in range(1, slots):
            sums[slot] = weight * _saturated(sums[slot], saturation)
            near.totals[slot] += sums[slot]
    return int(slots)


@compiled()
def _add_neighbours(
    history: Rows,
    user: int,
    table: Rows,
    sums: Floats,
    near: NeighbourScores,
    slots: int,
) -> int:
    """Add up the rows of `table` for a user's games. Returns the new slot count."""
    slot_of, games = near.slot_of, near.games
    for entry in range(history.starts[user], history.starts[user + 1]):
        game, share = history.columns[entry], history.values[entry]
        for n in range(table.starts[game], table.starts[game + 1]):
            neighbour = table.columns[n]
            # A new neighbour takes the next slot. Arithmetic is faster than a branch.
            is_new = slot_of[neighbour] == 0
            games[slots] = neighbour
            slot_of[neighbour] += is_new * slots
            slots += is_new
            sums[slot_of[neighbour]] += share * table.values[n]
    return slots


@compiled(fastmath=FAST_SUMS)
def _search(
    model: Games,
    query_vectors: Floats,
    profile: Floats,
    near: NeighbourScores,
    slots: int,
    candidates: Candidates,
    allowed: Allowed,
    marks: Marks,
    lists: Lists,
    user: int,
) -> None:
    """Try the user's neighbours, then their group's best games until none can get in.

    A score is added up from its cheapest part to its dearest, and a game is dropped as
    soon as the rest cannot lift it into the list.
    """
    size, width = model.item_vectors.shape
    games, scores = lists.games[user], lists.scores[user]
    group = candidates.group[user]
    rough, order = candidates.rough[group], candidates.order[group]
    keyword_bound = candidates.keyword_bound[user]
    most_gain = candidates.vector_margin[user] + keyword_bound
    to_beat = scores[-1]
    for turn in range(1, slots + size):
        if turn < slots:
            game, score = int(near.games[turn]), near.totals[turn]
            if score + rough[game] + most_gain < to_beat:
                continue
        else:
            position = turn - slots
            game, score = order[position], ZERO
            is_out = allowed.barred[game] or (
                position > FEWEST_CANDIDATES
                and rough[game] + LIKELY_GAIN * most_gain < to_beat
            )
            if is_out and position < candidates.sorted:
                break  # All later games have lower rough scores.
            was_tried = near.slot_of[game] != 0
            if is_out or was_tried:
                continue
        score += _dot(query_vectors, user, model.item_vectors, game, width)
        if score + keyword_bound >= to_beat:
            score += _times_dense(model.keywords, game, profile)
            if score >= to_beat and _qualifies(game, allowed, marks):
                rival = _rival(games, game, allowed, marks, user)
                _replace(games, scores, rival, game, score)
                to_beat = scores[-1]


@compiled(fastmath=FAST_SUMS)
def _fill_parts(
    model: Games,
    query_vectors: Floats,
    profile: Floats,
    near: NeighbourScores,
    lists: Lists,
    user: int,
) -> None:
    games, parts = lists.games[user], lists.parts[user]
    # In WEIGHTED_PARTS, `vector` and `keywords` follow the neighbour parts.
    vector_part = len(model.neighbours)
    keyword_part = vector_part + 1
    for entry in range(len(games)):
        game = games[entry]
        if game == NONE:
            continue
        for part in range(len(model.neighbours)):
            parts[entry, part] = near.parts[part, near.slot_of[game]]
        parts[entry, vector_part] = _dot(
            query_vectors, user, model.item_vectors, game, model.dimensions
        )
        parts[entry, keyword_part] = _times_dense(model.keywords, game, profile)


@compiled(forceinline=True)
def _saturated(total: np.float32, saturation: np.float32) -> np.float32:
    """ln(1 + saturation * |total|) with the sign of `total`. 0 is no saturation."""
    if saturation == 0 or total == 0:
        return total
    return np.float32(math.copysign(math.log(ONE + saturation * abs(total)), total))


@compiled(forceinline=True)
def _times_dense(table: Rows, row: int, dense: Floats) -> np.float32:
    """A sparse row times a dense one, such as a game's keywords times a profile."""
    total = ZERO
    for n in range(table.starts[row], table.starts[row + 1]):
        total += table.values[n] * dense[table.columns[n]]
    return total


@compiled(forceinline=True)
def _dot(left: Floats, i: int, right: Floats, j: int, size: int) -> np.float32:
    """Row i of `left` times row j of `right`, in their first `size` columns."""
    total = ZERO
    for n in range(size):
        total += left[i, n] * right[j, n]
    return total


# Finding the game that a reason cites


class Sources(NamedTuple):
    """The model's games as they count in a history."""

    vectors: Floats
    keywords: Rows
    # The transpose of each neighbour matrix: row j has the games that speak for j.
    speaking_for: tuple[Rows, ...]
    # For each of those, whether a game counts by its weight, and not by its share.
    uses_whole_history: Flags


class Reviews(NamedTuple):
    """The users whose lists need reasons."""

    # A row for each user, with each game's weight in their whole history.
    whole: Rows
    # For each entry of `whole`, the game's share of the user's present taste.
    shares: Floats
    # A row for each user, and a column for each of WEIGHTED_PARTS.
    part_weights: Floats


@compiled(fastmath=FAST_SUMS)
def cited_games(
    model: Games, sources: Sources, reviews: Reviews, users: Ints, games: Ints
) -> Ints:
    """For each user and game, the game that they like that alone adds most, or NONE.

    Equal `games` should be adjacent, as a game's rows are unpacked once for each run.
    """
    whole, weights = reviews.whole, reviews.part_weights
    neighbour_parts = len(model.neighbours)
    vector_part = neighbour_parts
    keyword_part = vector_part + 1
    cited = np.full(len(games), NONE)
    keywords = np.zeros(model.keyword_count, np.float32)
    speaking_for = np.zeros((neighbour_parts, len(sources.vectors)), np.float32)
    for entry in range(len(games)):
        user, game = users[entry], games[entry]
        if entry == 0 or game != games[entry - 1]:
            _unpack(model.keywords, game, keywords, on=True)
            for part in range(neighbour_parts):
                _unpack(sources.speaking_for[part], game, speaking_for[part], on=True)

        strongest = ZERO
        for review in range(whole.starts[user], whole.starts[user + 1]):
            own, weight = whole.columns[review], whole.values[review]
            share = reviews.shares[review]
            if weight <= 0:
                continue
            strength = ZERO
            for part in range(neighbour_parts):
                counted = weight if sources.uses_whole_history[part] else share
                total = counted * speaking_for[part, own]
                saturation = model.saturations[part]
                strength += weights[user, part] * _saturated(total, saturation)
            if share:
                cosine = _dot(
                    sources.vectors, own, model.item_vectors, game, model.dimensions
                )
                paths = _times_dense(sources.keywords, own, keywords)
                strength += share * (
                    weights[user, vector_part] * cosine
                    + weights[user, keyword_part] * paths
                )
            if strength > strongest:
                cited[entry], strongest = own, strength

        if entry == len(games) - 1 or game != games[entry + 1]:
            _unpack(model.keywords, game, keywords, on=False)
            for part in range(neighbour_parts):
                _unpack(sources.speaking_for[part], game, speaking_for[part], on=False)
    return cited
