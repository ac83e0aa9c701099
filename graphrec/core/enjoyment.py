"""What a review's rating and hours say: its weight, and whether it was enjoyed."""

import polars as pl

from graphrec.core.constants import CONSTANTS

# Failing a rating, a game is enjoyed from this many hours on.
ENJOYED_HOURS = 2

_LIKED = pl.col("liked")
_HOURS = pl.col("hours")

# Whether a review has a rating or hours, and so says more than that the user has it.
# A view or a refund has only a `liked`, and is no grade: the purchases beside it have
# none, so the games that sell most would seem the worst.
IS_GRADED = pl.col("rating").is_not_null() | _HOURS.is_not_null()
# By the rating, or else by the hours. A review with neither counts as enjoyed.
IS_ENJOYED = pl.coalesce(CONSTANTS.good_from <= _LIKED, _HOURS >= ENJOYED_HOURS, True)


def review_weight() -> pl.Expr:
    """How much the review's game counts in the user's history.

    It is 1 for a plain review, more after long play, and below 0 for a bad review.
    The stage "Reviews" of recommend.cypher is the same formula.
    """
    played = (_HOURS.log1p() / pl.lit(CONSTANTS.usual_hours).log1p()).sqrt()
    played = played.clip(CONSTANTS.unplayed_weight).fill_null(1.0)
    return (
        pl.when(CONSTANTS.bad_below > _LIKED)
        .then(CONSTANTS.bad_weight)
        .when(CONSTANTS.good_from > _LIKED)
        .then(CONSTANTS.middling_weight)
        .when(_LIKED.is_not_null())
        .then(_LIKED * pl.max_horizontal(played, 1.0))
        .otherwise(played)
    )
