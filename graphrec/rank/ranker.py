"""The hybrid's lists for many users, in time close to linear.

cypher/recommend.cypher is the same formula for one user.

Users with like query vectors form a group, for which every game is scored roughly.
Each user then has the neighbours of their games scored exactly, and after those the
group's best games, until the rest are too far behind.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.kernels import Rows
from graphrec.arrays.operations import row_numbers, scaled, unit
from graphrec.arrays.parallel import in_parallel, in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.histories import Histories, Taste
from graphrec.core.model import (
    KEYWORD_NEIGHBOURS,
    LIKELY,
    LIKELY_SLOPE,
    PRIOR_COLUMNS,
    QUALITY_SIGNAL,
    TASTE_PRIOR,
    Model,
)
from graphrec.core.score_parts import (
    KEYWORDS,
    NEIGHBOUR_NAMES,
    NEIGHBOUR_PARTS,
    QUALITY,
    VECTOR,
    WEIGHTED_PARTS,
)
from graphrec.rank import top_k
from graphrec.rank.query_groups import grouped
from graphrec.rank.rules import Rules
from graphrec.rank.top_k import Allowed, Candidates, Lists, Queries

# Up to this many allowed games, every one is scored for every user.
EXACT_GAMES = 2000
# There is a group of users for every so many games, up to the most.
GAMES_PER_GROUP = 32
MOST_GROUPS = 2048
# Few searches get far down a group's games, so only the best are sorted: one in so
# many, but at least the fewest.
SORTED_ONE_IN = 16
FEWEST_SORTED = 4096
# A game's prior can be about this many standard deviations from the mean.
PRIOR_SPREAD = 7
# Added to what a game may gain over its rough score: enough to allow for rounding, or
# so much that no game is ever too far behind.
ROUNDING_MARGIN = 1e-4
ENDLESS_MARGIN = 1e6

# So many entries of lists take about 200 MB, if each list counts as at least so long.
ENTRIES_AT_ONCE = 2**22
SHORTEST_LIST = 10
# What a thread takes on at a time.
GROUPS_AT_ONCE = 16
USERS_AT_ONCE = 2048

# Columns of `Ranker.weights`, and of the last axis of `Lists.parts`.
VECTOR_COLUMN = WEIGHTED_PARTS.index(VECTOR)
KEYWORDS_COLUMN = WEIGHTED_PARTS.index(KEYWORDS)
QUALITY_COLUMN = WEIGHTED_PARTS.index(QUALITY)


class Ranker:
    """Ranks games for the users of `histories`.

    `popularity` is the dial, or None for each user's default. `unseen` flags the games
    that were loaded after training.
    """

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
        self._keyword_factors = np.ones(catalogue.size)
        if unseen is not None:
            self._keyword_factors[unseen] = CONSTANTS.unseen_keyword_factor
        self.games = _as_arrays(model, scaled(self._keywords, self._keyword_factors))
        # How far a step along each axis of a query vector can move a score.
        self._axis_scales = np.ones(self.games.item_vectors.shape[1], np.float32)
        self._axis_scales[-PRIOR_COLUMNS:] = PRIOR_SPREAD * model.prior.std(axis=0)

    def weights(self, users: Ints) -> Floats:
        """A row for each user, and a column for each of WEIGHTED_PARTS."""
        ends = [self._model.weights[part.name] for part in WEIGHTED_PARTS]
        # Rows of [1, ln(length)], as each weight is a level and a slope.
        lengths = np.vander(self._histories.log_length[users], 2, increasing=True)
        likely = lengths @ np.array([weight.likely for weight in ends]).T
        taste = lengths @ np.array([weight.taste for weight in ends]).T
        dial = self._dial[users][:, None]
        blended = dial * likely + (1 - dial) * taste
        return np.asarray(np.maximum(blended, 0), np.float32)

    def taste(self, users: Ints) -> Taste:
        """The users' games, with bad reviews counting less the higher their dial."""
        taste = self._histories.taste(self._model.memory, users)
        faded = 1 - CONSTANTS.bad_fade * self._dial[users]
        for table in taste:
            table.data *= np.where(table.data < 0, faded[row_numbers(table)], 1)
        return taste

    def lists(self, users: Ints, top: int) -> Iterator[tuple[Ints, Lists]]:
        """The users in order, in batches that fit in memory, with their lists."""
        length = max(min(top, len(self._model.games)), SHORTEST_LIST)
        for batch in in_pieces(users, ENTRIES_AT_ONCE // length):
            yield batch, self.all_lists(batch, top)

    def all_lists(self, users: Ints, top: int) -> Lists:
        top = min(top, len(self._model.games))
        if not len(users):
            return Lists.empty(0, top, len(WEIGHTED_PARTS))
        return self._rules.lists(
            lambda rows, allowed: self._ranked(users[rows], top, allowed), users
        )

    def _ranked(self, users: Ints, top: int, allowed: Allowed) -> Lists:
        taste, weights = self.taste(users), self.weights(users)
        vectors = self._query_vectors(users, taste.recent, weights)
        if (~allowed.barred).sum() <= EXACT_GAMES:
            most_groups, spare_margin = 1, ENDLESS_MARGIN
        else:
            most_groups = min(len(self._model.games) // GAMES_PER_GROUP, MOST_GROUPS)
            spare_margin = ROUNDING_MARGIN
        group_of, centres = grouped(vectors, self._axis_scales, most_groups)
        lists = Lists.empty(len(users), top, len(WEIGHTED_PARTS))

        def rank_groups(groups: Ints) -> None:
            rows = np.flatnonzero((groups[0] <= group_of) & (group_of <= groups[-1]))
            rows = rows[np.argsort(group_of[rows])]
            their_taste = Taste(taste.recent[rows], taste.whole[rows])
            queries, keyword_bound = self._queries(
                their_taste, vectors[rows], weights[rows]
            )
            rough = centres[groups] @ self.games.item_vectors.T
            rough[:, allowed.barred] = -np.inf
            order, sorted_count = _best_first(rough)
            offsets = (queries.vectors - centres[group_of[rows]]) * self._axis_scales
            margin = np.linalg.norm(offsets, axis=1) + spare_margin
            candidates = Candidates(
                rough=rough,
                order=order,
                sorted=sorted_count,
                group=group_of[rows] - groups[0],
                vector_margin=margin.astype(np.float32),
                keyword_bound=keyword_bound,
            )
            found = Lists.empty(len(rows), top, len(WEIGHTED_PARTS))
            top_k.rank(self.games, queries, allowed.of_lists(rows), candidates, found)
            lists.put(rows, found)

        in_parallel(rank_groups, in_pieces(np.arange(len(centres)), GROUPS_AT_ONCE))
        quality = self._model.prior[lists.games, QUALITY_SIGNAL]
        lists.parts[..., QUALITY_COLUMN] = weights[:, QUALITY_COLUMN, None] * quality
        return lists

    def _queries(
        self, taste: Taste, vectors: Floats, weights: Floats
    ) -> tuple[Queries, Floats]:
        """Some users' queries, and the most that keywords can give a game for each."""
        profiles = scaled(taste.recent @ self._keywords, weights[:, KEYWORDS_COLUMN])
        queries = Queries(
            vectors=vectors,
            profiles=Rows.of(profiles),
            shares=Rows.of(taste.recent),
            histories=tuple(
                Rows.of(taste.whole if part.whole_history else taste.recent)
                for part in NEIGHBOUR_PARTS
            ),
            weights=weights,
        )
        # A game's keywords, before their factor, have a length below 1.
        bound = np.sqrt(profiles.power(2).sum(axis=1)) * self._keyword_factors.max()
        return queries, bound.astype(np.float32)

    def _query_vectors(self, users: Ints, shares: csr_array, weights: Floats) -> Floats:
        """Each user's weighted taste vector, followed by a factor for each prior."""
        vectors = np.zeros((len(users), len(self._axis_scales)), np.float32)
        for_targets = vectors[:, :-PRIOR_COLUMNS]
        for_priors = vectors[:, -PRIOR_COLUMNS:]

        def blend(rows: Ints) -> None:
            their_shares = shares[rows]
            tastes = their_shares @ self._model.source
            # Bad reviews alone are not scaled up to a whole taste.
            likes_any = (their_shares > 0).sum(axis=1) > 0
            tastes = np.where(likes_any[:, None], unit(tastes), tastes)
            for_targets[rows] = tastes * weights[rows, VECTOR_COLUMN, None]

        in_parallel(blend, in_pieces(np.arange(len(users)), USERS_AT_ONCE))
        dial = self._dial[users]
        for_priors[:, LIKELY] = dial
        for_priors[:, LIKELY_SLOPE] = dial * self._histories.log_length[users]
        for_priors[:, TASTE_PRIOR] = 1 - dial
        for_priors[:, QUALITY_SIGNAL] = weights[:, QUALITY_COLUMN]
        return vectors


def _as_arrays(model: Model, keywords: csr_array) -> top_k.Games:
    games, keyword_count = keywords.shape
    # The models that training ranks with have no keyword neighbours yet.
    alike = model.neighbours.get(KEYWORD_NEIGHBOURS, csr_array((games, games)))
    saturations = [part.saturation for part in NEIGHBOUR_PARTS]
    return top_k.Games(
        item_vectors=np.hstack([model.target, model.prior], dtype=np.float32),
        dimensions=model.target.shape[1],
        keywords=Rows.of(keywords),
        keyword_count=keyword_count,
        neighbours=tuple(Rows.of(model.neighbours[name]) for name in NEIGHBOUR_NAMES),
        saturations=np.array(saturations, np.float32),
        alike=Rows.of(alike),
    )


def _best_first(rough: Floats) -> tuple[Ints, int]:
    """Each row's columns, and how many of the first are its best in falling order."""
    games = rough.shape[1]
    count = min(max(FEWEST_SORTED, games // SORTED_ONE_IN), games)
    order = np.argpartition(-rough, count - 1)
    best = order[:, :count]
    falling = np.argsort(-np.take_along_axis(rough, best, axis=1))
    order[:, :count] = np.take_along_axis(best, falling, axis=1)
    return order, count
