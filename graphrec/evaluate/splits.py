"""Which reviews the methods see, and which they should find."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial

import polars as pl

from graphrec.core.enjoyment import IS_ENJOYED
from graphrec.core.merge import REVIEW
from graphrec.errors import InputError
from graphrec.evaluation import NAMED_SPLITS, Split

# One user in this many is made a newcomer, and keeps up to so many reviews.
USERS_PER_NEWCOMER = 5
MOST_NEWCOMER_REVIEWS = 3


@dataclass(frozen=True)
class Holdout:
    """A split of the reviews."""

    split: Split
    # The reviews that methods are fitted on.
    shown: pl.DataFrame
    # The reviews that predicted ratings are judged on.
    held_out: pl.DataFrame
    # For a split by time or date, when the held-out reviews begin.
    cut: datetime | None = None

    @cached_property
    def answers(self) -> pl.DataFrame:
        """The held-out reviews that were enjoyed, which lists are judged on."""
        return self.held_out.filter(IS_ENJOYED)

    @property
    def most_like(self) -> Split:
        """The named split that this one is, or is most like."""
        if self.split in NAMED_SPLITS:
            return self.split
        newest_shown = self.shown.select(pl.max("at")).item()
        oldest_held_out = self.held_out.select(pl.min("at")).item()
        is_dated = None not in (newest_shown, oldest_held_out)
        return Split.time if is_dated and newest_shown < oldest_held_out else Split.last

    def of_users(self, users: pl.Series) -> "Holdout":
        """The same split, but the other users' held-out reviews are dropped."""
        is_picked = pl.col("user").is_in(users.implode())
        return replace(self, held_out=self.held_out.filter(is_picked))

    def sampled(self, users: int, seed: int) -> "Holdout":
        """The same split, with the answers of at most `users` users."""
        everyone = self.answers["user"].unique().sort()
        if users >= len(everyone):
            return self
        return self.of_users(everyone.sample(users, seed=seed))


def hold_out(reviews: pl.DataFrame, split: Split | None = None) -> Holdout:
    """Split reviews that are distinct, and for each user oldest first."""
    split = split or _default_split(reviews)
    splitters = {Split.time: _by_time, Split.last: _last, Split.newcomers: _newcomers}
    if reviews["user"].is_duplicated().any():
        advice = "Try --split last."
    else:
        advice = "It takes users with at least two reviews."
    return _with_answers(splitters[split](reviews), advice)


def hold_out_for_validation(shown: pl.DataFrame, split: Split) -> Holdout:
    """A second split, of the reviews that the first one shows.

    It is of the same kind if that leaves someone to score, and else of the last.
    """
    splitters: dict[Split, Callable[[pl.DataFrame], Holdout]] = {
        Split.time: _by_time,
        Split.last: _last,
        # The first split's newcomers have no later reviews left.
        Split.newcomers: partial(_newcomers, fifth=1),
    }
    for kind in split, Split.last:
        if len((holdout := splitters[kind](shown)).answers):
            return holdout
    raise InputError(
        "There are too few reviews to tune on: it takes users who keep two or more "
        "when the answers are held out."
    )


def hold_out_from(
    reviews: pl.DataFrame, cut: int, own_cuts: pl.DataFrame | None = None
) -> Holdout:
    """Hold out all that is dated from `cut` on. Undated reviews count as earlier.

    `own_cuts` has a later `cut` for each `user` whose list was made later.
    """
    newest = _dated(reviews, "A split at a date").select(pl.col("at").max()).item()
    held_out = reviews.filter(pl.col("at") >= cut)
    if own_cuts is not None:
        own_cut = pl.col("user").replace_strict(*own_cuts, default=cut)
        held_out = held_out.filter(pl.col("at") >= own_cut)
    shown = reviews.filter((pl.col("at") < cut).fill_null(True))
    holdout = Holdout(Split.date, shown, held_out, as_datetime(cut))
    advice = (
        f"The cut is at {holdout.cut:%Y-%m-%d %H:%M} UTC, and the newest review at "
        f"{as_datetime(newest):%Y-%m-%d %H:%M}. "
        "Load the later reviews, or give another date with --split DATE."
    )
    return _with_answers(holdout, advice)


def hold_out_these(reviews: pl.DataFrame, held_out: pl.DataFrame) -> Holdout:
    """The caller's own split. Any of `held_out` that `reviews` has are not shown."""
    shown = reviews.join(held_out, on=REVIEW, how="anti", maintain_order="left")
    return _with_answers(Holdout(Split.own, shown, held_out), "It has no reviews.")


def as_datetime(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=milliseconds)


def _with_answers(holdout: Holdout, advice: str) -> Holdout:
    """Return the split, unless it is of no use. `advice` is for an empty one."""
    split = holdout.split
    if holdout.answers.is_empty():
        if len(holdout.held_out):
            advice = (
                "Only an enjoyed game is an answer, "
                "and all held-out reviews are bad, middling or unplayed."
            )
        raise InputError(
            f"The split {split} leaves nobody to score ({split.about}). {advice}"
        )
    if holdout.shown.is_empty():
        raise InputError(
            f"The split {split} holds out every review ({split.about}), "
            "which leaves none to train on."
        )
    return holdout


def _default_split(reviews: pl.DataFrame) -> Split:
    """By time, if most reviews have a date and that leaves someone to score."""
    mostly_dated = 2 * reviews["at"].count() > len(reviews)
    return Split.time if mostly_dated and len(_by_time(reviews).answers) else Split.last


def _dated(reviews: pl.DataFrame, what: str) -> pl.DataFrame:
    dated = reviews.drop_nulls("at")
    if dated.is_empty():
        raise InputError(
            f"{what} needs dates, and these reviews have none. Choose --split last "
            "or newcomers, or name the later reviews with --split FILE."
        )
    return dated


def _by_time(reviews: pl.DataFrame) -> Holdout:
    dated = _dated(reviews, "The split time")
    cut = dated["at"].sort()[len(dated) * 9 // 10]
    is_early = pl.col("at") < cut
    held_out = dated.filter(~is_early & is_early.any().over("user"))
    return Holdout(Split.time, dated.filter(is_early), held_out, as_datetime(cut))


def _last(reviews: pl.DataFrame) -> Holdout:
    all_but_one = (pl.len().over("user") - 1).clip(lower_bound=1)
    return _next_review(Split.last, reviews, keep=all_but_one)


def _newcomers(reviews: pl.DataFrame, fifth: int = 0) -> Holdout:
    # A hash of the id, unlike a random draw, keeps a user a newcomer as the data grows.
    hashes = {user: zlib.crc32(user.encode()) for user in reviews["user"].unique()}
    draw = pl.col("user").replace_strict(hashes, return_dtype=pl.Int64)
    is_newcomer = draw % USERS_PER_NEWCOMER == fifth
    first_few = 1 + draw // USERS_PER_NEWCOMER % MOST_NEWCOMER_REVIEWS
    keep = pl.when(is_newcomer).then(first_few).otherwise(len(reviews))
    return _next_review(Split.newcomers, reviews, keep)


def _next_review(split: Split, reviews: pl.DataFrame, keep: pl.Expr) -> Holdout:
    """Show each user's first `keep` reviews, hold out the next, and drop the rest."""
    position = pl.int_range(pl.len()).over("user")
    shown = reviews.filter(position < keep)
    held_out = reviews.filter(position == keep)
    return Holdout(split, shown, held_out)
