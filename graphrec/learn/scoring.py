"""The hybrid's lists for many users, in time close to linear. cypher/recommend.cypher is the same formula for one.

Users with like tastes form a group, for which every game is scored roughly. Each user then has the games of their
lists scored exactly, and the group's best games until the rest are too far behind.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.learn import kernels
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.groups import grouped
from graphrec.learn.histories import Histories
from graphrec.learn.kernels import Lists, Rows
from graphrec.learn.matrices import in_parallel, in_pieces, unit
from graphrec.learn.rules import Rules
from graphrec.model import Model
from graphrec.results import LISTS, PARTS

# Up to this many allowed games, every one is scored for every user.
EXACT_GAMES = 2000
GAMES_PER_GROUP = 32
MOST_GROUPS = 2048
GROUPS_AT_ONCE = 16
# Few users get beyond this many leads, so the others are left unsorted.
FEWEST_SORTED, SORTED_ONE_IN = 4096, 16
ENTRIES_AT_ONCE = 2**22


class Ranker:
    """`popularity` scales the `popular` part."""

    def __init__(
        self, model: Model, catalogue: Catalogue, histories: Histories, rules: Rules, popularity: float = 1.0
    ) -> None:
        self._model, self._histories, self._rules, self._popularity = model, histories, rules, popularity
        tables = catalogue.keywords, *(model.lists[name] for name in LISTS)
        self._games = kernels.Games(np.hstack([model.target, model.prior], dtype=np.float32), *map(Rows.of, tables))
        self._keywords, self._rarity = catalogue.keywords, catalogue.rarity
        # Makes a step in ln(length) count in an aim as much as it moves scores, beside a step in taste.
        self._stretch = np.ones(self._games.points.shape[1], np.float32)
        self._stretch[-1] = model.prior[:, 1].std() * 7

    def lists(self, users: Ints, top: int) -> Iterator[tuple[Ints, Lists]]:
        """The users in order, as many at a time as fit in about 200 MB, with their lists."""
        size = ENTRIES_AT_ONCE // max(min(top, len(self._games.points)), 10)
        return ((some, self.all_lists(some, top)) for some in in_pieces(users, size))

    def all_lists(self, users: Ints, top: int) -> Lists:
        top = min(top, len(self._games.points))
        lists = Lists.empty(len(users), top, len(PARTS) - 1)
        if not len(users):
            return lists
        recent, whole = self._histories.taste(self._model.memory, users)
        lengths = np.vander(self._histories.log_length[users], 2, increasing=True).astype(np.float32)
        weights = lengths @ np.array([self._model.weights[part] for part in PARTS[:-1]], np.float32).T
        aims = np.empty((len(users), len(self._stretch)), np.float32)

        def aim(rows: Ints) -> None:
            aims[rows, :-2] = unit(recent[rows] @ self._model.source) * weights[rows, PARTS.index("vector"), None]
            aims[rows, -2:] = self._popularity * lengths[rows]

        in_parallel(aim, in_pieces(np.arange(len(users)), 2048))
        is_exact = (~self._rules.barred).sum() <= EXACT_GAMES
        most = 1 if is_exact else min(len(self._games.points) // GAMES_PER_GROUP, MOST_GROUPS)
        group, centres = grouped(aims, self._stretch, most)

        def rank_groups(groups: Ints) -> None:
            rows = np.flatnonzero((groups[0] <= group) & (group <= groups[-1]))
            rows = rows[np.argsort(group[rows])]
            askers = kernels.Askers(aims[rows], Rows.of(recent[rows]), Rows.of(whole[rows]), weights[rows])
            rough = centres[groups] @ self._games.points.T
            rough[:, self._rules.barred] = -np.inf
            stray = np.linalg.norm((askers.aims - centres[group[rows]]) * self._stretch, axis=1)
            sway = np.abs(askers.weights[:, PARTS.index("keywords")]) * self._longest_paths(recent[rows])
            stray += 1e6 if is_exact else 1e-4  # Enough to try every game, or else to allow for rounding.
            leads = kernels.Leads(rough, *_best_first(rough), group[rows] - groups[0], stray, sway)
            found = Lists.empty(len(rows), top, len(PARTS) - 1)
            kernels.rank(self._games, askers, self._rules.sieve(users[rows]), leads, len(self._rarity), found)
            lists.games[rows], lists.scores[rows], lists.parts[rows] = found

        in_parallel(rank_groups, in_pieces(np.arange(len(centres)), GROUPS_AT_ONCE))
        return lists

    def _longest_paths(self, recent: csr_array) -> Floats:
        """For each user, a bound on what any game gets from keyword paths."""
        return np.sqrt((recent @ self._keywords).power(2) @ self._rarity, dtype=np.float32)  # type: ignore[no-any-return]


def _best_first(rough: Floats) -> tuple[Ints, int]:
    """Each row's columns, and how many of the first are the best in falling order."""
    count = min(max(FEWEST_SORTED, rough.shape[1] // SORTED_ONE_IN), rough.shape[1])
    order = np.argpartition(-rough, count - 1)
    best = order[:, :count]
    best[:] = np.take_along_axis(best, np.argsort(-np.take_along_axis(rough, best, 1)), 1)
    return order, count
