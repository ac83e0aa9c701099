"""From what people type to games and keywords."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from graphrec.core.filters import Filter, KeywordFilter, escaped
from graphrec.core.ids import keyword_key
from graphrec.core.shape import Shape
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.errors import InputError, NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.options import LONGEST_NAME
from graphrec.progress import Progress
from graphrec.results import KeywordCount, Listing

SEARCH_WORDS = 12
SEARCH_HITS = 150


@dataclass(frozen=True)
class Keyword:
    key: str
    name: str
    kind: str
    games: int
    catalogue: int
    is_facet: bool


def find_keywords(database: Database, keys: Sequence[str]) -> dict[str, Keyword]:
    """The keywords with these keys. An unknown one is an error, as it would otherwise look like an empty list."""
    found = (
        {
            row["key"]: Keyword(*row)
            for row in database.read("lookup/find_keywords", keys=list(keys))
        }
        if keys
        else {}
    )
    for key in keys:
        if key not in found:
            from rapidfuzz import process

            read_state(database).need_games()
            names = {
                row["name"]: row["key"] for row in database.read("data/read_keywords")
            }
            near = [
                name
                for _, _, name in process.extract(key, names, limit=3, score_cutoff=70)
            ]
            raise NotFoundError(f'No keyword is named "{key}".{_nearest(near)}')
    return found


def commonest_keywords(database: Database, text: str, top: int) -> list[KeywordCount]:
    """The commonest keywords whose name holds `text`."""
    rows = database.read("lookup/list_keywords", text=keyword_key(text), top=top)
    return [KeywordCount(*row) for row in rows]


def with_whole_keywords(database: Database, shape: Shape) -> Shape:
    """A filter such as "Buy|Rent" is no choice if a keyword has that very name."""

    def settled(given: Filter) -> Filter:
        if not isinstance(given, KeywordFilter):
            return given
        keys = [keyword_key(group) for group in given.groups if "|" in group]
        if not keys:
            return given
        known = {row["key"] for row in database.read("lookup/find_keywords", keys=keys)}
        return type(given)(
            escaped(group) if keyword_key(group) in known else group
            for group in given.groups
        )

    if not shape.filters:
        return shape
    return replace(shape, filters=tuple(map(settled, shape.filters)))


@dataclass(frozen=True)
class Match:
    """What a name can mean: the game that has it as its id, and the listings of the work that has it as its title."""

    name: str
    by_id: Listing | None
    work: list[Listing]

    @property
    def so_titled(self) -> list[Listing]:
        """A plain title means all of its work. One with a platform or an edition means the listings so titled."""
        if self._is_plain:
            return self.work
        return [
            listing
            for listing in self.work
            if words(listing.title or "") == words(self.name)
        ]

    @property
    def _is_plain(self) -> bool:
        return words(self.name).endswith(plain_title(self.name))

    @property
    def means_any_platform(self) -> bool:
        return self.is_title and self._is_plain

    @property
    def by_title(self) -> list[Listing]:
        return self.so_titled or self.work

    @property
    def listings(self) -> list[Listing]:
        """The likeliest first. An id comes before a title."""
        return [self.by_id] if self.by_id else self.by_title

    @property
    def is_title(self) -> bool:
        """In a catalogue without ids, a game's title is also its id."""
        return self.by_id is None or (
            self.by_id.title == self.name and self.by_id in self.work
        )

    @property
    def editions(self) -> list[Listing]:
        """What to hide: all that a title means, even if it is an id as well."""
        return self.by_title if self.is_title else self.listings

    @property
    def namesakes(self) -> list[Listing]:
        """The games whose title this is, if it was taken as the id of some other game."""
        return self.so_titled if self.by_id and self.by_id not in self.work else []


def match_names(database: Database, names: Sequence[str]) -> list[Match]:
    if not names:
        return []
    _need_short(names)
    rows = database.read(
        "lookup/find_listings",
        names=[{"text": name, "plain": plain_title(name) or None} for name in names],
    )
    return [
        Match(
            name,
            row["by_id"] and Listing(*row["by_id"]),
            [Listing(*listing) for listing in row["work"]],
        )
        for name, row in zip(names, rows, strict=True)
    ]


def find_games(
    database: Database, names: Sequence[str], progress: Progress
) -> list[Match]:
    """What each id or title means. One that means nothing is an error, and one that means two things gets a note."""
    matches = match_names(database, names)
    for match in matches:
        if not match.listings:
            near = [
                listing.name
                for listing in search(database, match.name, 3, hidden=False)
            ]
            raise NotFoundError(
                f'No game has the id or title "{match.name}".{_nearest(near)}'
            )
        if match.namesakes:
            progress.note(
                f'"{match.name}" was taken as the id of {match.listings[0].name}. For the game of that title, '
                f"give its id: {', '.join(listing.game for listing in match.namesakes)}"
            )
    return matches


def search(database: Database, text: str, top: int, hidden: bool) -> list[Listing]:
    """One listing of each work whose title has the words of `text`, give or take a typo; failing that, some of them."""
    _need_short([text])
    typed = words(text).split()[:SEARCH_WORDS]
    read_state(database).need_games()
    for each in "+", "":
        query = " ".join(f"{each}({_spellings(word)})" for word in typed) or '""'
        works = database.read(
            "lookup/search", query=query, text=text, limit=max(SEARCH_HITS, 3 * top)
        )[0]["works"]
        if works := [
            shown
            for work in works
            if (shown := [listing for listing in work if hidden or not listing[3]])
        ]:
            break
    rated = []
    for listings in works:
        *fields, title_words = next(
            (listing for listing in listings if listing[0] == text), listings[0]
        )
        fit = (
            math.inf
            if fields[0] == text
            else _fit(typed, title_words, sum(listing[2] for listing in listings))
        )
        rated.append((-fit, fields))
    return [
        Listing(*fields)
        for _, fields in sorted(rated, key=lambda entry: (entry[0], entry[1][0]))[:top]
    ]


def _spellings(word: str) -> str:
    """Lucene for the word, its completions and its typos. Only letters, digits and + are left of what was typed."""
    term = word[:100].replace("+", r"\+")
    typos = (
        ""
        if len(word) < 4 or word.isdigit()
        else f" {term}~{1 if len(word) < 6 else 2}"
    )
    return f"{term}^2 {term}*{typos}"


def _fit(typed: list[str], title_words: str, reviews: int) -> float:
    """Mostly how well the typed words are met, then how little else the title has and how well known it is."""
    from rapidfuzz.distance import OSA

    title = title_words.split()
    met = sum(
        len(word)
        * max(
            max(OSA.normalized_similarity(word, other), 0.9 * other.startswith(word))
            ** 2
            for other in title
        )
        for word in typed
    )
    return (
        12 * met / len("".join(typed))
        - math.log1p(abs(len(title) - len(typed)))
        + 0.5 * math.log1p(reviews)
    )


def _nearest(names: Iterable[str]) -> str:
    return f" Nearest: {near}." if (near := "; ".join(names)) else ""


def _need_short(names: Iterable[str]) -> None:
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError(f"A name can have at most {LONGEST_NAME:,} characters.")
