"""What exploring a store returns: communities of games, the way into Browser, and exports."""

from dataclasses import dataclass
from pathlib import Path

from graphrec.results import GameView, Listing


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
