"""From a model for popularity 1 to a whole one. This step learns nothing more."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.kernels import Rows, shared_users
from graphrec.arrays.operations import added_up, entries, matrix
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.histories import Histories
from graphrec.core.model import (
    COUNTS,
    FAME,
    KEYWORD_NEIGHBOURS,
    LIKELY,
    LIKELY_SLOPE,
    NEIGHBOUR_UNIT,
    QUALITY_SIGNAL,
    TASTE_PRIOR,
    Model,
    Pair,
    Weight,
)
from graphrec.core.score_parts import NEXT, POPULAR, TOGETHER, WEIGHTED_PARTS, Part
from graphrec.core.titles.product import Kind
from graphrec.learn.cold_start import unseen_prior, with_unreviewed_games
from graphrec.learn.content import Content
from graphrec.learn.keyword_neighbours import keyword_neighbours
from graphrec.learn.platforms import platform_axes
from graphrec.learn.priors import typicality
from graphrec.learn.quality import fame, quality

# At popularity 0, `popular` is this share of the learned prior, less this penalty for
# each step in fame.
GEM_PRIOR_SHARE = 0.65
GEM_FAME_PENALTY = 1.0
# It also takes back about what the bonus on `keywords` gives a game whoever asks.
GEM_TYPICAL_PENALTY = 13.0
# There, a game of a yearly series also loses this * ln(1 + years behind the newest).
OUTDATED_PENALTY = 2.0
# A weight stays above its part's least for histories up to this ln(length).
LONG_HISTORY = 5
# A game behaves as an add-on if it has enough owners, of whom nearly all have its base
# game and nearly all have never started it.
FEWEST_OWNERS = 5
NEARLY_ALL = 0.9

NO_WEIGHT = Weight(likely=(0, 0), taste=(0, 0))
POPULAR_COLUMNS = [LIKELY, LIKELY_SLOPE, TASTE_PRIOR, FAME]


def finished(
    model: Model,
    histories: Histories,
    catalogue: Catalogue,
    content: Content,
    without: str | None = None,
) -> Model:
    """Add the rest of the popularity dial, the cold start, and what reasons cite.

    `model` has vectors, neighbours, and the weights and prior for popularity 1.
    `without` is a part of the score to leave out.
    """
    reviewed = ~model.borrowed
    fames, qualities = fame(histories, catalogue), quality(histories, catalogue)
    gems = _gems(model.prior, fames, typicality(histories.positive, catalogue))
    columns = {TASTE_PRIOR: gems, FAME: fames, QUALITY_SIGNAL: qualities}
    model = replace(model, prior=_with_columns(model.prior, columns, reviewed))
    unseen = unseen_prior(model, histories, float(qualities[reviewed].mean()))
    model = with_unreviewed_games(model, catalogue, content, fames, unseen)
    # After the cold start, so that this year's game does not borrow last year's loss.
    model.prior[:, TASTE_PRIOR] -= OUTDATED_PENALTY * np.log1p(_years_behind(catalogue))

    weights = {
        part.name: _both_ends(part, model.weights[part.name].likely)
        for part in WEIGHTED_PARTS
    }
    if without == POPULAR:
        model.prior[:, POPULAR_COLUMNS] = unseen[POPULAR_COLUMNS] = 0
    elif without:
        weights[without] = NO_WEIGHT
    model = replace(model, weights=weights)

    neighbours = model.neighbours | {
        KEYWORD_NEIGHBOURS: keyword_neighbours(model, catalogue)
    }
    neighbours = {name: _rounded(table) for name, table in neighbours.items()}
    co_played = abs(neighbours[NEXT.name]) + abs(neighbours[TOGETHER.name])
    return replace(
        model,
        unseen_prior=unseen.tolist(),
        neighbours=neighbours,
        counts=_shared_players(histories, co_played),
        add_on=_behave_as_add_ons(histories, catalogue),
        platform_axes=platform_axes(model, catalogue),
        graded=bool(histories.graded.any()),
    )


def _gems(learned: Floats, fames: Floats, typical: Floats) -> Floats:
    """The prior for popularity 0, from the one learned for popularity 1."""
    # For a history whose ln(length) is 1.
    likely = learned[:, LIKELY] + learned[:, LIKELY_SLOPE]
    penalty = GEM_FAME_PENALTY * fames + GEM_TYPICAL_PENALTY * typical
    return np.asarray(GEM_PRIOR_SHARE * likely - penalty, np.float32)


def _with_columns(
    learned: Floats, columns: dict[int, Floats], reviewed: Flags
) -> Floats:
    """A copy of the learned prior, with its other columns filled in."""
    prior = learned.copy()
    for column, values in columns.items():
        # With the average reviewed game at 0, a positive part means "above average".
        prior[:, column] = values - values[reviewed].mean()
    return prior


def _both_ends(part: Part, learned: Pair) -> Weight:
    """A part's weight at both ends of the dial, from that learned for popularity 1."""
    level, slope = learned
    if part.least:
        for_long_history = max(level + slope * LONG_HISTORY, part.least)
        level = max(level, part.least)
        slope = (for_long_history - level) / LONG_HISTORY
    bonus, bonus_slope = part.taste_bonus
    taste_level = part.taste_factor * max(level, 0) + bonus
    taste_slope = part.taste_factor * slope + bonus_slope
    return Weight(likely=(level, slope), taste=(taste_level, taste_slope))


