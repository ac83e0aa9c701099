"""Which reviews the methods see, and which they should find."""

import zlib
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import polars as pl

from graphrec.core.enjoyment import IS_ENJOYED
from graphrec.errors import InputError
from graphrec.evaluation import Split

# One user in this many is made a newcomer, and keeps up to so many reviews.
USERS_PER_NEWCOMER = 5
MOST_NEWCOMER_REVIEWS = 3


@dataclass(frozen=True)
class Holdout:
    """A split of the reviews. Every user with a held-out review has a shown one."""

    split: Split
    # The reviews that methods are fitted on.
    shown: pl.DataFrame
    # The held-out reviews that were enjoyed, which lists are judged on.
    answers: pl.DataFrame
    # All held-out reviews, which predicted ratings are judged on.
    rated: pl.DataFrame
    # For the split by time, when the held-out reviews begin.
    cut: datetime | None = None

    def sampled(self, users: int, seed: int) -> "Holdout":
        """The same split, with the answers of at most `users` users.

        The other users' answers are dropped, and not shown.
        """
        everyone = self.answers["user"].unique().sort()
        if users >= len(everyone):
            return self
        is_picked = pl.col("user").is_in(everyone.sample(users, seed=seed).implode())
        answers, rated = self.answers.filter(is_picked), self.rated.filter(is_picked)
        return replace(self, answers=answers, rated=rated)


def hold_out(reviews: pl.DataFrame, split: Split | None = None) -> Holdout:
    """Split reviews that are distinct, and for each user oldest first."""
    split = split or _default_split(reviews)
    splitters = {Split.time: _by_time, Split.last: _last, Split.newcomers: _newcomers}
    holdout = splitters[split](reviews)
    if not holdout.answers.is_empty():
        return holdout

    if len(holdout.rated):
        advice = (
            "Only an enjoyed game is an answer, "
            "and all held-out reviews are bad, middling or unplayed."
        )
    elif reviews["user"].is_duplicated().any():
        advice = "Try --split last."
    else:
        advice = "It takes users with at least two reviews."
    raise InputError(
        f"The split {split} leaves nobody to score ({split.about}). {advice}"
    )


def _default_split(reviews: pl.DataFrame) -> Split:
    """By time, if most reviews have a date and that leaves someone to score."""
    mostly_dated = 2 * reviews["at"].count() > len(reviews)
    return Split.time if mostly_dated and len(_by_time(reviews).answers) else Split.last


def _by_time(reviews: pl.DataFrame) -> Holdout:
    dated = reviews.drop_nulls("at")
    if dated.is_empty():
        raise InputError(
            "The split time needs dates, and these reviews have none. "
            "Choose last or newcomers."
        )
    cut = dated["at"].sort()[len(dated) * 9 // 10]
    is_early = pl.col("at") < cut
    held_out = dated.filter(~is_early & is_early.any().over("user"))
    return Holdout(
        Split.time,
        shown=dated.filter(is_early),
        answers=held_out.filter(IS_ENJOYED),
        rated=held_out,
        cut=datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=cut),
    )


def _last(reviews: pl.DataFrame) -> Holdout:
    all_but_one = (pl.len().over("user") - 1).clip(lower_bound=1)
    return _next_review(Split.last, reviews, keep=all_but_one)


def _newcomers(reviews: pl.DataFrame) -> Holdout:
    # A hash of the id, unlike a random draw, keeps a user a newcomer as the data grows.
    hashes = {user: zlib.crc32(user.encode()) for user in reviews["user"].unique()}
    draw = pl.col("user").replace_strict(hashes, return_dtype=pl.Int64)
    is_newcomer = draw % USERS_PER_NEWCOMER == 0
    first_few = 1 + draw // USERS_PER_NEWCOMER % MOST_NEWCOMER_REVIEWS
    keep = pl.when(is_newcomer).then(first_few).otherwise(len(reviews))
    return _next_review(Split.newcomers, reviews, keep)


def _next_review(split: Split, reviews: pl.DataFrame, keep: pl.Expr) -> Holdout:
    """Show each user's first `keep` reviews, hold out the next, and drop the rest."""
    position = pl.int_range(pl.len()).over("user")
    shown = reviews.filter(position < keep)
    held_out = reviews.filter(position == keep)
    return Holdout(split, shown, answers=held_out.filter(IS_ENJOYED), rated=held_out)
