"""The sentence that says why a game is in a list. Cypher and matrices both bring their evidence here."""

from collections.abc import Sequence

from graphrec.results import FROM_GAMES

# Scores are log odds, so a part below this changes a game's chances by less than a tenth.
WORTH_CITING = 0.1
KEYWORDS_CITED = 2
LONGEST_TITLE = 60
# A keyword that more than this share of the games have tells nobody anything.
COMMONPLACE = 0.5

# For each part in FROM_GAMES. Who has a game is a better reason than where its vector lies, even if that adds more.
CONCRETENESS = (1.0, 1.0, 0.5, 0.03)


def because(
    parts: dict[str, float],
    sources: Sequence[str | None],
    keywords: Sequence[str],
    followed: bool,
    borrowed: bool,
    granted: Sequence[str] = (),
) -> str:
    """Cite only what counts in a game's favour.

    `sources` names, for each part in FROM_GAMES, the user's game that gave the most. `keywords` are the shared ones,
    weightiest first. `followed` and `borrowed` are the model's flags for the source of `next` and for the game.
    `granted` are the keywords that were asked for and that the game has.
    """
    lead, cited, strongest = "", "", 0.0
    for part, factor, source in zip(FROM_GAMES, CONCRETENESS, sources, strict=True):
        if source is not None and parts[part] >= WORTH_CITING and parts[part] * factor > strongest:
            lead, cited, strongest = part, source, parts[part] * factor
    clauses = [_clause(lead, cited, followed, borrowed)] if lead else []
    if granted:
        clauses.append(f"has {', '.join(granted)}" + ("" if lead or parts["popular"] <= 0 else " and is popular"))
    elif keywords and parts["keywords"] >= (0 if lead else WORTH_CITING):
        clauses.append("shares " + ", ".join(keywords[:KEYWORDS_CITED]))
    if clauses:
        return "; ".join(clauses)
    if parts["popular"] <= 0:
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
