"""Lucene queries for the titles that may fit a name.

They find too much rather than too little, as core/titles/name_fit.py has the last word.
The index holds each title's `words`, split at spaces.
"""

import re
from typing import TypedDict

from graphrec.core.titles.name_fit import LONGEST_JOIN, Name, typos_forgiven
from graphrec.core.titles.name_forms import UNSPACED, is_number, spellings

# Lucene allows 1,024 clauses, and a word with typos can take 50.
MOST_WORDS = 12
LONGEST_WORD = 40
SHORTEST_JOINED_WORDS = 4
LONGEST_INITIALS = 6

_UNSPACED = re.compile(f"[{UNSPACED}]")
# The letters of "ffvii" that are initials for sure.
_INITIALS = re.compile(rf"([a-z]{{2,{LONGEST_INITIALS}}}?)[ivx]*")


class TitleQuery(TypedDict):
    lucene: str
    # A regular expression that the title's words must match too.
    pattern: str | None


def with_all_words(name: Name) -> list[TitleQuery]:
    """Queries for titles that have every word: spelled out, or some as initials."""
    needed = _needed(name)
    spelled = {position: _spelled(name, position) for position in needed}
    queries = [TitleQuery(lucene=_all_of(list(spelled.values())), pattern=None)]

    initials = {position: _initials(name.tokens[position]) for position in needed}
    initials = {position: letters for position, letters in initials.items() if letters}
    if initials:
        # Lucene knows nothing of the order of words with wildcards. The pattern does.
        clauses = dict(spelled)
        for position, letters in initials.items():
            in_any_order = _all_of([f"{letter}*" for letter in dict.fromkeys(letters)])
            otherwise = spelled[position] if len(initials) > 1 else ""
            clauses[position] = f"({in_any_order}) {otherwise}"
        in_order = "|".join("[^ ]* ".join(letters) for letters in initials.values())
        lucene = _all_of(list(clauses.values()))
        queries.append(TitleQuery(lucene=lucene, pattern=f"(?:.* )?(?:{in_order}).*"))
    return queries


def with_some_words(name: Name) -> list[TitleQuery]:
    """A query for titles that have any of the words, the more the better."""
    clauses = [f"({_spelled(name, position)})" for position in _needed(name)]
    return [TitleQuery(lucene=" ".join(clauses), pattern=None)]


def _needed(name: Name) -> list[int]:
    """The positions of the tokens that a title must have."""
    numbered = enumerate(name.tokens)
    needed = [position for position, token in numbered if not name.is_optional(token)]
    return needed[:MOST_WORDS]


def _all_of(clauses: list[str]) -> str:
    return " ".join(f"+({clause})" for clause in clauses)


def _spelled(name: Name, position: int) -> str:
    """The ways in which a title may spell out one token."""
    token = name.tokens[position][:LONGEST_WORD]
    term = _escaped(token)
    if _UNSPACED.match(token):
        return f"/.*{term}.*/"

    forms = [_escaped(form) for form in spellings(token)]
    clauses = [f"{form}^2" for form in forms]
    # The token may end a word, as in "FIFA14", or stand in Japanese or Chinese text.
    before = "[^0-9]" if token.isdigit() else f"[0-9{UNSPACED}]"
    patterns = [f"(.*{before})?({'|'.join(forms)})([^a-z0-9].*)?"]
    patterns += [f"{joined}.*" for joined in _joins(name.tokens, position)]
    if not is_number(token) or position == len(name.tokens) - 1:
        patterns.append(f"{term}.*")
    if token == "playstation":
        patterns.append("ps([1-5]|one|vita|vr)?")
    clauses.append(f"/{'|'.join(patterns)}/")

    if typos := typos_forgiven(token):
        clauses.append(f"{term}~{typos}")
    if len(token) >= SHORTEST_JOINED_WORDS and token.isalpha():
        # If it joins several words, the title has a beginning of it and an end.
        cuts = range(1, len(token))
        beginnings = "|".join(token[:cut] for cut in cuts)
        ends = "|".join(token[cut:] for cut in cuts)
        clauses.append(f"(+/{beginnings}/ +/{ends}/)")
    return " ".join(clauses)


def _joins(tokens: list[str], position: int) -> list[str]:
    """The token joined to its neighbours, as "star craft" is in StarCraft."""
    runs = (
        tokens[start:end]
        for start in range(max(position + 1 - LONGEST_JOIN, 0), position + 1)
        for end in range(position + 1, min(start + LONGEST_JOIN, len(tokens)) + 1)
    )
    joined = ("".join(run) for run in runs if len(run) > 1)
    return [_escaped(word) for word in joined if len(word) <= LONGEST_WORD]


def _initials(token: str) -> str:
    """The letters of the token that may be initials, if any."""
    found = _INITIALS.fullmatch(token)
    return found[1] if found and not is_number(token) else ""


def _escaped(token: str) -> str:
    # A token has only letters, digits and +, so nothing else needs escaping.
    return token.replace("+", r"\+")
