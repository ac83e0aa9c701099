"""What `evaluate` returns, and what it asks of a method of your own."""

import re
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from graphrec.core.tabular import Display, Tabular
from graphrec.system.text import counted

if TYPE_CHECKING:
    import polars as pl

HYBRID = "hybrid"
ACCURACY = ("precision", "recall", "ndcg", "mrr", "taste")
VARIETY = ("commonest", "coverage", "novelty")
METRICS = ACCURACY + VARIETY
ERRORS = ("rmse", "mae")
# The key of the group that holds every scored user.
EVERYONE = "all"
# The name of the rating predictor that the others are compared with.
BASELINE = "mean rating"
# The most users that are scored by default. So many give a recall to within .004.
SCORED_USERS = 60_000
# The columns of an evaluation's frame and CSV, which have a row for each figure.
COLUMNS: dict[str, type] = {
    **{"method": str, "without": str, "group": str, "users": int, "metric": str},
    **{"value": float, "low": float, "high": float},
    **{"against": str, "difference": float},
    **{"difference_low": float, "difference_high": float},
    "top": int,
}
LEGEND = (
    "± is half of the 95% interval. "
    "▲ and ▼: the paired difference's interval is above or below 0."
)


@typing.runtime_checkable
class OwnMethod(typing.Protocol):
    """A method of your own. It needs no base class.

    It may also have a `name`, and `predict(user, game)`, which returns a rating.
    """

    def fit(self, reviews: "pl.DataFrame", games: "pl.DataFrame", /) -> object:
        """Learn from the training reviews, each user's oldest first, and all games."""

    def recommend(self, user: str, /) -> Iterable[Any] | Mapping[Any, float]:
        """Game ids with the best first, or scores: by id, or for each row of `games`.

        The rules of every list are applied afterwards, so give more than will be kept.
        """


class Split(StrEnum):
    time = "time"
    last = "last"
    newcomers = "newcomers"
    date = "date"
    own = "own"

    @property
    def about(self) -> str:
        return _ABOUT_SPLITS[self]


_ABOUT_SPLITS = {
    Split.time: (
        "the newest tenth of dated reviews is held out; "
        "users with an earlier one are scored"
    ),
    Split.last: "each user's last review is held out",
    Split.newcomers: (
        "a fifth of the users keep their first 1 to 3 reviews; the next is the answer"
    ),
    Split.date: "every review from a date on is held out",
    Split.own: "the reviews that you named are held out",
}
# The splits that are asked for by name. The others take a date or some reviews.
NAMED_SPLITS = (Split.time, Split.last, Split.newcomers)


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. With fewer than two users there is no interval."""

    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        if self.low is None or self.high is None:
            return False
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class Figure(Estimate):
    """One metric of one method, and how it compares with the reference method."""

    # This figure less the reference's, paired by user. None for the reference itself.
    difference: Estimate | None

    def shown(self, decimals: int = 4, as_difference: bool = False) -> str:
        """Such as ".1234±.0056▲"."""
        difference = self.difference
        shown: Estimate = difference if as_difference and difference else self
        sign = "+" if as_difference else ""
        text = f"{shown.value:{sign}.{decimals}f}"
        if shown.low is not None and shown.high is not None:
            text += f"±{(shown.high - shown.low) / 2:.{decimals}f}"
        mark = " "
        if difference and difference.excludes_zero:
            mark = "▲" if difference.value > 0 else "▼"
        without_leading_zeros = re.sub(r"(?<!\d)0\.", ".", text)
        return without_leading_zeros + mark

    def _cells(self, against: str) -> tuple[object, ...]:
        own = self.value, self.low, self.high
        difference = self.difference
        if difference is None:
            return *own, None, None, None, None
        return *own, against, difference.value, difference.low, difference.high


@dataclass(frozen=True)
class Group:
    """A subset of the answers, which are the held-out reviews that were enjoyed."""

    # What `Result.figures` is keyed by: "all", "history 3-4" or "game 5+".
    key: str
    # "all", or else whose number of training reviews defines the group: "history" for
    # the user's, and "game" for the answer's.
    kind: str
    # That number's range, such as "3-4".
    label: str
    users: int
    answers: int


@dataclass(frozen=True)
class Trial:
    """One setting that tuning tried, and its score on the validation split."""

    options: dict[str, str | int | float]
    value: float


@dataclass(frozen=True)
class Tuning:
    """How one method's options were chosen."""

    method: str
    # The choice, as it would be typed, such as "als:factors=256,penalty=100".
    chosen: str
    # In the order that they were tried.
    trials: list[Trial]


