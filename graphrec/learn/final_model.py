"""From a fit for the popular end of the dial to a whole model. It needs the data, but learns nothing more."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Ints
from graphrec.arrays.kernels import Rows, shared_users
from graphrec.arrays.operations import entries, matrix
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.histories import Histories
from graphrec.core.model import (
    ALIKE,
    COUNTS,
    FAME,
    GEM,
    LIKELY,
    LIKELY_SLOPE,
    NEIGHBOUR_UNIT,
    QUALITY_SIGNAL,
    Model,
    Pair,
    Weight,
)
from graphrec.core.score_parts import NEXT, POPULAR, TOGETHER, WEIGHTED_PARTS, Part
from graphrec.core.titles.product import Kind
from graphrec.learn.cold_start import borrow
from graphrec.learn.content import Content
from graphrec.learn.keyword_neighbours import keyword_neighbours
from graphrec.learn.platforms import platform_axes
from graphrec.learn.quality import fame, quality

# At popularity 0, `popular` is this share of the learned prior, less so much for each step in ln(reviews).
GEM_PRIOR_SHARE, GEM_FAME_PENALTY = 0.65, 1.0
# There, a game of a yearly series also loses this times ln(1 + years behind the newest).
OUTDATED_PENALTY = 2.0
# Keeps an unreviewed listing from standing for its work in place of the one that people buy.
SPARE_LISTING_PENALTY = 1.5
# As ln(reviews): up to here, a weight stays above its part's least.
LONG_HISTORY = 5
# A game behaves as an add-on if nearly all of its owners have its base game, and nearly none of them ever start it.
FEWEST_OWNERS, NEARLY_ALL = 5, 0.9


def finished(
    model: Model,
    histories: Histories,
    catalogue: Catalogue,
    content: Content,
    without: str | None = None,
) -> Model:
    """`model` has vectors, lists, and the weights and prior for popularity 1. `without` is a part to leave out."""
    reviewed, known = ~model.borrowed, fame(histories, catalogue)
    prior = model.prior.copy()
    gem = (
        GEM_PRIOR_SHARE * (prior[:, LIKELY] + prior[:, LIKELY_SLOPE])
        - GEM_FAME_PENALTY * known
    )
    prior[:, GEM] = gem - gem[reviewed].mean()
    # A game that comes after training is taken for one of the least reviewed.
    counts = np.where(reviewed, histories.positive.count, np.inf)
    unseen = prior[counts == counts.min()].mean(axis=0)
    model = borrow(replace(model, prior=prior), content, known, unseen)

    prior, goodness = model.prior, quality(histories, catalogue)
    prior[:, [LIKELY, GEM]] -= (
        SPARE_LISTING_PENALTY * _spare_listings(catalogue, reviewed)[:, None]
    )
    prior[:, FAME] = known - known[reviewed].mean()
    unseen[FAME] = prior[:, FAME].min()
    prior[:, GEM] -= OUTDATED_PENALTY * np.log1p(_years_behind(catalogue))
    # Zero is the average reviewed game, so that a positive part means what it says.
    prior[:, QUALITY_SIGNAL], unseen[QUALITY_SIGNAL] = (
        goodness - goodness[reviewed].mean(),
        -goodness[reviewed].mean(),
    )
    if without == POPULAR:
        prior[:, :QUALITY_SIGNAL] = unseen[:QUALITY_SIGNAL] = 0
    weights = {
        part.name: Weight((0, 0), (0, 0))
        if part.name == without
        else _both_ends(part, model.weights[part.name].likely)
        for part in WEIGHTED_PARTS
    }
    lists = model.neighbours | {
        ALIKE: keyword_neighbours(replace(model, weights=weights), catalogue)
    }
    lists = {name: _rounded(table) for name, table in lists.items()}
    return replace(
        model,
        weights=weights,
        unseen_prior=unseen.tolist(),
        neighbours=lists,
        counts=_shared_players(
            histories, abs(lists[NEXT.name]) + abs(lists[TOGETHER.name])
        ),
        add_on=_behave_as_add_ons(histories, catalogue),
        platform_axes=platform_axes(model, catalogue),
        graded=bool(histories.graded.any()),
    )


def _both_ends(part: Part, likely: Pair) -> Weight:
    level, slope = likely
    if part.least:
        for_long = max(level + slope * LONG_HISTORY, part.least)
        level = max(level, part.least)
        slope = (for_long - level) / LONG_HISTORY
    bonus, bonus_slope = part.taste_bonus
    return Weight(
        (level, slope),
        (
            part.taste_factor * max(level, 0) + bonus,
            part.taste_factor * slope + bonus_slope,
        ),
    )


def _spare_listings(catalogue: Catalogue, reviewed: Flags) -> Flags:
    """Listings without reviews, of a work that has some."""
    works = catalogue.listings["work"]
    has_reviews = works.is_in(works.filter(reviewed).implode()).fill_null(False)
    spare: Flags = has_reviews.to_numpy() & ~reviewed
    return spare


def _years_behind(catalogue: Catalogue) -> Ints:
    behind = pl.col("season").max().over("series") - pl.col("season")
    return catalogue.listings.select(behind.fill_null(0)).to_series().to_numpy()


def _rounded(table: csr_array) -> csr_array:
    rounded = (table / NEIGHBOUR_UNIT).rint() * NEIGHBOUR_UNIT
    rounded.eliminate_zeros()
    rounded.sort_indices()
    return rounded


def _shared_players(histories: Histories, pairs: csr_array) -> dict[str, csr_array]:
    """The COUNTS for these pairs of games, which reasons cite."""
    enjoyed = histories.only(histories.enjoyed)
    place = enjoyed.length[enjoyed.user] - enjoyed.back
    by_user = matrix(place, enjoyed.user, enjoyed.game, (enjoyed.users, enjoyed.games))
    counts = shared_users(Rows.of(by_user.T.tocsr()), Rows.of(by_user), Rows.of(pairs))
    tables = [
        csr_array((values, pairs.indices, pairs.indptr), pairs.shape, copy=True)
        for values in counts
    ]
    for table in tables:
        table.eliminate_zeros()
    return dict(zip(COUNTS, tables, strict=True))


def _behave_as_add_ons(histories: Histories, catalogue: Catalogue) -> Flags:
    listings = catalogue.listings
    works = (
        pl.concat([listings["work"], listings["base"]])
        .rank("dense")
        .fill_null(0)
        .to_numpy()
    )
    work, base = works[: catalogue.size], works[catalogue.size :]
    unplayed = np.bincount(
        histories.game,
        histories.weight == np.float32(CONSTANTS.unplayed_weight),
        catalogue.size,
    )
    suspect = (base > 0) & (listings["kind"] == Kind.game.value).fill_null(
        False
    ).to_numpy()
    suspect &= (histories.count >= FEWEST_OWNERS) & (
        unplayed >= NEARLY_ALL * histories.count
    )
    if not suspect.any():
        return suspect  # type: ignore[no-any-return]
    owned_works = matrix(
        1, histories.user, work[histories.game], (histories.users, works.max() + 1)
    )
    reviews = histories.only(suspect[histories.game])
    with_base = np.bincount(
        reviews.game,
        entries(owned_works, reviews.user, base[reviews.game]) > 0,
        catalogue.size,
    )
    return suspect & (with_base >= NEARLY_ALL * histories.count)  # type: ignore[no-any-return]
