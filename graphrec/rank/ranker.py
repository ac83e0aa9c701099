"""The hybrid's lists for many users, in time close to linear. cypher/recommend.cypher is the same formula for one.

Users with like tastes form a group, for which every game is scored roughly. Each user then has their games' neighbours
scored exactly, and the group's best games until the rest are too far behind.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.kernels import Rows
from graphrec.arrays.operations import scaled, unit
from graphrec.arrays.parallel import in_parallel, in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.histories import Histories, Taste
from graphrec.core.model import (
    ALIKE,
    GEM,
    LIKELY,
    LIKELY_SLOPE,
    PRIOR_COLUMNS,
    QUALITY_SIGNAL,
    Model,
)
from graphrec.core.score_parts import (
    KEYWORDS,
    NEIGHBOUR_NAMES,
    NEIGHBOUR_PARTS,
    PARTS,
    QUALITY,
    VECTOR,
    WEIGHTED_PARTS,
)
from graphrec.rank import top_k
from graphrec.rank.query_groups import grouped
from graphrec.rank.rules import Rules
from graphrec.rank.top_k import Allowed, Lists

# Up to this many allowed games, every one is scored for every user.
EXACT_GAMES = 2000
GAMES_PER_GROUP = 32
MOST_GROUPS = 2048
GROUPS_AT_ONCE = 16
# Few users get beyond this many of their group's games, so the others are left unsorted.
FEWEST_SORTED, SORTED_ONE_IN = 4096, 16
ENTRIES_AT_ONCE = 2**22
# A game's prior can be about this many standard deviations from the mean.
PRIOR_SPREAD = 7


class Ranker:
    """`popularity` is the dial, or None for each user's default. `unseen` flags games that came after training."""

    def __init__(
        self,
        model: Model,
        catalogue: Catalogue,
        histories: Histories,
        rules: Rules,
        popularity: float | None,
        unseen: Flags | None = None,
    ) -> None:
        self._model, self._histories, self._rules = model, histories, rules
        self._dial = histories.dial(popularity)
        self._keywords = catalogue.keywords
        self._keyword_factors = np.where(
            False if unseen is None else unseen, CONSTANTS.unseen_keyword_factor, 1
        )
        self.games = top_k.Games(
            item_vectors=np.hstack([model.target, model.prior], dtype=np.float32),
            keywords=Rows.of(
                scaled(
                    self._keywords,
                    np.broadcast_to(self._keyword_factors, catalogue.size),
                )
            ),
            neighbours=tuple(
                Rows.of(model.neighbours[name]) for name in NEIGHBOUR_NAMES
            ),
            saturations=np.array(
                [part.saturation for part in NEIGHBOUR_PARTS], np.float32
            ),
            alike=Rows.of(
                model.neighbours.get(ALIKE, csr_array((catalogue.size, catalogue.size)))
            ),
        )
        # How far a step along each axis of a query vector can move a score.
        self._stretch = np.ones(self.games.item_vectors.shape[1], np.float32)
        self._stretch[-PRIOR_COLUMNS:] = PRIOR_SPREAD * model.prior.std(axis=0)

    def weights(self, users: Ints) -> Floats:
        """A row for each user, and a column for each of WEIGHTED_PARTS."""
        lengths = np.vander(self._histories.log_length[users], 2, increasing=True)
        ends = np.array([self._model.weights[part.name] for part in WEIGHTED_PARTS])
        likely, taste, dial = (
            lengths @ ends[:, 0].T,
            lengths @ ends[:, 1].T,
            self._dial[users][:, None],
        )
        return np.maximum(dial * likely + (1 - dial) * taste, 0).astype(np.float32)  # type: ignore[no-any-return]

    def taste(self, users: Ints) -> Taste:
        taste = self._histories.taste(self._model.memory, users)
        push = 1 - CONSTANTS.bad_fade * self._dial[users]
        for table in taste:
            table.data *= np.where(
                table.data < 0, np.repeat(push, np.diff(table.indptr)), 1
            )
        return taste

    def lists(self, users: Ints, top: int) -> Iterator[tuple[Ints, Lists]]:
        """The users in order, as many at a time as fit in about 200 MB, with their lists."""
        size = ENTRIES_AT_ONCE // max(min(top, len(self._model.games)), 10)
        return ((some, self.all_lists(some, top)) for some in in_pieces(users, size))

    def all_lists(self, users: Ints, top: int) -> Lists:
        top = min(top, len(self._model.games))
        if not len(users):
            return Lists.empty(0, top, len(WEIGHTED_PARTS))
        return self._rules.lists(
            lambda rows, allowed: self._ranked(users[rows], top, allowed), users
        )

    def _ranked(self, users: Ints, top: int, allowed: Allowed) -> Lists:
        model, lists = self._model, Lists.empty(len(users), top, len(WEIGHTED_PARTS))
        recent, whole = self.taste(users)
        weights = self.weights(users)
        query_vectors = self._query_vectors(users, recent, weights)
        is_exact = (~allowed.barred).sum() <= EXACT_GAMES
        most_groups = (
            1 if is_exact else min(len(model.games) // GAMES_PER_GROUP, MOST_GROUPS)
        )
        group, centres = grouped(query_vectors, self._stretch, most_groups)

        def rank_groups(groups: Ints) -> None:
            rows = np.flatnonzero((groups[0] <= group) & (group <= groups[-1]))
            rows = rows[np.argsort(group[rows])]
            shares, counted = recent[rows], whole[rows]
            profiles = scaled(
                shares @ self._keywords, weights[rows, PARTS.index(KEYWORDS.name)]
            )
            histories = tuple(
                Rows.of(counted if part.whole_history else shares)
                for part in NEIGHBOUR_PARTS
            )
            queries = top_k.Queries(
                query_vectors[rows],
                Rows.of(profiles),
                Rows.of(shares),
                histories,
                weights[rows],
            )
            rough = centres[groups] @ self.games.item_vectors.T
            rough[:, allowed.barred] = -np.inf
            margin = np.linalg.norm(
                (queries.vectors - centres[group[rows]]) * self._stretch, axis=1
            )
            margin += (
                1e6 if is_exact else 1e-4
            )  # Enough to try every game, or else to allow for rounding.
            bound = (
                np.sqrt(profiles.power(2).sum(axis=1)) * self._keyword_factors.max()
            ).astype(np.float32)
            candidates = top_k.Candidates(
                rough, *_best_first(rough), group[rows] - groups[0], margin, bound
            )
            found = Lists.empty(len(rows), top, len(WEIGHTED_PARTS))
            sizes = model.target.shape[1], self._keywords.shape[1]
            top_k.rank(
                self.games, queries, allowed.of_lists(rows), candidates, sizes, found
            )
            lists.games[rows], lists.scores[rows], lists.parts[rows] = found

        in_parallel(rank_groups, in_pieces(np.arange(len(centres)), GROUPS_AT_ONCE))
        quality = PARTS.index(QUALITY.name)
        lists.parts[..., quality] = (
            weights[:, quality, None] * model.prior[lists.games, QUALITY_SIGNAL]
        )
        return lists

    def _query_vectors(self, users: Ints, shares: csr_array, weights: Floats) -> Floats:
        vectors = np.zeros((len(users), len(self._stretch)), np.float32)
        of_targets, of_priors, dial = (
            vectors[:, :-PRIOR_COLUMNS],
            vectors[:, -PRIOR_COLUMNS:],
            self._dial[users],
        )

        def blend(rows: Ints) -> None:
            some = shares[rows]
            tastes = some @ self._model.source
            # Bad reviews alone are not blown up to a whole taste.
            tastes = np.where(
                ((some > 0).sum(axis=1) > 0)[:, None], unit(tastes), tastes
            )
            of_targets[rows] = tastes * weights[rows, PARTS.index(VECTOR.name), None]

        in_parallel(blend, in_pieces(np.arange(len(users)), 2048))
        of_priors[:, LIKELY] = dial
        of_priors[:, LIKELY_SLOPE] = dial * self._histories.log_length[users]
        of_priors[:, GEM] = 1 - dial
        of_priors[:, QUALITY_SIGNAL] = weights[:, PARTS.index(QUALITY.name)]
        return vectors


def _best_first(rough: Floats) -> tuple[Ints, int]:
    """Each row's columns, and how many of the first are the best in falling order."""
    count = min(max(FEWEST_SORTED, rough.shape[1] // SORTED_ONE_IN), rough.shape[1])
    order = np.argpartition(-rough, count - 1)
    best = order[:, :count]
    best[:] = np.take_along_axis(
        best, np.argsort(-np.take_along_axis(rough, best, 1)), 1
    )
    return order, count
