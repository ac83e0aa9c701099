"""Reviews and games as plain tables, for other tools and for a caller's own method."""

import polars as pl

from graphrec.core.dataset import KEYWORD_KINDS
from graphrec.core.game_fields import GAME_FIELDS
from graphrec.core.scale import Scale
from graphrec.methods.training_data import rating_on


def reviews_table(reviews: pl.DataFrame, scale: Scale | None) -> pl.DataFrame:
    """`user`, `game`, `rating` on the scale, `hours`, `date` and `event`.

    An event is null but for a "view" or a "refund", which has no rating.
    """
    is_rated = pl.col("rating").is_not_null()
    liked = pl.when(~is_rated).then("liked")
    return reviews.select(
        "user",
        "game",
        rating=pl.when(is_rated).then(rating_on(scale)),
        hours="hours",
        date=pl.col("at").cast(pl.Datetime("ms", "UTC")),
        event=pl.when(liked > 0)
        .then(pl.lit("view"))
        .when(liked == 0)
        .then(pl.lit("refund")),
    )


def games_table(games: pl.DataFrame) -> pl.DataFrame:
    """`game`, the fields of games by the names that `load` knows, and the keywords."""
    fields = (pl.col(each.name).alias(each.role) for each in GAME_FIELDS)
    return games.select(pl.col("id").alias("game"), *fields, *KEYWORD_KINDS)
