"""The split that a plan, and any lists that come with the data, call for."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import polars as pl

from graphrec.core.histories import MILLISECONDS_PER_DAY
from graphrec.core.merge import merge_reviews
from graphrec.errors import InputError
from graphrec.evaluate.evaluation_data import EvaluationData
from graphrec.evaluate.given_lists import GivenLists
from graphrec.evaluate.splits import (
    Holdout,
    as_datetime,
    hold_out,
    hold_out_from,
    hold_out_these,
)
from graphrec.evaluation import Split
from graphrec.learn.row_order import in_true_order
from graphrec.progress import Progress


def planned_split(
    data: EvaluationData, split: Split | datetime | None, progress: Progress
) -> Holdout:
    reviews = data.dataset.reviews
    if data.held_out is not None:
        holdout = hold_out_these(reviews, data.held_out)
    elif isinstance(split, datetime):
        holdout = hold_out_from(in_true_order(data.dataset), as_milliseconds(split))
    elif data.lists and split is None:
        cuts = _when_made(data.lists, progress)
        earliest = cuts.select(pl.col("cut").min()).item()
        holdout = hold_out_from(in_true_order(data.dataset), earliest, cuts)
    else:
        holdout = hold_out(in_true_order(data.dataset), split)
    # Random starts depend on the order of the rows. In this one, a split that is
    # written out and read back gives the same scores.
    by_user = holdout.shown.sort("user", maintain_order=True)
    return replace(holdout, shown=merge_reviews(by_user).drop("order"))


def as_milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def of_listed_users(holdout: Holdout, lists: Sequence[GivenLists]) -> Holdout:
    """The split for the users who have a list in each of `lists`."""
    for each in lists:
        holdout = holdout.of_users(each.users)
    if holdout.answers.is_empty():
        names = " and in ".join(each.name for each in lists)
        advice = "Score each on its own." if lists[1:] else "Check --split."
        raise InputError(
            f"No user with a list in {names} enjoyed a held-out game, "
            f"so there is nothing to find. {advice}"
        )
    return holdout


def _when_made(lists: Sequence[GivenLists], progress: Progress) -> pl.DataFrame:
    """Each `user`, and as `cut` when the last of their lists was made."""
    dates = pl.concat(_dated(each, progress) for each in lists)
    cuts = dates.group_by("user").agg(cut=pl.col("at").max())
    first, last = cuts.select(first=pl.min("cut"), last=pl.max("cut")).row(0)
    if last - first > MILLISECONDS_PER_DAY:
        progress.note(
            f"The lists are from {as_datetime(first):%Y-%m-%d} to "
            f"{as_datetime(last):%Y-%m-%d}. Each is scored from its own date on, "
            "and the methods beside them learn only from before the first."
        )
    return cuts


def _dated(lists: GivenLists, progress: Progress) -> pl.DataFrame:
    """Each entry's `user` and `at`. An undated one is as old as the newest."""
    at = pl.col("at")
    if lists.entries["at"].count():
        return lists.entries.select("user", at.fill_null(at.max()))
    if lists.changed is None:
        raise InputError(
            f'{lists.name} has no dates. Say when it was made: split="2024-05-31"'
        )
    # No list is younger than its file, so this lets no list see its answers.
    progress.note(
        f"{lists.name} has no dates, so its lists are taken to be as old as the file: "
        f"{as_datetime(lists.changed):%Y-%m-%d %H:%M} UTC. --split DATE overrules that."
    )
    return lists.entries.select("user", at.fill_null(lists.changed))
