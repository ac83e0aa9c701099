"""A place in the model for games without reviews, which would otherwise never be recommended."""

from dataclasses import replace

import numpy as np

from graphrec.arrays import Floats
from graphrec.arrays.operations import diagonal, shares, unit
from graphrec.arrays.products import strongest_product
from graphrec.core.model import GEM, LIKELY, Model
from graphrec.core.score_parts import NEXT, TOGETHER
from graphrec.learn.co_play import NEIGHBOURS
from graphrec.learn.content import Content

LENDERS = 10
# In log odds. It finds the most of them that costs other games no more than 2% of their recall.
HEAD_START = 0.05
# At the other end of the dial, what a game is like matters and not whether it has been reviewed.
TASTE_HEAD_START = 0.8
# With fewer reviewed games than this, lenders are less and less like the borrower.
ENOUGH_TO_CHOOSE_FROM = 200
RELIEF_PER_FAME, MOST_RELIEF = 1.3, 0.8
FAME_PENALTY = 0.4


def borrow(model: Model, content: Content, fame: Floats, usual_prior: Floats) -> Model:
    """Give each unreviewed game the vectors, prior and list entries of the reviewed games most like it.

    One that is like none gets the `usual_prior`.
    """
    unreviewed = model.borrowed
    if not unreviewed.any():
        return model
    features = content.features
    lenders = strongest_product(
        diagonal(unreviewed) @ features, (diagonal(~unreviewed) @ features).T, LENDERS
    )
    blend = diagonal(~unreviewed) + shares(lenders.power(4))
    prior = blend @ model.prior
    is_alone = blend.sum(axis=1) == 0
    prior[is_alone] = usual_prior
    # The more of a catalogue that nobody reviews, the less likely any one such game is to be the next success.
    # That holds less for a game that the catalogue's own count of ratings shows to be well known.
    obscurity = np.log1p(np.square(4 * unreviewed.sum() / (~unreviewed).sum()))
    relief = np.minimum(RELIEF_PER_FAME * (fame - fame.min()), MOST_RELIEF)
    prior[unreviewed, LIKELY] += HEAD_START - obscurity * (1 - relief[unreviewed])
    prior[unreviewed & ~is_alone, GEM] += TASTE_HEAD_START * min(
        (~unreviewed).sum() / ENOUGH_TO_CHOOSE_FROM, 1
    )
    # Nor is such a game a hidden gem, whatever its lenders are.
    prior[:, GEM] -= (
        FAME_PENALTY
        * unreviewed
        * np.maximum(fame - np.where(is_alone, fame.min(), blend @ fame), 0)
    )
    lists = {
        part.name: strongest_product(model.neighbours[part.name], blend.T, NEIGHBOURS)
        for part in (NEXT, TOGETHER)
    }
    return replace(
        model,
        source=unit(blend @ model.source),
        target=unit(blend @ model.target),
        prior=prior,
        neighbours=model.neighbours | lists,
    )
