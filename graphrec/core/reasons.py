"""The sentence that says why a game is in a list. Cypher and matrices both bring their evidence here."""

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

# Scores are log odds, so a part below this changes a game's chances by less than a tenth.
WORTH_CITING = 0.1
FEWEST_PLAYERS = 3
KEYWORDS_CITED = 2
# A keyword that over half of the games have tells nobody anything.
LEAST_RARITY = math.log(2) - 1e-6
LONGEST_TITLE = 44


class Grounds(NamedTuple):
    """Which parts are worth citing. Each field is one truth value, or an array of them for many entries."""

    players: Any
    keywords: Any
    text: Any
    vector: Any
    is_popular: Any
    is_good: Any
    mostly_popular: Any
    mostly_good: Any

    @classmethod
    def of(cls, parts: Mapping[str, Any]) -> "Grounds":
        """It has no branches, so that it takes numbers and arrays alike."""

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
    """The user's game that speaks most for an entry, and what the two have in common.

    `players` enjoyed both, and `followers` of them the entry later. `keywords` are shared, the weightiest first.
    """

    title: str
    players: int
    followers: int
    same_series: bool
    same_words: bool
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
    """Whether the entry has `borrowed` its place, and whether the model's reviews were `graded` and `ordered`."""

    borrowed: bool
    graded: bool
    ordered: bool


def because(
    grounds: Grounds,
    source: Source | None,
    about: Circumstances,
    granted: Sequence[str] = (),
) -> str:
    """`granted` are the keywords that were wished for and that the game has."""
    clauses = _from_source(grounds, source, about) if source else []
    if granted:
        clauses.insert(0, f"has {', '.join(granted)}")
    popular = (
        "like games that are popular overall" if about.borrowed else "popular overall"
    )
    if grounds.mostly_popular:
        return "; ".join([popular, *clauses])
    if grounds.mostly_good:
        return "; ".join(["well liked by its players", *clauses])
    if clauses:
        return "; ".join(clauses)
    return (
        popular
        if grounds.is_popular
        else "well liked by its players"
        if grounds.is_good
        else "nothing closer is left"
    )


def _from_source(grounds: Grounds, source: Source, about: Circumstances) -> list[str]:
    game = cited_title(source.title)
    shared = ", ".join(source.keywords[:KEYWORDS_CITED]) if grounds.keywords else ""
    if grounds.players and source.players >= FEWEST_PLAYERS:
        lead = _players(source, game, about)
    elif source.same_series:
        lead = f"same series as {game}"
    elif shared:
        return [f"shares {shared} with {game}"]
    elif grounds.text and source.same_words:
        lead = f"resembles {game}"
    elif grounds.vector or grounds.players:
        lead = (
            f"like games that suit players of {game}"
            if about.borrowed
            else f"close in taste to {game}"
        )
    else:
        return []
    return [lead, f"shares {shared}"] if shared else [lead]


def _players(source: Source, game: str, about: Circumstances) -> str:
    if about.ordered and source.followers >= max(FEWEST_PLAYERS, source.players / 2):
        followers = f"{source.followers:,} players"
        return (
            f"{followers} who liked {game} went on to like it"
            if about.graded
            else f"{followers} of {game} went on to it"
        )
    players = f"{source.players:,} players"
    return (
        f"{players} who liked {game} liked it too"
        if about.graded
        else f"{players} of {game} also have it"
    )


@lru_cache(TITLES_CACHED)
def cited_title(title: str) -> str:
    """Without its platform and edition, and cut at a word if it is still long."""
    title = short_title(title) or title
    pieces, plain = title.split(" "), plain_title(title)
    beginnings = (
        " ".join(pieces[:count]).rstrip(" ,:-") for count in range(1, len(pieces))
    )
    title = next(
        (each for each in beginnings if plain and plain_title(each) == plain), title
    )
    if len(title) <= LONGEST_TITLE:
        return title
    return title[: LONGEST_TITLE - 1].rsplit(" ", 1)[0].rstrip(" ,:-") + "…"
