"""Groups of games that the same people play, as the API returns them."""

from dataclasses import dataclass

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
