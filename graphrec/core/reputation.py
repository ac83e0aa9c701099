"""What a catalogue's own counts and scores say of a game, which tells a good unreviewed game from junk."""

import polars as pl

# Steam's summaries, each with about the number of ratings and the positive share that stand behind it.
SENTIMENTS = {
    "overwhelmingly positive": (3000, 0.96),
    "very positive": (300, 0.88),
    "positive": (25, 0.88),
    "mostly positive": (80, 0.75),
    "mixed": (60, 0.55),
    "mostly negative": (40, 0.3),
    "negative": (25, 0.12),
    "very negative": (100, 0.12),
    "overwhelmingly negative": (1000, 0.12),
}
# A score that comes without a count, such as the critics', is taken to rest on this many ratings.
RATINGS_BEHIND_A_SCORE = 150
# A game's share of positive ratings is drawn towards the usual one, as if it had this many more ratings.
USUAL_APPROVAL, SMOOTHING = 0.7, 30
APPROVAL_WEIGHT = 4.0
# Being rated at all is a sign of quality, from about the first of these counts up to the second.
FEW_RATINGS, ENOUGH_RATINGS = 10, 1500
EVIDENCE_WEIGHT = 0.4


def _of_sentiment(place: int) -> pl.Expr:
    meanings = {name: float(meaning[place]) for name, meaning in SENTIMENTS.items()}
    return (
        pl.col("sentiment")
        .str.to_lowercase()
        .replace_strict(meanings, default=None, return_dtype=pl.Float64)
    )


_POSITIVE = pl.col("positive_ratings")
_THUMBS = pl.coalesce(
    _POSITIVE + pl.col("negative_ratings"),
    pl.when(_POSITIVE.is_not_null()).then("rating_count"),
)

# How many ratings the catalogue knows of, or 0.
RATINGS = pl.coalesce(
    _THUMBS,
    "rating_count",
    _POSITIVE,
    _of_sentiment(0),
    pl.when(pl.col("average_rating").is_not_null()).then(RATINGS_BEHIND_A_SCORE),
    0,
).cast(pl.Float64)
_APPROVAL = pl.coalesce(
    pl.when(_THUMBS > 0).then(_POSITIVE / _THUMBS), _of_sentiment(1), "average_rating"
)


def reputation(ratings: pl.Expr = RATINGS) -> pl.Expr:
    """In log odds, and 0 where the catalogue says nothing. `ratings` may count more than the catalogue's own."""
    approval = (_APPROVAL * RATINGS + USUAL_APPROVAL * SMOOTHING) / (
        RATINGS + SMOOTHING
    )
    liking = APPROVAL_WEIGHT * (approval / USUAL_APPROVAL).log().fill_null(0)
    return (
        liking
        + EVIDENCE_WEIGHT
        * (ratings.clip(upper_bound=ENOUGH_RATINGS) / FEW_RATINGS).log1p()
    )
