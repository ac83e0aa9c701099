"""How good and how well known each game is, by its reviews and by the catalogue."""

import numpy as np
import polars as pl

from graphrec.arrays import Floats
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.reputation import RATINGS, reputation

# A game's share of enjoyed reviews is drawn towards the usual one, as if it had this
# many more reviews.
SMOOTHING = 8
# A game is a flop below this times the usual share. From there on down, each step in
# ln(share) costs it this much more.
FLOP = 0.4
FLOP_PENALTY = 1
# Fame is ln(reviews + this), so that the first few reviews make little difference.
FAME_SMOOTHING = 20


def quality(histories: Histories, catalogue: Catalogue) -> Floats:
    """ln(share of its owners who enjoyed it / the usual share), plus its reputation.

    It is 0 for a game that nothing is known of.
    """
    graded = histories.only(histories.graded)
    usual = (graded.enjoyed.sum() + 1) / (len(graded.game) + 1)
    enjoyed = np.bincount(graded.game, graded.enjoyed, graded.games)
    share = (enjoyed + SMOOTHING * usual) / (graded.count + SMOOTHING)
    flop_loss = FLOP_PENALTY * np.minimum(np.log(share / usual / FLOP), 0)
    # A game without ratings in the catalogue is not obscure if it has reviews here.
    as_ratings = histories.positive.count * _ratings_per_review(histories, catalogue)
    ratings = pl.max_horizontal(RATINGS, pl.Series(as_ratings))
    reputations = catalogue.games.select(reputation(ratings)).to_series().to_numpy()
    return np.asarray(np.log(share / usual) + flop_loss + reputations, np.float32)


def fame(histories: Histories, catalogue: Catalogue) -> Floats:
    """ln(reviews of a game's whole work), as a rare edition of a hit is no hidden gem.

    The catalogue's count of ratings stands in where it amounts to more reviews.
    """
    reviews = histories.positive.count
    if per_review := _ratings_per_review(histories, catalogue):
        reviews = np.maximum(reviews, _ratings(catalogue) / per_review)
    of_work = catalogue.works @ (reviews @ catalogue.works)
    return np.asarray(np.log(of_work + FAME_SMOOTHING), np.float32)


def _ratings(catalogue: Catalogue) -> Floats:
    return catalogue.games.select(RATINGS).to_series().to_numpy()


def _ratings_per_review(histories: Histories, catalogue: Catalogue) -> float:
    """How many ratings in the catalogue a game usually has for each review here."""
    ratings, reviews = _ratings(catalogue), histories.positive.count
    has_both = (ratings > 0) & (reviews > 0)
    if has_both.any():
        return float(np.median(ratings[has_both] / reviews[has_both]))
    return 1.0 if ratings.any() else 0.0
