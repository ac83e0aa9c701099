"""The sentence that says why a game is in a list.

The Cypher ranking and the matrix ranking each gather the evidence, and both word it
with `because`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from graphrec.core.score_parts import (
    KEYWORDS,
    NEXT,
    PARTS,
    POPULAR,
    QUALITY,
    TEXT,
    TOGETHER,
    VECTOR,
)
from graphrec.core.titles.plain_titles import TITLES_CACHED, plain_title, short_title

# Scores are log odds, so a smaller part changes a game's chances by under a tenth.
WORTH_CITING = 0.1
# A count of shared players is quoted only from this many on.
FEWEST_PLAYERS = 3
KEYWORDS_CITED = 2
# A keyword that over half of the games have tells nobody anything.
LEAST_RARITY = math.log(2) - 1e-6
LONGEST_TITLE = 44
# What must not be left hanging at the end of a shortened title.
_SEPARATORS = " ,:-"


class Grounds(NamedTuple):
    """Which parts of a score are large enough to cite.

    Each field is a bool for one entry, or an array of them for many.
    """

    # The parts `next` and `together`, which both come from shared players.
    players: Any
    keywords: Any
    text: Any
    vector: Any
    # The parts `popular` and `quality`.
    is_popular: Any
    is_good: Any
    # Whether one of those two is the largest part of all.
    mostly_popular: Any
    mostly_good: Any

    @classmethod
    def of(cls, parts: Mapping[str, Any]) -> "Grounds":
        """From each part's amount. It has no branches, so that it takes arrays too."""

        def is_largest(name: str) -> Any:
            largest = parts[name] > 0
            for other in PARTS:
                largest = largest & (parts[name] >= parts[other])
            return largest

        return cls(
            players=parts[NEXT.name] + parts[TOGETHER.name] >= WORTH_CITING,
            keywords=parts[KEYWORDS.name] >= WORTH_CITING,
            text=parts[TEXT.name] >= WORTH_CITING,
            vector=parts[VECTOR.name] >= WORTH_CITING,
            is_popular=parts[POPULAR] > 0,
            is_good=parts[QUALITY.name] >= WORTH_CITING,
            mostly_popular=is_largest(POPULAR),
            mostly_good=is_largest(QUALITY.name),
        )


class Source(NamedTuple):
    """The user's game that adds most to an entry's score, and what the two share."""

    title: str
    # How many users enjoyed both games, and how many of those the entry's game later.
    players: int
    followers: int
    same_series: bool
    # Whether their titles or descriptions are alike.
    same_words: bool
    # The shared keywords, those that add the most first.
    keywords: Sequence[str]


class SharedKeyword(NamedTuple):
    """A keyword of both the entry and its source, and what it adds to the score."""

    name: str
    amount: float
    rarity: float


def cited_keywords(shared: Iterable[SharedKeyword]) -> list[str]:
    """The names of those that add the most, but for the ones that most games have."""
    rare = (keyword for keyword in shared if keyword.rarity >= LEAST_RARITY)
    ranked = sorted(rare, key=lambda each: (-round(each.amount, 6), each.name.lower()))
    return [keyword.name for keyword in ranked[:KEYWORDS_CITED]]


class Circumstances(NamedTuple):
    """What decides the wording, so that a reason claims no more than is known."""

    # The game had no reviews, so what the model has on it comes from similar games.
    borrowed: bool
    # The reviews tell liking from owning, so a reason may say "liked".
    graded: bool
    # The reviews have an order, so a reason may say "went on to".
    ordered: bool


def because(
    grounds: Grounds,
    source: Source | None,
    about: Circumstances,
    granted: Sequence[str] = (),
) -> str:
    """The reason for one entry. `granted` are the --keyword values that it has."""
    clauses = _source_clauses(grounds, source, about) if source else []
    if granted:
        clauses.insert(0, f"has {', '.join(granted)}")

    popular = "popular overall"
    if about.borrowed:
        popular = "like games that are popular overall"
    well_liked = "well liked by its players"

    if grounds.mostly_popular:
        return "; ".join([popular, *clauses])
    if grounds.mostly_good:
        return "; ".join([well_liked, *clauses])
    if clauses:
        return "; ".join(clauses)
    if grounds.is_popular:
        return popular
    if grounds.is_good:
        return well_liked
    return "nothing closer is left"


def _source_clauses(
    grounds: Grounds, source: Source, about: Circumstances
) -> list[str]:
    """The most concrete link to the user's game, and then the shared keywords."""
    game = cited_title(source.title)
    shared = _listed(source.keywords[:KEYWORDS_CITED]) if grounds.keywords else ""
    if grounds.players and source.players >= FEWEST_PLAYERS:
        link = _players_clause(source, game, about)
    elif source.same_series:
        link = f"same series as {game}"
    elif shared:
        return [f"shares {shared} with {game}"]
    elif grounds.text and source.same_words:
        link = f"resembles {game}"
    elif not (grounds.vector or grounds.players):
        return []
    elif about.borrowed:
        link = f"like games that suit players of {game}"
    else:
        link = f"close in taste to {game}"
    return [link, f"shares {shared}"] if shared else [link]


def _listed(keywords: Sequence[str]) -> str:
    """Two catalogues may spell a keyword differently: Base-Building, Base Building."""
    by_letters: dict[str, str] = {}
    for name in keywords:
        by_letters.setdefault(name.lower().replace("-", "").replace(" ", ""), name)
    return ", ".join(by_letters.values())


def _players_clause(source: Source, game: str, about: Circumstances) -> str:
    if about.ordered and source.followers >= max(FEWEST_PLAYERS, source.players / 2):
        if about.graded:
            return f"{source.followers:,} players who liked {game} went on to like it"
        return f"{source.followers:,} players of {game} went on to it"
    if about.graded:
        return f"{source.players:,} players who liked {game} liked it too"
    return f"{source.players:,} players of {game} also have it"


@lru_cache(TITLES_CACHED)
def cited_title(title: str) -> str:
    """The title without platform and edition, cut at a word if it is still long."""
    title = _without_edition(short_title(title) or title)
    if len(title) <= LONGEST_TITLE:
        return title
    whole_words = title[: LONGEST_TITLE - 1].rsplit(" ", 1)[0]
    return whole_words.rstrip(_SEPARATORS) + "…"


def _without_edition(title: str) -> str:
    """The shortest beginning of the title that has the same plain title."""
    plain = plain_title(title)
    pieces = title.split(" ")
    for count in range(1, len(pieces)):
        beginning = " ".join(pieces[:count]).rstrip(_SEPARATORS)
        if plain and plain_title(beginning) == plain:
            return beginning
    return title
