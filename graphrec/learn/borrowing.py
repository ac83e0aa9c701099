"""A place in the model for games without reviews, which would otherwise never be recommended."""

from dataclasses import replace

import numpy as np

from graphrec.learn.catalogue import Catalogue
from graphrec.learn.lists import NEIGHBOURS
from graphrec.learn.matrices import diagonal, shares, strongest_product, unit
from graphrec.model import Model

LENDERS = 10
# In log odds. It finds the most of them that costs other games no more than 2% of their recall.
HEAD_START = 0.05


def borrow(model: Model, catalogue: Catalogue) -> Model:
    """Give each unreviewed game the vectors, prior and list entries of the reviewed games most like it."""
    unreviewed = model.borrowed
    if not unreviewed.any():
        return model
    content = catalogue.content
    lenders = strongest_product(diagonal(unreviewed) @ content, (diagonal(~unreviewed) @ content).T, LENDERS)
    blend = diagonal(~unreviewed) + shares(lenders.power(4))
    prior = blend @ model.prior
    prior[blend.sum(axis=1) == 0] = model.unseen_prior
    # The more of a catalogue that nobody reviews, the less likely any one such game is to be the next success.
    prior[unreviewed, 0] += HEAD_START - np.log1p(np.square(4 * unreviewed.sum() / (~unreviewed).sum()))
    lists = {name: strongest_product(model.lists[name], blend.T, NEIGHBOURS) for name in ("next", "together")}
    return replace(
        model,
        source=unit(blend @ model.source),
        target=unit(blend @ model.target),
        prior=prior,
        lists=model.lists | lists,
    )
