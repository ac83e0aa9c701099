"""Which games a name means: by id, by exact title, or as people say it.

A *work* is a game in all its editions and on all platforms, and a *listing* is one of
those. A *plain title* has no platform or edition in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from graphrec.core.titles.plain_titles import plain_title, short_title, words
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.search import (
    SUGGESTIONS,
    clearly_meant,
    need_short,
    search,
    suggesting,
)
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


@dataclass(frozen=True)
class LooseMatch(Match):
    """A name that is no title, but clearly means the listings in `work`."""

    # Whether it names a platform or an edition, and so only some of a work's listings.
    names_packaging: bool

    @property
    def with_title(self) -> list[Listing]:
        return []

    @property
    def means_any_platform(self) -> bool:
        return not self.names_packaging


def match_names(database: Database, names: Sequence[str]) -> list[Match]:
    """A match for each id or exact title, even one that means nothing."""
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
    database: Database, names: Sequence[str], progress: Progress, exact: bool = False
) -> list[Match]:
    """A match for each name. An unknown name is an error; an ambiguous one is noted.

    Unless `exact`, a name such as "gta 5" is taken for the work that it clearly means.
    """
    matches = []
    for match in match_names(database, names):
        name = match.name
        if not match.listings and not exact:
            match = _match_loosely(database, name) or match
        if not match.listings:
            raise _unknown(database, name, exact)
        if match.namesakes:
            ids = ", ".join(listing.game for listing in match.namesakes)
            progress.note(
                f'"{name}" was taken as the id of {match.listings[0].name}. '
                f"For the game of that title, give its id: {ids}"
            )
        elif _goes_by_another_title(match):
            progress.note(f'"{name}" was taken as {_title_meant(match)}.')
        matches.append(match)
    return matches


def _goes_by_another_title(match: Match) -> bool:
    if match.by_id:
        return False
    return plain_title(match.listings[0].title or "") != plain_title(match.name)


def _title_meant(match: Match) -> str:
    """The likeliest listing's title, with no platform or edition if none was named."""
    titles = [listing.title or "" for listing in match.listings]
    if not match.means_any_platform:
        return titles[0]
    alike = [each for each in titles if plain_title(each) == plain_title(titles[0])]
    # A title's length is counted without its article, which some listings lack.
    return min(
        map(short_title, alike), key=lambda each: len(words(each).removeprefix("the "))
    )


def _match_loosely(database: Database, name: str) -> Match | None:
    """The match of the title that a name clearly means, if there is one."""
    found = clearly_meant(database, name)
    if found is None:
        return None
    title = found.listings[0].title or ""
    if found.candidate.fit.names_packaging:
        return LooseMatch(name, None, found.listings, names_packaging=True)
    # The work may have listings whose titles lack a word of the name.
    (match,) = match_names(database, [title])
    work = sorted(match.work, key=lambda each: (-each.reviews, each.game))
    return LooseMatch(name, None, work or found.listings, names_packaging=False)


def _unknown(database: Database, name: str, exact: bool) -> NotFoundError:
    near = search(database, name, SUGGESTIONS, hidden=False)
    nearest = suggesting([listing.name for listing in near])
    advice = " A change to the store needs an exact one." if exact else ""
    return NotFoundError(f'No game has the id or title "{name}".{advice}{nearest}')
