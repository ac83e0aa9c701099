"""Which reviews the methods see, and which they should find."""

import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import polars as pl

from graphrec.core.enjoyment import IS_ENJOYED
from graphrec.errors import InputError
from graphrec.evaluation import Split

_PLACE = pl.int_range(pl.len()).over("user")


@dataclass(frozen=True)
class Holdout:
    """The `answers` are the held-out reviews that were enjoyed. Every user with one also has a shown review.

    Predicted ratings are judged on `rated`, which has the held-out reviews that were not enjoyed too.
    """

    split: Split
    shown: pl.DataFrame
    answers: pl.DataFrame
    rated: pl.DataFrame
    cut: datetime | None = None

    def sampled(self, users: int, seed: int) -> "Holdout":
        """With the answers of only so many users. The others' stay hidden."""
        everyone = self.answers["user"].unique().sort()
        picked = everyone.sample(min(users, len(everyone)), seed=seed)
        is_kept = pl.col("user").is_in(picked.implode()) | (users >= len(everyone))
        return replace(
            self, answers=self.answers.filter(is_kept), rated=self.rated.filter(is_kept)
        )


def hold_out(reviews: pl.DataFrame, split: Split | None = None) -> Holdout:
    """Split distinct reviews, each user's oldest first. The default is `time` where most have dates and it works."""
    if split is None:
        dated = 2 * reviews["at"].count() > len(reviews)
        split = Split.time if dated and len(_by_time(reviews).answers) else Split.last
    held = {Split.time: _by_time, Split.last: _last, Split.newcomers: _newcomers}[
        split
    ](reviews)
    if held.answers.is_empty():
        several = reviews["user"].is_duplicated().any()
        advice = (
            "Try --split last."
            if several
            else "It takes users with at least two reviews."
        )
        if len(held.rated):
            advice = "Only an enjoyed game is an answer, and all held-out reviews are bad, middling or unplayed."
        raise InputError(
            f"The split {split} leaves nobody to score ({split.about}). {advice}"
        )
    return held


def _holdout(
    split: Split, shown: pl.DataFrame, hidden: pl.DataFrame, cut: datetime | None = None
) -> Holdout:
    return Holdout(split, shown, hidden.filter(IS_ENJOYED), hidden, cut)


def _by_time(reviews: pl.DataFrame) -> Holdout:
    dated = reviews.drop_nulls("at")
    if dated.is_empty():
        raise InputError(
            "The split time needs dates, and these reviews have none. Choose last or newcomers."
        )
    cut = dated["at"].sort()[len(dated) * 9 // 10]
    early = pl.col("at") < cut
    when = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=cut)
    return _holdout(
        Split.time,
        dated.filter(early),
        dated.filter(~early & early.any().over("user")),
        when,
    )


def _last(reviews: pl.DataFrame) -> Holdout:
    keep = (pl.len().over("user") - 1).clip(1)
    return _holdout(
        Split.last, reviews.filter(keep > _PLACE), reviews.filter(keep == _PLACE)
    )


def _newcomers(reviews: pl.DataFrame) -> Holdout:
    # A hash of the id rather than a random draw, so that a user stays a newcomer as the data grows.
    draws = {user: zlib.crc32(user.encode()) for user in reviews["user"].unique()}
    draw = pl.col("user").replace_strict(draws, return_dtype=pl.Int64)
    keep = pl.when(draw % 5 == 0).then(1 + draw // 5 % 3).otherwise(len(reviews))
    return _holdout(
        Split.newcomers, reviews.filter(keep > _PLACE), reviews.filter(keep == _PLACE)
    )
