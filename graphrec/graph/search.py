"""Searching titles, forgiving typos. Lucene finds them, and this module ranks them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graphrec.core.titles.plain_titles import words
from graphrec.errors import InputError
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.options import LONGEST_NAME
from graphrec.results import Listing

# How many near names an error offers in place of an unknown one.
SUGGESTIONS = 3
MOST_WORDS = 12
LONGEST_WORD = 100
# Lucene is asked for three hits for each result, and for no fewer than this.
FEWEST_HITS = 150
# How long a word must be to be forgiven one typo, and two.
ONE_TYPO_LENGTH = 4
TWO_TYPOS_LENGTH = 6
# How similar a typed word counts to a word that it is the beginning of.
PREFIX_SIMILARITY = 0.9
# What the typed words and the number of reviews weigh in a title's relevance.
WORDS_WEIGHT = 12
REVIEWS_WEIGHT = 0.5


class Hit(NamedTuple):
    listing: Listing
    # The words of its title, as they are indexed.
    words: str


def search(database: Database, text: str, top: int, hidden: bool) -> list[Listing]:
    """One listing of each work whose title has all words of `text`, or else some.

    A game whose id is `text` comes first. Hidden games are found only with `hidden`.
    """
    need_short([text])
    read_state(database).need_games()
    typed = words(text).split()[:MOST_WORDS]
    limit = max(FEWEST_HITS, 3 * top)
    for needs_all in True, False:
        works = _find_works(database, _lucene_query(typed, needs_all), text, limit)
        if not hidden:
            works = [[hit for hit in hits if not hit.listing.hidden] for hits in works]
        if any(works):
            break
    relevance = dict(_rated(hits, text, typed) for hits in works if hits)
    return sorted(relevance, key=lambda each: (-relevance[each], each.game))[:top]


def suggesting(names: Sequence[str]) -> str:
    """The end of a message about an unknown name, which offers these instead."""
    return f" Nearest: {'; '.join(names)}." if names else ""


def need_short(names: Iterable[str]) -> None:
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError(f"A name can have at most {LONGEST_NAME:,} characters.")


def _find_works(
    database: Database, query: str, text: str, limit: int
) -> list[list[Hit]]:
    """The hits of each work, the most reviewed first."""
    (row,) = database.read("lookup/search", query=query, text=text, limit=limit)
    return [
        [Hit(Listing(*fields), title_words) for *fields, title_words in hits]
        for hits in row["works"]
    ]


def _lucene_query(typed: list[str], needs_all: bool) -> str:
    operator = "+" if needs_all else ""
    return " ".join(f"{operator}({_spellings(word)})" for word in typed) or '""'


def _spellings(word: str) -> str:
    """Lucene's syntax for a word, its completions and its typos."""
    # `words` leaves only letters, digits and +, so nothing else needs escaping.
    term = word[:LONGEST_WORD].replace("+", r"\+")
    exact_or_completed = f"{term}^2 {term}*"
    if len(word) < ONE_TYPO_LENGTH or word.isdigit():
        return exact_or_completed
    typos = 1 if len(word) < TWO_TYPOS_LENGTH else 2
    return f"{exact_or_completed} {term}~{typos}"


def _rated(hits: list[Hit], text: str, typed: list[str]) -> tuple[Listing, float]:
    """The listing that stands for a work, and the work's relevance."""
    for hit in hits:
        if hit.listing.game == text:
            return hit.listing, math.inf
    reviews = sum(hit.listing.reviews for hit in hits)
    return hits[0].listing, _relevance(typed, hits[0].words.split(), reviews)


def _relevance(typed: list[str], title: list[str], reviews: int) -> float:
    """Mostly how well the words match, then how few others there are, and fame."""
    from rapidfuzz.distance import OSA

    def similarity(word: str, other: str) -> float:
        as_prefix = PREFIX_SIMILARITY if other.startswith(word) else 0
        return max(OSA.normalized_similarity(word, other), as_prefix)

    matched_letters = sum(
        len(word) * max(similarity(word, other) for other in title) ** 2
        for word in typed
    )
    return (
        WORDS_WEIGHT * matched_letters / len("".join(typed))
        - math.log1p(abs(len(title) - len(typed)))
        + REVIEWS_WEIGHT * math.log1p(reviews)
    )