@dataclass(frozen=True)
class Validation:
    """The split that tuning cut from the training reviews."""

    split: Split
    # What was maximised, at the first cut-off.
    metric: str
    training: int
    users: int


@dataclass(frozen=True)
class Result:
    """How one method's lists did, at one cut-off."""

    method: str
    options: dict[str, str | int | float]
    # figures[group.key][metric], for each of METRICS.
    figures: dict[str, dict[str, Figure]] = field(repr=False)
    # The cut-off: how many places of each list count.
    top: int


@dataclass(frozen=True)
class ListsSummary:
    """What one file or frame of `lists` held. Its `Result` has the same name."""

    name: str
    # The columns that were read for each role, such as "rank".
    columns: dict[str, str]
    # The users with a list, and those of them who had no review before the split.
    users: int
    unknown_users: int
    # All entries, and those that name no game of the data.
    entries: int
    unknown_entries: int
    # The scored users' hits at the longest cut-off, and how many users had any.
    hits: int
    users_with_hits: int


@dataclass(frozen=True)
class RatingResult:
    """How well one method predicted ratings. The reference is BASELINE."""

    method: str
    # How many held-out ratings it predicted.
    ratings: int
    # A figure for each of ERRORS, on the data's scale.
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Protocol:
    """How the figures were made."""

    source: str
    split: Split
    # For a split by time or date, when the held-out reviews begin.
    cut: datetime | None
    # The first cut-off, and all of them.
    top: int
    cut_offs: list[int]
    seed: int
    # The reference method.
    against: str
    editions: bool
    users: int
    games: int
    works: int
    # Distinct reviews, the repeats that were merged into them, and how many of the
    # distinct ones the methods were fitted on.
    reviews: int
    duplicates: int
    training: int
    # The users who have an answer, those of them who were scored, and their answers.
    # With `lists`, only users who have a list are scored.
    held_out_users: int
    scored_users: int
    answers: int
    # Answers that no list may hold: hidden games, products of another `kind` and,
    # without `editions`, other editions of the user's games.
    barred_answers: int
    # None where each user has their default.
    popularity: float | None
    kind: str
    # None unless the methods were tuned.
    validation: Validation | None


@dataclass(frozen=True, repr=False)
class Evaluation(Tabular):
    """It displays as the accuracy for all users. `to_frame` has every figure."""

    protocol: Protocol
    # Only those that have users.
    groups: list[Group]
    # By cut-off, and for each the reference, `protocol.against`, comes first.
    results: list[Result]
    # Here `method` is the part that was dropped, and the reference is the whole hybrid.
    ablations: list[Result]
    ratings: list[RatingResult]
    lists: list[ListsSummary]
    tuning: list[Tuning]

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A row of COLUMNS for each figure."""
        whole = [(each, each.method, None) for each in self.results]
        ablated = [(each, HYBRID, each.method) for each in self.ablations]
        for result, method, without in (*whole, *ablated):
            against = HYBRID if without else self.protocol.against
            for group in self.groups:
                for metric, figure in result.figures[group.key].items():
                    labels = method, without, group.key, group.users, metric
                    yield *labels, *figure._cells(against), result.top
        for rated in self.ratings:
            for metric, figure in rated.figures.items():
                unlisted = rated.method, None, EVERYONE, None, metric
                yield *unlisted, *figure._cells(BASELINE), None

    def _table(self) -> tuple[dict[str, type], Iterable[Sequence[object]]]:
        return COLUMNS, self.rows()

    def _display(self) -> Display:
        protocol = self.protocol
        chosen = {each.method: each.chosen for each in self.tuning}
        named = [(chosen.get(each.method, each.method), each) for each in self.results]
        named += [(f"hybrid without {each.method}", each) for each in self.ablations]
        rows = []
        for name, result in named:
            figures = [result.figures[EVERYONE][metric].shown() for metric in ACCURACY]
            rows.append([name, str(result.top), *figures])
        caption = (
            f"Split {protocol.split}, {counted(protocol.scored_users, 'user')}, "
            f"against {protocol.against}{', tuned' if protocol.validation else ''}"
        )
        return Display(caption, ("method", "top", *ACCURACY), rows, ["method"], LEGEND)
