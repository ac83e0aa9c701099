"""What a review's rating and hours say: how much its game counts in a history, and whether it was enjoyed."""

import polars as pl

from graphrec.core.constants import CONSTANTS

# Failing a rating, a game is enjoyed from this many hours on.
ENJOYED_HOURS = 2

_LIKED, _HOURS = pl.col("liked"), pl.col("hours")

# Whether a review says how the game went down, and is more than a record that the user has it.
IS_GRADED = _LIKED.is_not_null() | _HOURS.is_not_null()
IS_ENJOYED = pl.coalesce(CONSTANTS.good_from <= _LIKED, _HOURS >= ENJOYED_HOURS, True)


def review_weight() -> pl.Expr:
    """1 for a plain review, more for a game that was played for long, and below 0 for a bad review.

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
