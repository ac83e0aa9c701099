"""Searching titles by names as people say them.

Lucene finds the titles that may fit, and core/titles/name_choice.py ranks them.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from graphrec.core.titles.name_choice import Candidate, is_clear
from graphrec.core.titles.name_fit import Name, parse_title, typos_forgiven
from graphrec.errors import InputError
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.graph.title_queries import TitleQuery, with_all_words, with_some_words
from graphrec.options import LONGEST_NAME
from graphrec.results import Listing

# How many near names an error offers in place of an unknown one.
SUGGESTIONS = 3
# How many hits of a query Neo4j looks at.
MOST_HITS = 5000
# How many of those are ranked: three for each result, and no fewer than this.
FEWEST_KEPT = 60
# What a rating that the catalogue reports adds to fame, where a review adds 1.
RATING_WEIGHT = 0.01
# From this many games, initials and typos fit some obscure title by chance.
LARGE_CATALOGUE = 1000
SHORTEST_NAME = 3


class FoundWork(NamedTuple):
    candidate: Candidate
    # Its listings that have all of the name, or else any. The most reviewed is first.
    listings: list[Listing]


def search(database: Database, text: str, top: int, hidden: bool) -> list[Listing]:
    """One listing of each work whose title has all words of `text`, or else some.

    A game whose id is `text` comes first. Hidden games are found only with `hidden`.
    """
    need_short([text])
    read_state(database).need_games()
    name = Name(text)
    keep = max(FEWEST_KEPT, 3 * top)
    works = _with_all_words(database, text, name, keep, hidden)
    if not works:
        works = _find_works(database, text, name, with_some_words(name), keep, hidden)
        works = [work for work in works if not work.candidate.fit.is_slight]
    return [work.listings[0] for work in works[:top]]


def clearly_meant(database: Database, text: str) -> FoundWork | None:
    """The work that a name clearly means, if there is one and it is not hidden."""
    state = read_state(database)
    state.need_games()
    name = Name(text)
    letters = "".join(name.tokens)
    if letters.isdigit() or (letters.isascii() and len(letters) < SHORTEST_NAME):
        return None  # It may well be a mistaken id.
    # Hidden games compete, or else the name of one would go to the next best.
    works = _with_all_words(database, text, name, FEWEST_KEPT, hidden=True)
    well_known = state.reviews / state.games if state.games >= LARGE_CATALOGUE else 0
    if not is_clear([work.candidate for work in works], well_known):
        return None
    shown = [listing for listing in works[0].listings if not listing.hidden]
    return FoundWork(works[0].candidate, shown) if shown else None


def suggesting(names: Sequence[str]) -> str:
    """The end of a message about an unknown name, which offers these instead."""
    return f" Nearest: {'; '.join(names)}." if names else ""


def need_short(names: Iterable[str]) -> None:
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError(f"A name can have at most {LONGEST_NAME:,} characters.")


def _with_all_words(
    database: Database, text: str, name: Name, keep: int, hidden: bool
) -> list[FoundWork]:
    """The works that have all of the name, or have it as an id.

    Typos are slow to look for, so that is left until no game fits well without them.
    """
    may_have_typos = any(map(typos_forgiven, name.tokens))
    for typos in (False, True) if may_have_typos else (False,):
        queries = with_all_words(name, typos)
        works = [
            work
            for work in _find_works(database, text, name, queries, keep, hidden)
            if work.candidate.fit.is_complete or work.listings[0].game == text
        ]
        if works and works[0].candidate.is_good_enough:
            break
    return works


def _find_works(
    database: Database,
    text: str,
    name: Name,
    queries: list[TitleQuery],
    keep: int,
    hidden: bool,
) -> list[FoundWork]:
    """The works that have anything of the name, the most relevant first."""
    (row,) = database.read(
        "lookup/search",
        text=text,
        plain=name.plain or None,
        queries=[query for query in queries if query["lucene"]],
        most_hits=MOST_HITS,
        keep=keep,
        rating_weight=RATING_WEIGHT,
    )
    works = []
    for fame, hits in row["works"]:
        if work := _as_work(text, name, fame, hits, hidden):
            works.append(work)

    def order(work: FoundWork) -> tuple[bool, bool, float, str]:
        game = work.listings[0].game
        is_complete = work.candidate.fit.is_complete
        return game != text, not is_complete, -work.candidate.relevance, game

    return sorted(works, key=order)


def _as_work(
    text: str, name: Name, fame: float, hits: list[list[Any]], hidden: bool
) -> FoundWork | None:
    """A work is as relevant as the listing whose title fits best."""
    candidates = {}
    for *fields, plain, is_game in hits:
        listing = Listing(*fields)
        if listing.hidden and not hidden:
            continue
        fit = name.fit(parse_title(listing.title or "", plain))
        candidate = Candidate(fit, max(fame, 0), is_game)
        if listing.game == text:
            return FoundWork(candidate, [listing])
        if fit.links:
            candidates[listing] = candidate
    if not candidates:
        return None
    complete = [each for each in candidates if candidates[each].fit.is_complete]
    listings = complete or list(candidates)
    best = max(map(candidates.__getitem__, listings), key=lambda each: each.relevance)
    return FoundWork(best, listings)
