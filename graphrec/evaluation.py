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
# The key of the group that holds every scored user, and the name of the rating predictor that others are held against.
EVERYONE = "all"
BASELINE = "mean rating"
# The most that are scored unless asked otherwise. They pin a recall down to within .004.
SCORED_USERS = 60_000


class Split(StrEnum):
    time = "time"
    last = "last"
    newcomers = "newcomers"

    @property
    def about(self) -> str:
        return {
            "time": "the newest tenth of dated reviews is held out; users with an earlier one are scored",
            "last": "each user's last review is held out",
            "newcomers": "a fifth of the users keep their first 1 to 3 reviews; the next is the answer",
        }[self.value]


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval, which takes at least two users."""

    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        return (
            self.low is not None
            and self.high is not None
            and (self.low > 0 or self.high < 0)
        )


@dataclass(frozen=True)
class Figure(Estimate):
    """`difference` is this figure less the reference's, paired by user. The reference itself has none."""

    difference: Estimate | None


@dataclass(frozen=True)
class Group:
    """Some of the answers, and how many users they belong to.

    `kind` is "all"; "history", by the user's number of reviews in training; or "game", by the answer's number.
    """

    key: str
    kind: str
    label: str
    users: int
    answers: int


@dataclass(frozen=True)
class Result:
    """How one method's lists did: `figures[group.key][metric]`, for each of METRICS."""

    method: str
    options: dict[str, str | int | float]
    figures: dict[str, dict[str, Figure]]


@dataclass(frozen=True)
class RatingResult:
    """A figure for each of ERRORS over `ratings` held-out ratings, on the data's scale. The reference is BASELINE."""

    method: str
    ratings: int
    figures: dict[str, Figure]


@dataclass(frozen=True)
class Protocol:
    """How the figures were made. `reviews` counts distinct ones, of which `training` were shown to the methods.

    The `scored_users` are all or a sample of the `held_out_users`, and `answers` counts theirs.
    `barred_answers` are those that no list may hold: hidden games, products that are not of the `kind` and, unless
    `editions`, editions of a user's games. `popularity` is None where each user has their default.
    """

    source: str
    split: Split
    cut: datetime | None
    top: int
    seed: int
    against: str
    editions: bool
    users: int
    games: int
    works: int
    reviews: int
    duplicates: int
    training: int
    held_out_users: int
    scored_users: int
    answers: int
    barred_answers: int
    popularity: float | None
    kind: str


@dataclass(frozen=True)
class Evaluation:
    """`results` start with the reference, `protocol.against`. Groups without users are left out.

    In `ablations`, `method` is the part that was dropped, and the reference is the whole hybrid.
    """

    protocol: Protocol
    groups: list[Group]
    results: list[Result]
    ablations: list[Result]
    ratings: list[RatingResult]
