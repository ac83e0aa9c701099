"""The sentence that says why a game is in a list. Cypher and matrices both bring their evidence here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from graphrec.results import FROM_GAMES

# Scores are log odds, so a part below this changes a game's chances by less than a tenth.
WORTH_CITING = 0.1
KEYWORDS_CITED = 2
LONGEST_TITLE = 60
# A keyword that more than this share of the games have tells nobody anything.
COMMONPLACE = 0.5

# For each part in FROM_GAMES. Who has a game is a better reason than where its vector lies, even if that adds more.
CONCRETENESS = (1.0, 1.0, 0.5, 0.03)


class Grounds(NamedTuple):
    """What is worth citing: the `lead`, as a place in FROM_GAMES or -1, and whether `keywords` and `popularity` are.

    Each is a single value, or an array of them for many entries.
    """

    lead: Any
    keywords: Any
    popularity: Any

    @classmethod
    def of(cls, parts: Mapping[str, Any], has_source: Sequence[bool] = (True,) * len(FROM_GAMES)) -> "Grounds":
        """Only what counts in a game's favour. It has no branches, so that it takes numbers and arrays alike."""
        lead, strongest = -1, 0.0
        for place, (part, factor) in enumerate(zip(FROM_GAMES, CONCRETENESS, strict=True)):
            strength = parts[part] * factor
            wins = has_source[place] & (parts[part] >= WORTH_CITING) & (strength > strongest)
            lead, strongest = wins * place + (1 - wins) * lead, wins * strength + (1 - wins) * strongest
        return cls(lead, parts["keywords"] >= WORTH_CITING * (lead < 0), parts["popular"] > 0)


def because(
    parts: dict[str, float],
    sources: Sequence[str | None],
    keywords: Sequence[str],
    followed: bool,
    borrowed: bool,
    granted: Sequence[str] = (),
) -> str:
    """`sources` names, for each part in FROM_GAMES, the user's game that gave the most. See `sentence` for the rest."""
    lead, cites_keywords, is_popular = Grounds.of(parts, [source is not None for source in sources])
    return sentence(lead, sources[lead], keywords if cites_keywords else (), is_popular, followed, borrowed, granted)


def sentence(
    lead: int,
    source: str | None,
    keywords: Sequence[str],
    is_popular: bool,
    followed: bool,
    borrowed: bool,
    granted: Sequence[str] = (),
) -> str:
    """`source` is the user's game that gave the most to the `lead`, and `keywords` are shared, weightiest first.

    `followed` and `borrowed` are the model's flags for the source of `next` and for the game. `granted` are the
    keywords that were asked for and that the game has.
    """
    clauses = [_clause(FROM_GAMES[lead], source, followed, borrowed)] if lead >= 0 and source else []
    if granted:
        clauses.append(f"has {', '.join(granted)}" + (" and is popular" if is_popular and not clauses else ""))
    elif keywords:
        clauses.append("shares " + ", ".join(keywords[:KEYWORDS_CITED]))
    if clauses:
        return "; ".join(clauses)
    if not is_popular:
        return "nothing closer is left"
    return "like games that are popular overall" if borrowed else "popular overall"


def _clause(part: str, game: str, followed: bool, borrowed: bool) -> str:
    if len(game) > LONGEST_TITLE:
        game = game[: LONGEST_TITLE - 1].rsplit(" ", 1)[0].rstrip(" ,:-") + "…"
    if part == "text":
        return f"resembles {game}"
    if borrowed:
        return f"like games that suit players of {game}"
    if part == "vector":
        return f"close in taste to {game}"
    return f"players of {game} went on to it" if part == "next" and followed else f"players of {game} also have it"
