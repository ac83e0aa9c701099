"""How good and how well known each game is, from its reviews and from what the catalogue says of it."""

import numpy as np
import polars as pl

from graphrec.arrays import Floats
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.reputation import RATINGS, reputation

# A game's share of enjoyed reviews is drawn towards the usual one, as if it had this many more reviews.
SMOOTHING = 8
# A game with less than this times the usual share sinks faster.
FLOP, FLOP_PENALTY = 0.4, 1
# Fame is ln(reviews + this), so that the first few reviews make little difference.
UNKNOWN = 20


def quality(histories: Histories, catalogue: Catalogue) -> Floats:
    """ln(the share of its owners who enjoyed it, over the usual share), plus its reputation. 0 where nothing tells."""
    graded = histories.only(histories.graded)
    usual = (graded.enjoyed.sum() + 1) / (len(graded.game) + 1)
    enjoyed = np.bincount(graded.game, graded.enjoyed, graded.games)
    share = (enjoyed + SMOOTHING * usual) / (graded.count + SMOOTHING)
    # A game that the catalogue has no ratings of is still not obscure if it has reviews here.
    as_ratings = pl.Series(
        histories.positive.count * _ratings_per_review(histories, catalogue)
    )
    reputed = (
        catalogue.games.select(reputation(pl.max_horizontal(RATINGS, as_ratings)))
        .to_series()
        .to_numpy()
    )
    flopped = FLOP_PENALTY * np.minimum(np.log(share / usual / FLOP), 0)
    return (np.log(share / usual) + flopped + reputed).astype(np.float32)  # type: ignore[no-any-return]


def fame(histories: Histories, catalogue: Catalogue) -> Floats:
    """ln(reviews of its work), where the catalogue's count of ratings stands in if it amounts to more.

    A rare edition of a famous game is no hidden gem.
    """
    reviews = histories.positive.count
    if per_review := _ratings_per_review(histories, catalogue):
        reviews = np.maximum(reviews, _ratings(catalogue) / per_review)
    listings = catalogue.listings.with_columns(
        reviews=pl.Series(reviews), work=pl.coalesce("work", "#" + pl.col("id"))
    )
    reviews = (
        listings.select(pl.col("reviews").sum().over("work")).to_series().to_numpy()
    )
    return np.log(reviews + UNKNOWN).astype(np.float32)


def _ratings(catalogue: Catalogue) -> Floats:
    return catalogue.games.select(RATINGS).to_series().to_numpy()


def _ratings_per_review(histories: Histories, catalogue: Catalogue) -> float:
    """How many of the catalogue's ratings a game usually has for each review here, or 0 if it gives none."""
    ratings, reviews = _ratings(catalogue), histories.positive.count
    both = (ratings > 0) & (reviews > 0)
    return (
        float(np.median(ratings[both] / reviews[both]))
        if both.any()
        else float(ratings.any())
    )