def _years_behind(catalogue: Catalogue) -> Ints:
    behind = pl.col("season").max().over("series") - pl.col("season")
    return catalogue.listings.select(behind.fill_null(0)).to_series().to_numpy()


def _rounded(table: csr_array) -> csr_array:
    """The entries as Neo4j stores them, so that both rankings give the same scores."""
    rounded = (table / NEIGHBOUR_UNIT).rint() * NEIGHBOUR_UNIT
    rounded.eliminate_zeros()
    rounded.sort_indices()
    return rounded


def _shared_players(histories: Histories, pairs: csr_array) -> dict[str, csr_array]:
    """The COUNTS for these pairs of games, which reasons cite."""
    counts = added_up(_count_players(piece, pairs) for piece in histories.pieces())
    tables = {}
    for name, values in zip(COUNTS, counts, strict=True):
        table = csr_array((values, pairs.indices, pairs.indptr), pairs.shape, copy=True)
        table.eliminate_zeros()
        tables[name] = table
    return tables


def _count_players(histories: Histories, pairs: csr_array) -> Floats:
    """A row for each of COUNTS, with a column for each entry of `pairs`."""
    enjoyed = histories.only(histories.enjoyed)
    # From 1, as a sparse matrix would drop a 0.
    position = enjoyed.length[enjoyed.user] - enjoyed.later_reviews
    shape = enjoyed.users, enjoyed.games
    by_user = matrix(position, enjoyed.user, enjoyed.game, shape)
    by_game = by_user.T.tocsr()
    return np.array(shared_users(Rows.of(by_game), Rows.of(by_user), Rows.of(pairs)))


def _behave_as_add_ons(histories: Histories, catalogue: Catalogue) -> Flags:
    """Listed games whose titles name a base game, and that are owned as add-ons are."""
    listings, size = catalogue.listings, catalogue.size
    # Works and base games are numbered together from 1, and 0 is none.
    names = pl.concat([listings["work"], listings["base"]])
    numbers = names.rank("dense").fill_null(0).to_numpy()
    work, base = numbers[:size], numbers[size:]
    is_game = (listings["kind"] == Kind.game.value).fill_null(False).to_numpy()
    is_unplayed = histories.weight == np.float32(CONSTANTS.unplayed_weight)
    owners = histories.count
    never_started = np.bincount(histories.game, is_unplayed, size)
    suspect: Flags = (
        is_game
        & (base > 0)
        & (owners >= FEWEST_OWNERS)
        & (never_started >= NEARLY_ALL * owners)
    )
    if not suspect.any():
        return suspect
    shape = histories.users, numbers.max() + 1
    owned_works = matrix(1, histories.user, work[histories.game], shape)
    reviews = histories.only(suspect[histories.game])
    has_base = entries(owned_works, reviews.user, base[reviews.game]) > 0
    suspect &= np.bincount(reviews.game, has_base, size) >= NEARLY_ALL * owners
    return suspect
