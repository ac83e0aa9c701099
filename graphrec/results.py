"""What questions to a store return."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, get_args

from graphrec.core.scale import Scale
from graphrec.core.tabular import Display, Tabular
from graphrec.errors import only_graphrec_errors

# How many of everyone's lists a notebook shows.
LISTS_DISPLAYED = 3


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


@dataclass(frozen=True)
class LibraryMatch:
    """How many games a library has, and how many of those the store knows."""

    games: int
    known: int


@dataclass(frozen=True)
class PassedOver:
    """Part of a query that the store does not know, and that `fallback` left out."""

    # user, liked, disliked, keyword, about, library, or the game of `similar`.
    parameter: str
    # Empty for a library.
    value: str


@dataclass(slots=True, repr=False)
class Ranking(Tabular):
    """A list, best first, and the model that made it."""

    user: str | None
    # 0 for a classic method, which has no stored model.
    model: int
    games: list[Recommendation]
    # The names of the keywords that the words of `about` ask for, the strongest first.
    understood: list[str] = field(default_factory=list)
    library: LibraryMatch | None = None
    # What `Progress.note` was told while this list was made.
    notes: list[str] = field(default_factory=list)
    # Whether the trending list stands in for the one that was asked for.
    fallback: bool = False
    passed_over: list[PassedOver] = field(default_factory=list)

    def _table(self) -> tuple[dict[str, type], Iterable[Sequence[object]]]:
        return _entry_table([self])

    def _display(self) -> Display:
        caption = "A list" if self.user is None else f"The list for {self.user}"
        header = "rank", "title", "score", "because"
        return Display(
            caption, header, self._lines(), ("title", "because"), " ".join(self.notes)
        )

    def _lines(self) -> list[list[str]]:
        return [
            [str(each.rank), each.title or each.game, f"{each.score:.2f}", each.because]
            for each in self.games
        ]


class Rankings(Tabular, Iterator[Ranking]):
    """Many lists, each made as it is taken.

    `to_frame` takes all that are left. Displaying them takes none. `expected` is about
    how many there are in all, if that is known.
    """

    def __init__(self, lists: Iterable[Ranking], expected: int | None = None) -> None:
        def guarded() -> Iterator[Ranking]:
            with only_graphrec_errors():
                yield from lists

        self.expected = expected
        self._rest = guarded()
        self._displayed: deque[Ranking] = deque()

    def __next__(self) -> Ranking:
        return self._displayed.popleft() if self._displayed else next(self._rest)

    def _table(self) -> tuple[dict[str, type], Iterable[Sequence[object]]]:
        return _entry_table(self)

    def _display(self) -> Display:
        self._displayed += islice(self._rest, LISTS_DISPLAYED - len(self._displayed))
        rows = [
            [ranking.user or "", *line]
            for ranking in self._displayed
            for line in ranking._lines()
        ]
        header = "user", "rank", "title", "score", "because"
        words = "user", "title", "because"
        return Display(
            "The next lists", header, rows, words, "to_frame() has them all."
        )


def _entry_table(
    lists: Iterable[Ranking],
) -> tuple[dict[str, type], Iterable[Sequence[object]]]:
    """A row for each entry: its user, its fields, and each part of its score."""
    # Of a type such as `str | None`, this takes the first.
    own: dict[str, Any] = {
        each.name: (*get_args(each.type), each.type)[0]
        for each in fields(Recommendation)
        if each.name != "parts"
    }
    entries = [(ranking.user, entry) for ranking in lists for entry in ranking.games]
    parts = dict.fromkeys((part for _, each in entries for part in each.parts), float)
    cells_of = attrgetter(*own)
    rows = [
        (user, *cells_of(entry), *map(entry.parts.get, parts))
        for user, entry in entries
    ]
    return {"user": str} | own | {f"part_{name}": float for name in parts}, rows


@dataclass(frozen=True)
class HeldOut:
    """Recall@10 on the validation split, of the model and of popularity alone."""

    # How many users had their last review held out.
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
    """How one table was read: a file, a sheet or a member of an archive."""

    name: str
    format: str
    # "reviews", "games" or "reviews and games".
    role: str
    # The column or columns that were read for each role, such as "user".
    columns: dict[str, str]
    ignored: tuple[str, ...]
    # Every row that is not empty.
    rows: int
    # How many of them were left out, by reason.
    skipped: dict[str, int]
    scale: Scale | None


@dataclass(frozen=True)
class Changes:
    """What a load did to the store. "Known" means that the store already had it."""

    reviews_added: int = 0
    reviews_updated: int = 0
    reviews_known: int = 0
    # Reviews that repeat another in the same load.
    duplicates: int = 0
    # Reviews that were left out, as their users have been forgotten.
    forgotten: int = 0
    users_added: int = 0
    users_known: int = 0
    games_added: int = 0
    games_updated: int = 0
    games_known: int = 0
    # The games that this load has reviews of, and how many of them have a title or
    # keywords.
    games_reviewed: int = 0
    with_title: int = 0
    with_keywords: int = 0


@dataclass(frozen=True)
class Account:
    """The summary of a load: what it read, and what it changed."""

    files: tuple[FileSummary, ...]
    changes: Changes
    # Reviews that the option `core` left out.
    outside_core: int
    # Where the skipped rows were written.
    skipped_file: Path | None
    # The model that the load trained, if it did.
    model: ModelInfo | None = None


@dataclass(frozen=True)
class Status:
    """The state of a store. Counts are None while its private server is stopped."""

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
    # Each is a sentence that also says what to do.
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contribution:
    """What one of the user's games, or one keyword, added to a part of a score."""

    part: str
    # The game's id or the keyword, and None for the game's own prior.
    source: str | None
    title: str | None
    amount: float


