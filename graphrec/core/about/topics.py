"""The topics of a request: runs of words that name a keyword, and the other words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from graphrec.core.about.phrases import (
    FUNCTION_WORDS,
    Clause,
    content_words,
    inflections,
)
from graphrec.core.titles.plain_titles import words

# The most words that a keyword's name is looked for in.
LONGEST_RUN = 5
FEWEST_INITIALS = 3
# Thousands of makers have one game, and a name that is an everyday word.
FEWEST_GAMES_OF_MAKER = 5
# Two words are related if they begin with so many of the same letters, and the shorter
# has at most so many more, as "history" and "historical" do.
SHARED_LETTERS = 5
OTHER_LETTERS = 2

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "one": "1", "two": "2"}


class Term(NamedTuple):
    """A keyword, with its number of games."""

    key: str
    name: str
    games: int
    is_maker: bool


class Vocabulary(NamedTuple):
    # By key.
    terms: dict[str, Term]
    catalogue_size: int


class Topic(NamedTuple):
    words: tuple[str, ...]
    # The keywords that the words name. Several are spellings of one, as "Multiplayer"
    # and "Multi-player" are.
    terms: tuple[Term, ...]
    is_negated: bool

    @property
    def text(self) -> str:
        return " ".join(self.words)


def _runs(typed: Sequence[str]) -> Iterator[range]:
    """The places of each run of words that may be a name, the longest first."""
    for length in range(min(LONGEST_RUN, len(typed)), 0, -1):
        for start in range(len(typed) - length + 1):
            yield range(start, start + length)


def possible_names(clauses: Sequence[Clause]) -> list[str]:
    return [
        " ".join(clause.words[places.start : places.stop])
        for clause in clauses
        for places in _runs(clause.words)
    ]


def topics_of(clauses: Sequence[Clause], vocabulary: Vocabulary) -> list[Topic]:
    """A topic for each keyword that is named, and for each other word that matters."""
    by_spelling = defaultdict[str, list[Term]](list)
    for term in vocabulary.terms.values():
        if not term.is_maker:
            for spelling in _spellings(term.name):
                by_spelling[spelling].append(term)
    found = (
        topic
        for clause in clauses
        for topic in _clause_topics(clause, by_spelling, vocabulary)
    )
    return list(dict.fromkeys(found))


def _clause_topics(
    clause: Clause, by_spelling: dict[str, list[Term]], vocabulary: Vocabulary
) -> list[Topic]:
    found: dict[int, Topic] = {}
    taken: set[int] = set()
    for places in _runs(clause.words):
        run = clause.words[places.start : places.stop]
        if taken.intersection(places) or not content_words(run):
            continue
        terms = (
            by_spelling.get(_spelling(run))
            or _abbreviated(run, by_spelling)
            or _maker(run, vocabulary)
        )
        if terms or (len(run) == 1 and not run[0].isdigit()):
            found[places.start] = Topic(tuple(run), tuple(terms), clause.is_negated)
            taken.update(places)
    return [found[start] for start in sorted(found)]


def _spelling(name: Sequence[str]) -> str:
    """The words joined and in the singular, so that "rogue-likes" is "roguelike"."""
    joined = "".join(_ROMAN.get(word, word) for word in name)
    if joined.endswith("ies"):
        return joined[:-2]
    return joined.removesuffix("s").replace("y", "i").removesuffix("e")


@lru_cache(2**16)
def _spellings(name: str) -> frozenset[str]:
    """A keyword's name, also without a word such as "Game", and as initials."""
    parts = words(name).split()
    if not content_words(parts):
        return frozenset()
    spellings = {_spelling(parts)}
    if parts[-1] == "game" and len(parts) == 2:
        spellings.add(_spelling(parts[:-1]))
    # As in "ww2" and "wwii".
    if len(parts) >= FEWEST_INITIALS and parts[-1] in _ROMAN:
        initials = [part[0] for part in parts[:-1]]
        spellings.add(_spelling([*initials, parts[-1]]))
        spellings.add(_spelling(["".join([*initials, parts[-1]])]))
    return frozenset(spellings)


def _abbreviated(run: list[str], by_spelling: dict[str, list[Term]]) -> list[Term]:
    """The keyword that is the run's initials, as RTS is of "real time strategy"."""
    *first, last = run
    names_a_genre = last in ("game", "games") or _spelling([last]) in by_spelling
    is_one_phrase = FUNCTION_WORDS.isdisjoint(first)
    if len(run) < FEWEST_INITIALS or not (names_a_genre and is_one_phrase):
        return []
    initials = "".join(word[0] for word in run)
    candidates = by_spelling.get(_spelling([initials]), [])
    return [term for term in candidates if term.name == initials.upper()]


def _maker(run: list[str], vocabulary: Vocabulary) -> list[Term]:
    term = vocabulary.terms.get(" ".join(run))
    is_known = term and term.is_maker and term.games >= FEWEST_GAMES_OF_MAKER
    return [term] if term and is_known else []


@lru_cache(2**16)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a keyword's name that say something."""
    return tuple(content_words(words(name).split()))


def are_related(typed: str, word: str) -> bool:
    """Whether one word comes from the other, as "violent" does from "violence"."""
    if typed[0] != word[0]:
        return False
    shared = Prefix.similarity(typed, word)
    shorter = min(len(typed), len(word))
    if shared >= max(SHARED_LETTERS, shorter - OTHER_LETTERS):
        return True
    return word in inflections(typed)
