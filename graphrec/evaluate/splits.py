"""Which reviews the methods see, and which they should find."""

import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import polars as pl

from graphrec.errors import InputError
from graphrec.evaluation import Split

_PLACE = pl.int_range(pl.len()).over("user")


@dataclass(frozen=True)
class Holdout:
    """Every user with an answer also has a shown review."""

    split: Split
    shown: pl.DataFrame
    answers: pl.DataFrame
    cut: datetime | None = None

    def sampled(self, users: int, seed: int) -> "Holdout":
        """With the answers of only so many users. The others' stay hidden."""
        everyone = self.answers["user"].unique().sort()
        picked = everyone.sample(min(users, len(everyone)), seed=seed)
        return replace(self, answers=self.answers.filter(pl.col("user").is_in(picked.implode())))


def hold_out(reviews: pl.DataFrame, split: Split | None = None) -> Holdout:
    """Split distinct reviews, each user's oldest first. The default is `time` where most have dates and it works."""
    if split is None:
        dated = 2 * reviews["at"].count() > len(reviews)
        split = Split.time if dated and len(_by_time(reviews).answers) else Split.last
    held = {Split.time: _by_time, Split.last: _last, Split.newcomers: _newcomers}[split](reviews)
    if held.answers.is_empty():
        several = reviews["user"].is_duplicated().any()
        advice = "Try --split last." if several else "It takes users with at least two reviews."
        raise InputError(f"The split {split} leaves nobody to score ({split.about}). {advice}")
    return held


def _by_time(reviews: pl.DataFrame) -> Holdout:
    dated = reviews.drop_nulls("at")
    if dated.is_empty():
        raise InputError("The split time needs dates, and these reviews have none. Choose last or newcomers.")
    cut = dated["at"].sort()[len(dated) * 9 // 10]
    early = pl.col("at") < cut
    when = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=cut)
    return Holdout(Split.time, dated.filter(early), dated.filter(~early & early.any().over("user")), when)


def _last(reviews: pl.DataFrame) -> Holdout:
    keep = (pl.len().over("user") - 1).clip(1)
    return Holdout(Split.last, reviews.filter(keep > _PLACE), reviews.filter(keep == _PLACE))


def _newcomers(reviews: pl.DataFrame) -> Holdout:
    # A hash of the id rather than a random draw, so that a user stays a newcomer as the data grows.
    draws = {user: zlib.crc32(user.encode()) for user in reviews["user"].unique()}
    draw = pl.col("user").replace_strict(draws, return_dtype=pl.Int64)
    keep = pl.when(draw % 5 == 0).then(1 + draw // 5 % 3).otherwise(len(reviews))
    return Holdout(Split.newcomers, reviews.filter(keep > _PLACE), reviews.filter(keep == _PLACE))
