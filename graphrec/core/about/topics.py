"""The topics of a request: runs of words that name a keyword, and the other words."""

import re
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
from graphrec.core.tastes import is_platform
from graphrec.core.titles.name_forms import NUMERALS, tokens
from graphrec.core.titles.plain_titles import words

# The most words that a keyword's name is looked for in.
LONGEST_RUN = 5
FEWEST_INITIALS = 3
# A name this short has no plural ending: 3DS is not 3D.
LONGEST_ABBREVIATION = 3
# Thousands of makers have one game, and a name that is an everyday word.
FEWEST_GAMES_OF_MAKER = 5
# Two words are related if they begin with so many of the same letters, and the shorter
# has at most so many more, as "history" and "historical" do.
SHARED_LETTERS = 5
OTHER_LETTERS = 2

_LEFT_OUT = {"a", "and", "game", "games", "of", "the", "to"}
# What differs between a singular and its plural, as in "zombie" and "mystery".
_PLURAL = re.compile(r"(?:ies?|y|(?<=[hox])es|(?<!s)s)$")
_CONSOLE_MAKERS = {"microsoft", "nintendo", "sega", "sony"}
# "Cute girls" is no request for these, whatever such titles have.
_SENSITIVE = re.compile(r"\b(?:nudity|sexual|nsfw|hentai|erotic|adult|mature)\b")


class Term(NamedTuple):
    """A keyword, with its number of games."""

    key: str
    name: str
    games: int
    is_maker: bool
    # Whether products of the kind that is asked for have it, as games lack Headsets.
    suits_kind: bool

    @property
    def may_be_guessed(self) -> bool:
        """Whether a request may be taken to mean it without naming it."""
        return self.suits_kind and not (self.is_maker or _SENSITIVE.search(self.key))


class Vocabulary(NamedTuple):
    # By key.
    terms: dict[str, Term]
    catalogue_size: int


class Topic(NamedTuple):
    words: tuple[str, ...]
    # The keywords that the words name. Several are spellings of one, as "Multiplayer"
    # and "Multi-player" are.
    terms: tuple[Term, ...]
    # The keywords that they name, but that few products of the right kind have.
    of_other_kinds: tuple[Term, ...]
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
            # Few of a console's products may be games, but it still is their platform.
            fit = tuple(t for t in terms if t.suits_kind or is_platform(t.name))
            unfit = tuple(term for term in terms if term not in fit)
            found[places.start] = Topic(tuple(run), fit, unfit, clause.is_negated)
            taken.update(places)
    return [found[start] for start in sorted(found)]


def _spelling(name: Sequence[str]) -> str:
    """The words joined and in the singular, so that "rogue-likes" is "roguelike"."""
    joined = "".join(
        NUMERALS.get(token, [token])[0] for token in tokens(" ".join(name))
    )
    if len(joined) <= LONGEST_ABBREVIATION:
        return joined
    return _PLURAL.sub("", joined)


@lru_cache(2**16)
def _spellings(name: str) -> frozenset[str]:
    """A keyword's name, and the short forms "card", "switch" and "ww2" of others."""
    parts = words(name).split()
    if not content_words(parts):
        return frozenset()
    spellings = {_spelling(parts)}
    if parts[-1] == "game" and len(parts) == 2:
        spellings.add(_spelling(parts[:-1]))
    if parts[0] in _CONSOLE_MAKERS and is_platform(name):
        spellings.add(_spelling(parts[1:]))
    if len(parts) >= FEWEST_INITIALS and parts[-1] in NUMERALS:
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
    """The words of a keyword's name, but for those that people leave out."""
    return tuple(word for word in words(name).split() if word not in _LEFT_OUT)


def are_related(typed: str, word: str) -> bool:
    """Whether one word comes from the other, as "violent" does from "violence"."""
    if typed[0] != word[0]:
        return False
    shared = Prefix.similarity(typed, word)
    shorter = min(len(typed), len(word))
    if shared >= max(SHARED_LETTERS, shorter - OTHER_LETTERS):
        return True
    return word in inflections(typed)
