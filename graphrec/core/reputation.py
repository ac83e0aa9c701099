"""A game's quality by the catalogue's own counts and scores.

This is what tells a good game from junk when the store has no reviews of either.
"""

from typing import NamedTuple

import polars as pl


class Sentiment(NamedTuple):
    """About how many ratings lie behind a summary, and the share that is positive."""

    ratings: int
    approval: float


# The summaries that Steam gives of a game's ratings.
SENTIMENTS = {
    "overwhelmingly positive": Sentiment(3000, 0.96),
    "very positive": Sentiment(300, 0.88),
    "positive": Sentiment(25, 0.88),
    "mostly positive": Sentiment(80, 0.75),
    "mixed": Sentiment(60, 0.55),
    "mostly negative": Sentiment(40, 0.3),
    "negative": Sentiment(25, 0.12),
    "very negative": Sentiment(100, 0.12),
    "overwhelmingly negative": Sentiment(1000, 0.12),
}
# A score with no count, such as the critics', is taken to rest on this many ratings.
RATINGS_BEHIND_A_SCORE = 150
# A game's approval (its share of positive ratings) is drawn towards the usual one, as
# if it had SMOOTHING more ratings.
USUAL_APPROVAL = 0.7
SMOOTHING = 30
APPROVAL_WEIGHT = 4.0
# Being rated at all is a sign of quality, which grows between these two counts.
FEW_RATINGS = 10
ENOUGH_RATINGS = 1500
EVIDENCE_WEIGHT = 0.4


def _of_sentiment(field: str) -> pl.Expr:
    """One field of the game's Sentiment, or null where it has none."""
    values = {name: float(getattr(each, field)) for name, each in SENTIMENTS.items()}
    summary = pl.col("sentiment").str.to_lowercase()
    return summary.replace_strict(values, default=None, return_dtype=pl.Float64)


_POSITIVE = pl.col("positive_ratings")
# Thumbs up and down together, where the number of thumbs up is known.
_THUMBS = pl.coalesce(
    _POSITIVE + pl.col("negative_ratings"),
    pl.when(_POSITIVE.is_not_null()).then("rating_count"),
)

# How many ratings the catalogue knows of, or 0.
RATINGS = pl.coalesce(
    _THUMBS,
    "rating_count",
    _POSITIVE,
    _of_sentiment("ratings"),
    pl.when(pl.col("average_rating").is_not_null()).then(RATINGS_BEHIND_A_SCORE),
    0,
).cast(pl.Float64)
_APPROVAL = pl.coalesce(
    pl.when(_THUMBS > 0).then(_POSITIVE / _THUMBS),
    _of_sentiment("approval"),
    "average_rating",
)


def reputation(ratings: pl.Expr = RATINGS) -> pl.Expr:
    """The game's reputation in log odds, and 0 where the catalogue says nothing.

    `ratings` may count the store's own reviews beside the catalogue's ratings.
    """
    smoothed_positive = _APPROVAL * RATINGS + USUAL_APPROVAL * SMOOTHING
    approval = smoothed_positive / (RATINGS + SMOOTHING)
    liking = (approval / USUAL_APPROVAL).log().fill_null(0)
    evidence = (ratings.clip(upper_bound=ENOUGH_RATINGS) / FEW_RATINGS).log1p()
    return APPROVAL_WEIGHT * liking + EVIDENCE_WEIGHT * evidence
