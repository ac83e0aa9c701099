"""How a typed name lines up with one title.

Both are split into tokens. From left to right, each run of the name's tokens is linked
to the run of the title's that it stands for best.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from graphrec.core.titles.name_forms import (
    NUMERALS,
    SMALL_WORDS,
    UNSPACED,
    initials_length,
    is_contraction,
    is_number,
    joined_length,
    plurals,
    spellings,
    tokens,
)
from graphrec.core.titles.plain_titles import LONGEST_TITLE, plain_title, words

MOST_TOKENS = 24
# How long a word must be to be forgiven one typo, and two.
ONE_TYPO_LENGTH = 4
TWO_TYPOS_LENGTH = 7
# How many typed tokens may be one word of a title, as in "little big planet".
LONGEST_JOIN = 4
# A number says as much about a title as a word of this many letters.
NUMBER_WEIGHT = 4
CACHED = 2**15
# The most words in an edition's name, as in "Black Armor Edition".
LONGEST_EDITION = 3

# What sets a subtitle apart.
_BETWEEN_PARTS = re.compile(
    rf"""[:\uff1a(\[/~\uff5e]
    |\s[-\u2013\u2014]|[-\u2013\u2014]\s
    |(?<=[{UNSPACED}])\s(?=[{UNSPACED}])""",
    re.VERBOSE,
)
_YEAR = re.compile(r"(?:19|20)?[0129]\d")
# A title's author, as in "Sid Meier's Civilization".
_AUTHOR = re.compile(r"\w+ \w+['\u2019]s(?= )")


class Way(Enum):
    """How typed tokens stand for a title's. The value is the credit that they earn."""

    SAME = 1.0
    # The same letters with other spaces, or the same number in another numeral.
    RESPELLED = 0.97
    PLURAL = 0.93
    INITIALS = 0.9
    BEGINNING = 0.8
    CONTRACTION = 0.78
    TYPO = 0.75
    TWO_TYPOS = 0.6


class Link(NamedTuple):
    """Tokens of the name, and the positions of the title's that they stand for."""

    typed: tuple[str, ...]
    places: range
    way: Way


class Title:
    """A title's tokens, and where among them its parts begin and end."""

    def __init__(self, text: str, plain: str) -> None:
        self.plain = plain
        self.tokens: list[str] = []
        # The positions at which a part begins, and the end of the last.
        self.breaks = {0}
        for part in _BETWEEN_PARTS.split(text[:LONGEST_TITLE]):
            self.tokens += tokens(part)
            self.breaks.add(len(self.tokens))
        if author := _AUTHOR.match(text):
            self.breaks.add(len(tokens(author[0])))
        # The positions of the game's own name, without platform and edition.
        self.own = self._own_name(tokens(plain))

    def _own_name(self, plain: list[str]) -> range:
        has_a_start = plain and plain[0] in self.tokens
        start = self.tokens.index(plain[0]) if has_a_start else 0
        end = min(start + len(plain), len(self.tokens))
        if end and self.tokens[end - 1] == "edition":
            # The plain title keeps an edition that has a name of its own.
            last_part = max(place for place in self.breaks if place < end)
            is_numbered = any(map(is_number, self.tokens[last_part:end]))
            is_short = end - last_part <= LONGEST_EDITION
            if last_part > start and is_short and not is_numbered:
                end = last_part
        return range(start, end)


@lru_cache(CACHED)
def parse_title(text: str, plain: str | None = None) -> Title:
    """`plain` is the plain title, if the caller has it."""
    return Title(text, plain_title(text) if plain is None else plain)


@lru_cache(CACHED)
def parse_keyword(text: str) -> Title:
    """A keyword as a title. All of it is its own name, even a platform at its end."""
    return Title(text, words(text))


class Name:
    """What someone typed."""

    def __init__(self, text: str) -> None:
        self.plain = plain_title(text)
        self.tokens = tokens(text)[:MOST_TOKENS]
        self._words = set(words(text).split())

    def fit(self, title: Title) -> "Fit":
        links: list[Link] = []
        missing = []
        position = 0
        while position < len(self.tokens):
            if link := self._best_link(position, title, links):
                links.append(link)
                position += len(link.typed)
            else:
                missing.append(self.tokens[position])
                position += 1
        return Fit(self, title, links, missing)

    def is_optional(self, token: str) -> bool:
        """Whether a title may lack the token. A first game has no 1 in its title."""
        is_filler = token in SMALL_WORDS or token == "1"
        return is_filler and not all(each in SMALL_WORDS for each in self.tokens)

    def is_before_a_number(self, position: int) -> bool:
        return any(map(is_number, self.tokens[position + 1 : position + 2]))

    @cached_property
    def _runs(self) -> list[list[tuple[str, ...]]]:
        """The runs of tokens that start at each position."""
        count = len(self.tokens)
        return [
            [
                tuple(self.tokens[start:end])
                for end in range(start + 1, min(start + LONGEST_JOIN, count) + 1)
            ]
            for start in range(count)
        ]

    def _best_link(self, position: int, title: Title, links: list[Link]) -> Link | None:
        taken = {place for link in links for place in link.places}
        expected = links[-1].places.stop if links else title.own.start

        def merit(link: Link) -> tuple[float, bool, int]:
            distance = link.places.start - expected
            return link.way.value * len(link.typed), distance >= 0, -abs(distance)

        possible = self._links(position, title)
        free = (link for link in possible if taken.isdisjoint(link.places))
        return max(free, key=merit, default=None)

    def _links(self, position: int, title: Title) -> Iterator[Link]:
        token = self.tokens[position]
        is_last = position == len(self.tokens) - 1
        for place, word in enumerate(title.tokens):
            if way := _way(token, word, is_last):
                yield Link((token,), range(place, place + 1), way)
            elif self.is_before_a_number(position) and is_contraction(token, word):
                yield Link((token,), range(place, place + 1), Way.CONTRACTION)
            if word[0] == token[0]:
                for run in self._runs[position]:
                    yield from self._run_links(run, title.tokens[place:], place)

    def _run_links(
        self, run: tuple[str, ...], rest: list[str], place: int
    ) -> Iterator[Link]:
        """Links with several tokens on either side. `rest` starts at `place`."""
        letters = "".join(run)
        is_one_word = len(run) == 1 or letters in self._words
        is_numbers = all(map(is_number, run))
        # "2 3" is not 23, nor is "x 2" XII.
        if not is_numbers and (length := joined_length(letters, rest)):
            if list(run) != rest[:length]:
                yield Link(run, range(place, place + length), Way.RESPELLED)
        elif is_one_word and not is_number(letters) and run[0] not in rest:
            length = initials_length(letters, rest)
            if length > 1:
                yield Link(run, range(place, place + length), Way.INITIALS)
        elif len(run) > 2 and len(run) == initials_length(rest[0], run):
            # It is the title that has the initials: "role playing game" is RPG.
            yield Link(run, range(place, place + 1), Way.INITIALS)


@dataclass(frozen=True)
class Fit:
    name: Name
    title: Title
    links: list[Link]
    # The name's tokens that stand for nothing in the title.
    missing: list[str]

    @cached_property
    def is_complete(self) -> bool:
        """Whether the title has all that was typed."""
        if "1" in self.missing and self.omits_number:
            return False
        return bool(self.links) and all(map(self.name.is_optional, self.missing))

    @property
    def is_slight(self) -> bool:
        """Whether the title has no more than lone digits or letters of the name."""
        has_a_word = any(len("".join(link.typed)) > 1 for link in self.links)
        return not has_a_word and len(self.links) - len(self.jumps) < 2

    @cached_property
    def credit(self) -> float:
        """How much of the name the title has, from 0 to 1."""
        earned = possible = 0.0
        for link in self.links:
            weight = sum(map(_weight, link.typed))
            earned += weight * link.way.value
            possible += weight
        if not self.is_complete:
            possible += sum(map(_weight, self.missing))
        return earned / possible if possible else 0

    @cached_property
    def places(self) -> list[int]:
        """The positions in the game's own name that were typed, as they were typed."""
        linked = (place for link in self.links for place in link.places)
        return [place for place in linked if place in self.title.own]

    @cached_property
    def omitted(self) -> list[int]:
        """The positions in the game's own name that were not typed, but small words."""
        return [
            place
            for place in self.title.own
            if place not in self.places and self.title.tokens[place] not in SMALL_WORDS
        ]

    @property
    def omits_number(self) -> bool:
        """Whether the title goes on with a number, as Portal 2 does from "portal"."""
        following = self._last + 1
        return following in self.omitted and is_number(self.title.tokens[following])

    @property
    def has_stray_number(self) -> bool:
        """Whether an episode's number follows other words than it does in the name.

        "resident evil 2" is not Resident Evil Revelations 2. A year may, as "madden 15"
        is Madden NFL 15.
        """
        for link in self.jumps:
            word = self.title.tokens[link.places.start]
            # The 360 of a platform is no episode, but the 4 of one passes for it.
            is_own_number = is_number(word) and link.places.start in self.title.own
            if (is_own_number or word in NUMERALS) and not self._is_year(link):
                return True
        return False

    @cached_property
    def jumps(self) -> list[Link]:
        """The links that do not go on in the title from the link before them."""
        jumps = []
        for before, link in pairwise(self.links):
            skipped = self.title.tokens[before.places.stop : link.places.start]
            goes_back = link.places.start < before.places.stop
            if goes_back or not SMALL_WORDS.issuperset(skipped):
                jumps.append(link)
        return jumps

    @property
    def jumps_into_a_part(self) -> bool:
        """Whether the name picks words here and there, rather than whole phrases."""
        return any(
            not (self._is_opening(link.places.start) or self._is_year(link))
            for link in self.jumps
            if link.places.start in self.title.own
        )

    @property
    def is_in_order(self) -> bool:
        return self.places == sorted(self.places)

    @property
    def starts_at_an_opening(self) -> bool:
        """Whether the name starts where the title or a subtitle does."""
        telling = [p for p in self.places if self.title.tokens[p] not in SMALL_WORDS]
        return bool(telling) and self._is_opening(min(telling))

    @property
    def reaches_the_end(self) -> bool:
        return max(self.omitted, default=-1) < self._last

    @property
    def ends_at_a_number(self) -> bool:
        return len(self.places) > 1 and is_number(self.title.tokens[self._last])

    @property
    def ends_a_part(self) -> bool:
        is_before_a_break = bool(self.places) and self._last + 1 in self.title.breaks
        return is_before_a_break or self.reaches_the_end or self.ends_at_a_number

    @property
    def names_packaging(self) -> bool:
        """Whether the name has the title's platform or edition in it."""
        return any(link.places.start >= self.title.own.stop for link in self.links)

    @property
    def _last(self) -> int:
        return max(self.places, default=-1)

    def _is_year(self, link: Link) -> bool:
        return bool(_YEAR.fullmatch(self.title.tokens[link.places.start]))

    def _is_opening(self, place: int) -> bool:
        """Whether a part starts here, but for an article. A number ends a part too."""
        title = self.title
        if place > 0 and title.tokens[place - 1] in ("the", "a", "an"):
            return place in title.breaks or self._is_opening(place - 1)
        is_first = place <= title.own.start
        return is_first or place in title.breaks or is_number(title.tokens[place - 1])


def typos_forgiven(token: str) -> int:
    if len(token) < ONE_TYPO_LENGTH or is_number(token):
        return 0
    return 1 if len(token) < TWO_TYPOS_LENGTH else 2


def _weight(token: str) -> int:
    if token in SMALL_WORDS:
        return 1
    return NUMBER_WEIGHT if is_number(token) else len(token)


@lru_cache(CACHED)
def _way(token: str, word: str, is_last: bool) -> Way | None:
    """How one typed token stands for one of a title's, if it does."""
    from rapidfuzz.distance import OSA

    if token == word:
        return Way.SAME
    if word in spellings(token):
        return Way.RESPELLED
    if is_number(token):
        # Only what is still being typed may turn out to be no number.
        is_begun = is_last and word.startswith(token) and not is_number(word)
        return Way.BEGINNING if is_begun else None
    if word in plurals(token) or token in plurals(word):
        return Way.PLURAL
    if word.startswith(token) and (is_last or token not in SMALL_WORDS):
        return Way.BEGINNING
    forgiven = typos_forgiven(token)
    singular = word.removesuffix("s") if forgiven > 1 else word
    typos = min(OSA.distance(token, each) for each in {word, singular})
    # People rarely miss a word's first letter, so that counts as two typos.
    has_other_start = token[0] not in word[:2]
    if typos > (min(forgiven, 1) if has_other_start else forgiven) or is_number(word):
        return None
    return Way.TWO_TYPOS if typos > 1 or has_other_start else Way.TYPO
