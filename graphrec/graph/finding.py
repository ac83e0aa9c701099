"""From what people type to games and keywords."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graphrec.editions import plain_title, words
from graphrec.errors import InputError, NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.results import Listing
from graphrec.shape import LONGEST_NAME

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
    found = {row["key"]: Keyword(*row) for row in database.read("find_keywords", keys=list(keys))} if keys else {}
    for key in keys:
        if key not in found:
            from rapidfuzz import process

            read_state(database).need_games()
            names = {row["name"]: row["key"] for row in database.read("read_keywords")}
            near = [name for _, _, name in process.extract(key, names, limit=3, score_cutoff=70)]
            raise NotFoundError(f'No keyword is named "{key}".{_nearest(near)}')
    return found


def find_listings(database: Database, names: Sequence[str]) -> list[list[Listing]]:
    """For each id or title, the listings that it means, the likeliest first.

    An id means one listing, and a title all of its work. A title with a platform or edition means those so titled.
    """
    if not names:
        return []
    _need_short(names)
    rows = database.read("find_listings", names=[{"text": name, "plain": plain_title(name) or None} for name in names])
    found = []
    for name, row in zip(names, rows, strict=True):
        listings = [Listing(*listing) for listing in row["listings"]]
        if not listings:
            near = [listing.name for listing in search(database, name, 3, hidden=False)]
            raise NotFoundError(f'No game has the id or title "{name}".{_nearest(near)}')
        so_titled = [listing for listing in listings if words(listing.title or "") == words(name)]
        found.append(listings if words(name).endswith(plain_title(name)) else so_titled or listings)
    return found


def search(database: Database, text: str, top: int, hidden: bool) -> list[Listing]:
    """One listing of each work whose title has the words of `text`, give or take a typo; failing that, some of them."""
    _need_short([text])
    typed = words(text).split()[:SEARCH_WORDS]
    read_state(database).need_games()
    for each in "+", "":
        query = " ".join(f"{each}({_spellings(word)})" for word in typed) or '""'
        works = database.read("search", query=query, text=text, limit=max(SEARCH_HITS, 3 * top))[0]["works"]
        if works := [shown for work in works if (shown := [listing for listing in work if hidden or not listing[3]])]:
            break
    rated = []
    for listings in works:
        *fields, title_words = next((listing for listing in listings if listing[0] == text), listings[0])
        fit = math.inf if fields[0] == text else _fit(typed, title_words, sum(listing[2] for listing in listings))
        rated.append((-fit, fields))
    return [Listing(*fields) for _, fields in sorted(rated, key=lambda entry: (entry[0], entry[1][0]))[:top]]


def _spellings(word: str) -> str:
    """Lucene for the word, its completions and its typos. Only letters, digits and + are left of what was typed."""
    term = word[:100].replace("+", r"\+")
    typos = "" if len(word) < 4 or word.isdigit() else f" {term}~{1 if len(word) < 6 else 2}"
    return f"{term}^2 {term}*{typos}"


def _fit(typed: list[str], title_words: str, reviews: int) -> float:
    """Mostly how well the typed words are met, then how little else the title has and how well known it is."""
    from rapidfuzz.distance import OSA

    title = title_words.split()
    met = sum(
        len(word)
        * max(max(OSA.normalized_similarity(word, other), 0.9 * other.startswith(word)) ** 2 for other in title)
        for word in typed
    )
    return 12 * met / len("".join(typed)) - math.log1p(abs(len(title) - len(typed))) + 0.5 * math.log1p(reviews)


def _nearest(names: Iterable[str]) -> str:
    return f" Nearest: {near}." if (near := "; ".join(names)) else ""


def _need_short(names: Iterable[str]) -> None:
    if any(len(name) > LONGEST_NAME for name in names):
        raise InputError(f"A name can have at most {LONGEST_NAME:,} characters.")
