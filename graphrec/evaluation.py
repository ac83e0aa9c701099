"""What `evaluate` returns."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

HYBRID = "hybrid"
METRICS = (
    "precision",
    "recall",
    "ndcg",
    "mrr",
    "taste",
    "commonest",
    "coverage",
    "novelty",
)
ERRORS = ("rmse", "mae")
# The key of the group that holds every scored user.
EVERYONE = "all"
# The name of the rating predictor that the others are compared with.
BASELINE = "mean rating"
# The most users that are scored by default. So many give a recall to within .004.
SCORED_USERS = 60_000


class Split(StrEnum):
    time = "time"
    last = "last"
    newcomers = "newcomers"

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
}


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
class Result:
    """How one method's lists did."""

    method: str
    options: dict[str, str | int | float]
    # figures[group.key][metric], for each of METRICS.
    figures: dict[str, dict[str, Figure]]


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
    # For the split by time, when the held-out reviews begin.
    cut: datetime | None
    top: int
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
    held_out_users: int
    scored_users: int
    answers: int
    # Answers that no list may hold: hidden games, products of another `kind` and,
    # without `editions`, other editions of the user's games.
    barred_answers: int
    # None where each user has their default.
    popularity: float | None
    kind: str


@dataclass(frozen=True)
class Evaluation:
    protocol: Protocol
    # Only those that have users.
    groups: list[Group]
    # The first is the reference, `protocol.against`.
    results: list[Result]
    # Here `method` is the part that was dropped, and the reference is the whole hybrid.
    ablations: list[Result]
    ratings: list[RatingResult]
