"""A model of format 1 as one of format 2, without training again."""

from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import Dataset, users_of
from graphrec.core.histories import Histories
from graphrec.core.model import PRIOR_COLUMNS, Model, Weight
from graphrec.core.score_parts import KEYWORDS, QUALITY, TEXT
from graphrec.learn.co_play import favouring_rare
from graphrec.learn.content import Content
from graphrec.learn.final_model import finished


def upgraded(model: Model, dataset: Dataset) -> Model:
    """Keep the vectors, co-play neighbours and learned weights, and add the rest.

    Format 1 has only popularity 1, has no `quality`, and weighs keywords on another
    scale.
    """
    catalogue = Catalogue(dataset.games.filter(pl.col("id").is_in(model.games)))
    reviews = dataset.reviews.filter(pl.col("game").is_in(model.games))
    users = users_of(reviews)
    histories = Histories.of(reviews, users, catalogue.ids)
    content = Content(catalogue, histories.positive)
    usual_weights = {
        part.name: Weight((part.usual, 0), (part.usual, 0))
        for part in (KEYWORDS, QUALITY)
    }
    text_neighbours = favouring_rare(content.nearest_in_words, histories.positive)
    missing_columns = PRIOR_COLUMNS - model.prior.shape[1]
    padded = replace(
        model,
        prior=np.pad(model.prior, ((0, 0), (0, missing_columns))),
        weights=model.weights | usual_weights,
        neighbours=model.neighbours | {TEXT.name: text_neighbours},
        # If all of its reviewed games were deleted, there is none to borrow from.
        borrowed=model.borrowed & ~model.borrowed.all(),
    )
    return finished(padded, histories, catalogue, content)
