"""The ranking formula with matrices. cypher/recommend.cypher is the same formula for one user."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import coo_array, csr_array

from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories
from graphrec.learn.matrices import T, diagonal, in_parallel, unit
from graphrec.model import Floats, Ints, Model
from graphrec.results import LISTS

# The two lists from reviews count ln(1 + SATURATION * sum): a second sign adds less than the first.
SATURATION = 30
BATCH_USERS = 256
BLOCK = 32


class Scores:
    """Every game's score for a batch of users. Takes about 8 bytes for each pair of a user and a game."""

    def __init__(self, model: Model, catalogue: Catalogue, histories: Histories, users: Ints) -> None:
        self.model, self.users = model, users
        self.recent, self.whole = histories.taste(model.memory, users)
        self.log_length = np.log(np.maximum(histories.length[users], 1), dtype=np.float32)
        self.weights = {part: a + b * self.log_length for part, (a, b) in model.weights.items()}
        self._taste = unit(self.recent @ model.source)
        self.profile = self.recent @ catalogue.keywords
        self._keywords = catalogue.keywords
        self._lists = {
            "next": (SATURATION * self.recent @ model.lists["next"]).log1p(),
            "together": (SATURATION * self.whole @ model.lists["together"]).log1p(),
            "text": self.recent @ model.lists["text"],
        }

    def totals(self, popularity: float = 1.0) -> Floats:
        """A row for each game and a column for each user."""
        lengths = popularity * np.vander(self.log_length, 2, increasing=True).astype(np.float32)
        asked = np.hstack([self._taste * self.weights["vector"][:, None], lengths])
        totals: Floats = np.hstack([self.model.target, self.model.prior]) @ asked.T
        totals += self._keywords @ (self.profile.T.toarray(order="C") * self.weights["keywords"])
        lists = sum(diagonal(self.weights[name]) @ self._lists[name] for name in LISTS).tocoo()  # type: ignore[union-attr]
        totals[lists.col, lists.row] += lists.data
        return totals

    def signals(self, games: Ints) -> dict[str, Floats]:
        """The personal parts before weighting, for a row of `games` for each user."""
        rows = np.arange(len(games))[:, None]
        found: dict[str, Floats] = {name: entries(self._lists[name], rows, games) for name in LISTS}
        found["vector"] = (self.model.target[games] @ self._taste[..., None])[..., 0]
        paths = self.paths(games)
        found["keywords"] = np.bincount(paths.row, paths.data, games.size).astype(np.float32).reshape(games.shape)
        return found

    def paths(self, games: Ints) -> coo_array:
        """What each keyword (a column) puts into the `keywords` signal of each of `games` (a row, in flat order)."""
        held = self._keywords[games.ravel()].tocoo()
        held.data *= self.profile.toarray()[held.row // games.shape[1], held.col]
        return held

    def parts(self, games: Ints, popularity: float = 1.0) -> dict[str, Floats]:
        parts = self.signals(games)
        for name, signal in parts.items():
            signal *= self.weights[name][:, None]
        prior = self.model.prior[games]
        parts["popular"] = popularity * (prior[..., 0] + prior[..., 1] * self.log_length[:, None])
        return parts


def in_batches(
    work: Callable[[Scores], T], model: Model, catalogue: Catalogue, histories: Histories, users: Ints
) -> Iterator[T]:
    """What `work` makes of the Scores of each batch of users."""
    size = max(64, min(BATCH_USERS, 2**23 // catalogue.size))
    batches = [users[start : start + size] for start in range(0, len(users), size)]
    return in_parallel(lambda batch: work(Scores(model, catalogue, histories, batch)), batches)


def entries(table: csr_array, rows: Ints, columns: Ints) -> Floats:
    """table[rows, columns] as a dense array, for indices that broadcast together."""
    rows, columns = np.broadcast_arrays(rows, columns)
    if not rows.size:
        return np.zeros(rows.shape, np.float32)
    return table[rows.ravel(), columns.ravel()].reshape(rows.shape)  # type: ignore[no-any-return]


def best(totals: Floats, top: int, works: Ints | None = None) -> Ints:
    """Each user's `top` games, best first and ties in row order. -1 fills up where too few are above -inf.

    With `works`, a list holds only the best game of each work.
    """
    depth = top if works is None else 3 * top
    while True:
        user, game, exhaustive = _contenders(totals, depth)
        if works is not None:
            first = np.sort(np.unique(user * len(works) + works[game], return_index=True)[1])
            user, game = user[first], game[first]
        if (exhaustive | (np.bincount(user, minlength=len(exhaustive)) >= top)).all():
            break
        depth *= 4
    rank = np.arange(len(user)) - np.searchsorted(user, user)
    chosen = np.full((totals.shape[1], top), -1)
    chosen[user[rank < top], rank[rank < top]] = game[rank < top]
    return chosen


def _contenders(totals: Floats, depth: int) -> tuple[Ints, Ints, np.ndarray]:
    """At least the `depth` best games of each user, in order, and for which users that is all of their games.

    The depth-th largest of the blocks' maxima is a floor for them, and finding it is far cheaper than a partition.
    """
    games, users = totals.shape
    block = max(1, min(BLOCK, games // (4 * depth)))
    starts = np.arange(0, games, block)
    whole = games // block * block
    peaks = totals[:whole].reshape(-1, block, users).max(axis=1)
    if whole < games:
        peaks = np.vstack([peaks, totals[whole:].max(axis=0)])
    floor = np.partition(peaks, -depth, axis=0)[-depth] if depth < len(peaks) else np.full(users, -np.inf)
    exhaustive = np.isneginf(floor)
    floor = np.maximum(floor, np.finfo(np.float32).min)
    user, peak = np.nonzero((peaks >= floor).T)
    game = starts[peak, None] + np.arange(block)
    score = totals[np.minimum(game, games - 1), user[:, None]]
    row, column = np.nonzero((score >= floor[user, None]) & (game < games))
    order = np.lexsort((-score[row, column], user[row]))
    return user[row[order]], game[row[order], column[order]], exhaustive
