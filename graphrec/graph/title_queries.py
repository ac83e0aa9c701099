"""Lucene queries for the titles that may fit a name.

They find too much rather than too little, as core/titles/name_fit.py has the last word.
The index holds each title's `words`, split at spaces.
"""

import re
from collections.abc import Iterable
from typing import TypedDict

from graphrec.core.titles.name_fit import LONGEST_JOIN, Name, typos_forgiven
from graphrec.core.titles.name_forms import (
    SILENT_IN_INITIALS,
    UNSPACED,
    is_number,
    plurals,
    spellings,
)

# Lucene allows 1,024 clauses, and a word with typos can take 50.
MOST_WORDS = 12
LONGEST_WORD = 40
SHORTEST_JOINED_WORDS = 4
LONGEST_INITIALS = 5

_UNSPACED = re.compile(f"[{UNSPACED}]")
# The letters of "ffvii" that are initials for sure.
_INITIALS = re.compile(rf"([a-z]{{2,{LONGEST_INITIALS}}}?)[ivx]*")
_NEXT_WORD = f"[^ ]* (?:(?:{'|'.join(SILENT_IN_INITIALS)}) )?"


class TitleQuery(TypedDict):
    lucene: str
    # A regular expression that the title's words must match too.
    pattern: str | None


def with_all_words(name: Name, typos: bool) -> list[TitleQuery]:
    """Queries for titles that have every word: spelled out, or some as initials."""
    clauses = {position: _spelled(name, position, typos) for position in _needed(name)}
    queries = [TitleQuery(lucene=_all_of(clauses.values()), pattern=None)]
    if initials := _initials(name):
        for position, letters in initials.items():
            otherwise = clauses[position] if len(initials) > 1 else ""
            clauses[position] = f"{_in_any_order(letters)} {otherwise}"
        lucene = _all_of(clauses.values())
        queries.append(TitleQuery(lucene=lucene, pattern=_in_order(initials.values())))
    return queries


def with_some_words(name: Name) -> list[TitleQuery]:
    """Queries for titles that have any of the words, or start as the name does."""
    clauses = [f"({_spelled(name, each, typos=True)})" for each in _needed(name)]
    queries = [TitleQuery(lucene=" ".join(clauses), pattern=None)]
    if series := _initials(name).get(0):
        lucene = _in_any_order(series)
        queries.append(TitleQuery(lucene=lucene, pattern=_in_order([series])))
    return queries


def _needed(name: Name) -> list[int]:
    """The positions of the tokens that a title must have."""
    numbered = enumerate(name.tokens)
    needed = [position for position, token in numbered if not name.is_optional(token)]
    return needed[:MOST_WORDS]


def _all_of(clauses: Iterable[str]) -> str:
    return " ".join(f"+({clause})" for clause in clauses)


def _spelled(name: Name, position: int, typos: bool) -> str:
    """The ways in which a title may spell out one token."""
    token = name.tokens[position][:LONGEST_WORD]
    term = _escaped(token)
    if _UNSPACED.match(token):
        return f"/.*{term}.*/"

    clauses = [f"{_escaped(form)}^2" for form in spellings(token)]
    clauses.append(f"/{'|'.join(_word_patterns(name, position))}/")
    if typos and typos_forgiven(token):
        clauses.append(f"{term}~{typos_forgiven(token)}")
    if len(token) >= SHORTEST_JOINED_WORDS and token.isalpha():
        # If it joins several words, the title has a beginning of it and an end.
        cuts = range(1, len(token))
        beginnings = "|".join(token[:cut] for cut in cuts)
        ends = "|".join(token[cut:] for cut in cuts)
        clauses.append(f"(+/{beginnings}/ +/{ends}/)")
    return " ".join(clauses)


def _word_patterns(name: Name, position: int) -> list[str]:
    """Regular expressions for the other words that may hold a token.

    None starts with a wildcard, which would have Lucene read every word that it has.
    """
    token = name.tokens[position][:LONGEST_WORD]
    singulars = [token[:-3] + "y", token[:-1]] if token.endswith("s") else []
    forms = [*spellings(token), *plurals(token), *filter(None, singulars)]
    either = "|".join(map(_escaped, forms))
    # It may follow digits, as in "2K", or stand in Japanese or Chinese text.
    before = "ps" if is_number(token) else "[0-9]+"
    patterns = [f"({before}|[{UNSPACED}].*)?({either})([^a-z0-9].*)?"]
    patterns += [f"{joined}.*" for joined in _joins(name.tokens, position)]
    if not is_number(token) or position == len(name.tokens) - 1:
        patterns.append(f"{_escaped(token)}.*")
    if len(token) == 2 and token.isalpha() and name.is_before_a_number(position):
        patterns.append(f"{token[0]}..+{token[1]}..+")  # A contraction, such as "bf".
    if token == "playstation":
        patterns.append("ps([1-5]|one|vita|vr)?")
    return patterns


def _joins(tokens: list[str], position: int) -> list[str]:
    """The token joined to its neighbours, as "star craft" is in StarCraft."""
    runs = (
        tokens[start:end]
        for start in range(max(position + 1 - LONGEST_JOIN, 0), position + 1)
        for end in range(position + 1, min(start + LONGEST_JOIN, len(tokens)) + 1)
    )
    joined = ("".join(run) for run in runs if len(run) > 1)
    return [_escaped(word) for word in joined if len(word) <= LONGEST_WORD]


def _initials(name: Name) -> dict[int, str]:
    """The letters that may be initials, by the position of their token."""
    initials = {}
    for position in _needed(name):
        token = name.tokens[position]
        found = _INITIALS.fullmatch(token)
        if found and not is_number(token):
            initials[position] = found[1]
    return initials


def _in_any_order(letters: str) -> str:
    """A clause for words with these initials. Lucene cannot ask for their order."""
    return f"({_all_of(f'{letter}*' for letter in dict.fromkeys(letters))})"


def _in_order(initials: Iterable[str]) -> str:
    """A regular expression for titles that have any of these runs of initials."""
    runs = "|".join(_NEXT_WORD.join(letters) for letters in initials)
    return f"(?:.* )?(?:{runs}).*"


def _escaped(token: str) -> str:
    # A token has only letters, digits and +, so nothing else needs escaping.
    return token.replace("+", r"\+")
