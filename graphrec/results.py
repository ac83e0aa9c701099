"""What questions to a store return."""

from dataclasses import dataclass, fields
from datetime import datetime
from pathlib import Path

from graphrec.core.scale import Scale


@dataclass(slots=True)
class Recommendation:
    """One entry of a list. `parts` add up to `score`."""

    rank: int
    game: str
    title: str | None
    score: float
    parts: dict[str, float]
    because: str
    url: str | None = None
    image: str | None = None
    price: float | None = None
    year: int | None = None


# The fields of a Recommendation that are details of its game.
LIST_DETAILS = tuple(
    each.name for each in fields(Recommendation) if each.default is None
)


@dataclass(slots=True)
class Ranking:
    """A list, best first, and the model that made it."""

    user: str | None
    model: int
    games: list[Recommendation]


@dataclass(frozen=True)
class HeldOut:
    """Recall@10 on the last reviews of `users` users, which neither the model nor its weights had seen."""

    users: int
    recall: float
    popular_recall: float


@dataclass(frozen=True)
class ModelInfo:
    id: int
    trained: datetime
    games: int
    reviews: int
    held_out: HeldOut | None
    active: bool


@dataclass(frozen=True)
class FileSummary:
    """One table: a file, a sheet or a member of an archive.

    `role` is "reviews", "games" or "reviews and games". `columns` gives the column, or columns, read for each role.
    `rows` counts every row that is not empty, and `skipped` counts those left out, by reason.
    """

    name: str
    format: str
    role: str
    columns: dict[str, str]
    ignored: tuple[str, ...]
    rows: int
    skipped: dict[str, int]
    scale: Scale | None


@dataclass(frozen=True)
class Changes:
    """What a load did to the store. `duplicates` repeat a review in the same load, and `known` ones a stored one."""

    reviews_added: int
    reviews_updated: int
    reviews_known: int
    duplicates: int
    forgotten: int
    users_added: int
    users_known: int
    games_added: int
    games_updated: int
    games_known: int
    games_reviewed: int
    with_title: int
    with_keywords: int


@dataclass(frozen=True)
class Account:
    """What a load read and did. `model` is the one that it trained."""

    files: tuple[FileSummary, ...]
    changes: Changes
    outside_core: int
    skipped_file: Path | None
    model: ModelInfo | None = None


@dataclass(frozen=True)
class Status:
    """The counts are None while the private server is stopped. Each of `problems` says what to do about it."""

    running: bool
    home: Path | None
    uri: str | None
    browser: str | None
    password_file: Path | None
    users: int | None = None
    games: int | None = None
    reviews: int | None = None
    keywords: int | None = None
    sample: bool = False
    model: int | None = None
    trained: datetime | None = None
    held_out: HeldOut | None = None
    reviews_since_training: int = 0
    games_since_training: int = 0
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contribution:
    """What one of the user's games, or one keyword, gave to a part. The prior has no `source`."""

    part: str
    source: str | None
    title: str | None
    amount: float


@dataclass(frozen=True)
class Explanation:
    """`contributions` add up to `parts`, and those to `score`. A game outside the list has `why_not` and no rank."""

    user: str
    game: str
    title: str | None
    model: int
    rank: int | None
    score: float
    parts: dict[str, float]
    contributions: list[Contribution]
    because: str
    why_not: str | None


@dataclass(frozen=True)
class Listing:
    game: str
    title: str | None
    reviews: int
    hidden: bool

    @property
    def name(self) -> str:
        return f"{self.title} ({self.game})" if self.title else self.game


@dataclass(frozen=True)
class Review:
    game: str
    title: str | None
    rating: float | None
    hours: float | None
    at: datetime | None


@dataclass(frozen=True)
class KeywordCount:
    keyword: str
    games: int


@dataclass(frozen=True)
class UserView:
    """`history` is newest first. `keywords` are the most telling, with how many of the user's games have each."""

    user: str
    reviews: int
    history: list[Review]
    keywords: list[KeywordCount]


@dataclass(frozen=True)
class GameView:
    game: str
    title: str | None
    reviews: int
    hidden: bool
    details: dict[str, str | float | int]
    keywords: list[KeywordCount]
    editions: list[Listing]
    neighbours: list[Recommendation]


@dataclass(frozen=True)
class KeywordView:
    keyword: str
    kind: str
    games: int
    best: list[Recommendation]


@dataclass(frozen=True)
class Community:
    """The largest is number 1. `keywords` and title `words` are the most telling, and `name` is made of the best."""

    id: int
    name: str
    games: int
    keywords: list[str]
    words: list[str]


@dataclass(frozen=True)
class CommunityView(Community):
    """`best` are its most reviewed games, one listing of each work."""

    best: list[Listing]


@dataclass(frozen=True)
class PlacedGame(GameView):
    """`community` is None until communities are made, and for a game that is like too few others."""

    community: Community | None = None


@dataclass(frozen=True)
class BrowserLogin:
    """Only for the private server does graphrec know Browser's `url` and keep the password."""

    uri: str
    url: str | None = None
    username: str | None = None
    password_file: Path | None = None


@dataclass(frozen=True)
class Exported:
    path: Path
    nodes: int = 0
    edges: int = 0
    vectors: int = 0