@dataclass(frozen=True)
class Explanation:
    """One game's score: `contributions` add up to `parts`, and those to `score`."""

    user: str
    game: str
    title: str | None
    model: int
    # None for a game outside the list, which has `why_not` instead.
    rank: int | None
    score: float
    parts: dict[str, float]
    contributions: list[Contribution]
    because: str
    why_not: str | None


@dataclass(frozen=True)
class Listing:
    """One product of the catalogue. A game may have several, one for each edition."""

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
class KeywordGroups:
    """Keywords to offer as filters, the commonest first."""

    # Those that say what a game is like, such as Puzzle.
    tags: list[KeywordCount]
    platforms: list[KeywordCount]


@dataclass(frozen=True)
class GameSummary:
    """What a page shows of a game. Its keywords are in the catalogue's order."""

    game: str
    title: str | None
    # Without platform and edition, and cut if it is long.
    short_title: str | None
    # Only the beginning of a long one.
    description: str | None
    tags: list[str]
    platforms: list[str]
    makers: list[str]


@dataclass(frozen=True)
class GameSummaries:
    # By the id or title that was asked for.
    games: dict[str, GameSummary]
    # The names that mean no game, or a hidden one.
    unknown: list[str]


@dataclass(frozen=True)
class UserView:
    user: str
    reviews: int
    # Newest first.
    history: list[Review]
    # Those that best set the user apart, with how many of their games have each.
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
    """A group of games that the same users play."""

    # By size: the largest is 1.
    id: int
    # Made of the best of `keywords` and `words`.
    name: str
    games: int
    # The keywords, and the words of titles, that best set the group apart.
    keywords: list[str]
    words: list[str]


@dataclass(frozen=True)
class CommunityView(Community):
    # Its most reviewed games, with one listing of each work.
    best: list[Listing]


@dataclass(frozen=True)
class PlacedGame(GameView):
    # None until communities are made, and for a game that is like too few others.
    community: Community | None = None


@dataclass(frozen=True)
class BrowserLogin:
    """How to log in to Neo4j Browser. For your own server only `uri` is known."""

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
