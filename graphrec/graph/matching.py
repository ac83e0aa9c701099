"""Which games a name means, where the name is an id or an exact title.

A *work* is a game in all its editions and on all platforms, and a *listing* is one of
those. A *plain title* has no platform or edition in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.search import SUGGESTIONS, need_short, search, suggesting
from graphrec.progress import Progress
from graphrec.results import Listing


@dataclass(frozen=True)
class Match:
    """What one name can mean."""

    name: str
    # The game that has the name as its id.
    by_id: Listing | None
    # All listings of the work that has the name as its title, the likeliest first.
    work: list[Listing]

    @property
    def with_title(self) -> list[Listing]:
        """All of the work for a plain title, and otherwise the listings so titled."""
        if self._is_plain:
            return self.work
        wanted = words(self.name)
        return [each for each in self.work if words(each.title or "") == wanted]

    @property
    def listings(self) -> list[Listing]:
        """What the name means, the likeliest first. An id wins over a title."""
        return [self.by_id] if self.by_id else self._as_title

    @property
    def editions(self) -> list[Listing]:
        """As `listings`, but all that a title means even if it is also an id."""
        return self._as_title if self.is_title else self.listings

    @property
    def is_title(self) -> bool:
        """Whether the name is a title. In a catalogue without ids, it is an id too."""
        if self.by_id is None:
            return True
        return self.by_id.title == self.name and self.by_id in self.work

    @property
    def means_any_platform(self) -> bool:
        return self.is_title and self._is_plain

    @property
    def namesakes(self) -> list[Listing]:
        """The games with this title, if it was taken as the id of some other game."""
        return self.with_title if self.by_id and self.by_id not in self.work else []

    @property
    def _is_plain(self) -> bool:
        return words(self.name).endswith(plain_title(self.name))

    @property
    def _as_title(self) -> list[Listing]:
        return self.with_title or self.work


def match_names(database: Database, names: Sequence[str]) -> list[Match]:
    """A match for each name, even one that means nothing."""
    if not names:
        return []
    need_short(names)
    sought = [{"text": name, "plain": plain_title(name) or None} for name in names]
    rows = database.read("lookup/find_listings", names=sought)
    return [
        Match(
            name,
            by_id=Listing(*row["by_id"]) if row["by_id"] else None,
            work=[Listing(*listing) for listing in row["work"]],
        )
        for name, row in zip(names, rows, strict=True)
    ]


def find_games(
    database: Database, names: Sequence[str], progress: Progress
) -> list[Match]:
    """A match for each name. An unknown name is an error; an ambiguous one is noted."""
    matches = match_names(database, names)
    for match in matches:
        if not match.listings:
            near = search(database, match.name, SUGGESTIONS, hidden=False)
            nearest = suggesting([listing.name for listing in near])
            raise NotFoundError(f'No game has the id or title "{match.name}".{nearest}')
        if match.namesakes:
            ids = ", ".join(listing.game for listing in match.namesakes)
            progress.note(
                f'"{match.name}" was taken as the id of {match.listings[0].name}. '
                f"For the game of that title, give its id: {ids}"
            )
    return matches
