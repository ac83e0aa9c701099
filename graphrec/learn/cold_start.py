"""Cold start: all that is done for games without reviews.

Such a game would never be recommended. So it borrows its vectors, its prior and its
places among other games' neighbours from its lenders: the reviewed games that are most
like it in keywords and words. Its prior is then adjusted.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats
from graphrec.arrays.operations import diagonal, shares, unit
from graphrec.arrays.products import strongest_product
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.model import FAME, LIKELY, QUALITY_SIGNAL, TASTE_PRIOR, Model
from graphrec.core.score_parts import NEXT, TOGETHER
from graphrec.core.titles.product import Kind
from graphrec.learn.co_play import NEIGHBOURS
from graphrec.learn.content import Content

LENDERS = 10
# A lender's share goes with this power of its likeness, so the closest count most.
LIKENESS_POWER = 4

# At popularity 1, in log odds. It finds the most unreviewed games that it can without
# costing the others over 2% of their recall.
HEAD_START = 0.05
# There, each also loses ln(1 + (this * unreviewed games / reviewed games) ** 2).
OBSCURITY_SCALE = 4
# A well-known game is spared this share of that loss for each step in fame, up to the
# most.
RELIEF_PER_FAME = 1.3
MOST_RELIEF = 0.8

# At popularity 0, what a game is like matters, and not whether it has been reviewed.
TASTE_HEAD_START = 0.8
# With fewer reviewed games than this, lenders are poor matches and that head start
# shrinks.
ENOUGH_TO_CHOOSE_FROM = 200
# There, a game loses this for each step in fame that it has over its lenders.
FAME_PENALTY = 0.4

# Keeps an unreviewed listing from standing for its work in place of a reviewed one.
SPARE_LISTING_PENALTY = 1.5
# For what is likely an unmarked add-on, and has borrowed its base game's prior.
BARE_EXTENSION_PENALTY = 3.0


def unseen_prior(model: Model, histories: Histories, usual_quality: float) -> Floats:
    """The prior of a game that nothing is known of: that of the least reviewed games.

    It has the lowest fame, and the quality of a game without reviews or ratings.
    """
    counts = np.where(model.borrowed, np.inf, histories.positive.count)
    prior: Floats = model.prior[counts == counts.min()].mean(axis=0)
    prior[FAME] = model.prior[:, FAME].min()
    prior[QUALITY_SIGNAL] = -usual_quality
    return prior


def with_unreviewed_games(
    model: Model, catalogue: Catalogue, content: Content, fame: Floats, unseen: Floats
) -> Model:
    """The model with a place for each unreviewed game.

    A game that has no lenders starts from the `unseen` prior.
    """
    unreviewed = model.borrowed
    if not unreviewed.any():
        return model
    blend = _blend(content, unreviewed)
    has_lenders = blend.sum(axis=1) != 0

    prior = blend @ model.prior
    prior[~has_lenders] = unseen
    # The catalogue's ratings give a game its own fame and quality.
    prior[:, [FAME, QUALITY_SIGNAL]] = model.prior[:, [FAME, QUALITY_SIGNAL]]
    prior[unreviewed, LIKELY] += HEAD_START - _obscurity(unreviewed, fame)[unreviewed]
    choice = min((~unreviewed).sum() / ENOUGH_TO_CHOOSE_FROM, 1)
    prior[unreviewed & has_lenders, TASTE_PRIOR] += TASTE_HEAD_START * choice
    # A famous game is no hidden gem, whatever its lenders are.
    lenders_fame = np.where(has_lenders, blend @ fame, fame.min())
    prior[:, TASTE_PRIOR] -= (
        FAME_PENALTY * unreviewed * np.maximum(fame - lenders_fame, 0)
    )
    penalty = SPARE_LISTING_PENALTY * _spare_listings(catalogue, unreviewed)
    penalty += BARE_EXTENSION_PENALTY * _bare_extensions(catalogue, unreviewed)
    prior[:, [LIKELY, TASTE_PRIOR]] -= penalty[:, None]

    neighbours = {
        name: strongest_product(model.neighbours[name], blend.T, NEIGHBOURS)
        for name in (NEXT.name, TOGETHER.name)
    }
    return replace(
        model,
        source=unit(blend @ model.source),
        target=unit(blend @ model.target),
        prior=prior,
        neighbours=model.neighbours | neighbours,
    )


def _blend(content: Content, unreviewed: Flags) -> csr_array:
    """Row i has the shares of game i's lenders. A reviewed game is its own lender."""
    borrowers = diagonal(unreviewed) @ content.features
    reviewed = diagonal(~unreviewed) @ content.features
    likeness = strongest_product(borrowers, reviewed.T, LENDERS)
    return diagonal(~unreviewed) + shares(likeness.power(LIKENESS_POWER))


def _obscurity(unreviewed: Flags, fame: Floats) -> Floats:
    """What each game would lose at popularity 1 for having no reviews.

    The more of a catalogue that nobody reviews, the less likely any one such game is to
    be the next success. That holds less for one that has many ratings in the catalogue.
    """
    odds = OBSCURITY_SCALE * unreviewed.sum() / (~unreviewed).sum()
    relief = np.minimum(RELIEF_PER_FAME * (fame - fame.min()), MOST_RELIEF)
    loss: Floats = np.log1p(np.square(odds)) * (1 - relief)
    return loss


def _spare_listings(catalogue: Catalogue, unreviewed: Flags) -> Flags:
    """Listings without reviews, of a work that has some."""
    works = catalogue.listings["work"]
    has_reviews = works.is_in(works.filter(~unreviewed).implode()).fill_null(False)
    spare: Flags = has_reviews.to_numpy() & unreviewed
    return spare


def _bare_extensions(catalogue: Catalogue, unreviewed: Flags) -> Flags:
    """Games with neither reviews nor keywords, whose title goes on from another's."""
    listings = catalogue.listings
    extends = listings["base"].is_not_null() & (listings["kind"] == Kind.game.value)
    has_no_keywords = catalogue.has.sum(axis=1) == 0
    bare: Flags = extends.fill_null(False).to_numpy() & unreviewed & has_no_keywords
    return bare
