"""What a store was told to hide."""

from dataclasses import dataclass, field


@dataclass
class Hiding:
    """It outlasts the games, so that those which come back, and new editions, are hidden too.

    `games` are ids. `titles` hide all listings that they mean, but for the ids in `shown`.
    """

    games: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    shown: set[str] = field(default_factory=set)

    def __or__(self, other: "Hiding") -> "Hiding":
        """Hides what either hides."""
        games = self.games | other.games
        return Hiding(
            games, self.titles | other.titles, (self.shown | other.shown) - games
        )

    def as_lists(self) -> dict[str, list[str]]:
        return {name: sorted(values) for name, values in vars(self).items()}

    @classmethod
    def from_lists(cls, lists: dict[str, list[str]]) -> "Hiding":
        return cls(
            *(set(lists.get(name) or ()) for name in ("games", "titles", "shown"))
        )
