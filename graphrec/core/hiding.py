"""What a store was told to hide."""

from dataclasses import dataclass, field


@dataclass
class Hiding:
    """It is kept apart from the games, so that it also covers those loaded later."""

    # The ids of hidden games.
    games: set[str] = field(default_factory=set)
    # Each of these hides every listing that it names, new editions included.
    titles: set[str] = field(default_factory=set)
    # The ids of games that stay visible although one of `titles` names them.
    shown: set[str] = field(default_factory=set)

    def __or__(self, other: "Hiding") -> "Hiding":
        """Hides what either hides."""
        games = self.games | other.games
        shown = (self.shown | other.shown) - games
        return Hiding(games, self.titles | other.titles, shown)

    def as_lists(self) -> dict[str, list[str]]:
        return {name: sorted(values) for name, values in vars(self).items()}

    @classmethod
    def from_lists(cls, lists: dict[str, list[str]]) -> "Hiding":
        return cls(
            games=set(lists.get("games") or ()),
            titles=set(lists.get("titles") or ()),
            shown=set(lists.get("shown") or ()),
        )
