"""The words of a request such as "relaxing farming game, no combat", in English."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

from graphrec.core.titles.plain_titles import words

_CLAUSE_END = re.compile(r"[,;:!?()\n]|\.(?!\d)|\s-\s")
# These negate one word alone: "violence-free" and "non-violent".
_ONE_NEGATED = re.compile(r"\b(\w+)-free\b|\b(?:non[- ]|no-)(\w+)", re.IGNORECASE)

# Words that turn the popularity dial, and to where.
_POPULARITIES = {
    r"hidden gems?|underrated|obscure|(?:lesser|less|little|not well)[- ]known"
    r"|(?:not|less) (?:popular|famous)": 0.0,
    r"popular|famous|best[- ]?sell(?:ing|ers?)|well[- ]known": 0.9,
}
# "Like" brings in a game, but not in "I like", "not like" and "rogue-like".
_LIKE = re.compile(
    r"""(?<!\bi\s)(?<!\bwe\s)(?<!['\u2019]d\s)(?<!would\s)
        (?<!n['\u2019o]t\s)(?<!nothing\s)(?<![\w-])(?:like|similar\sto)\s""",
    re.IGNORECASE | re.VERBOSE,
)
# A title after it may end at any of these.
_TITLE_END = re.compile(
    r"[,;!?]|\.?$| (?:but|with|without|and|or|in|on|for|that|set|only)\b", re.IGNORECASE
)
_BETWEEN_TITLES = re.compile(r", | (?:and|or) ", re.IGNORECASE)
MOST_TITLE_ENDS = 4

# These patterns match the output of `words`, and need re.VERBOSE.
_NEGATION = r"""
    (?:anything|everything|all)\sbut|(?:other|rather)\sthan|instead\sof
    |(?:free|tired|sick)\sof|no|not|nothing(?!\sbut)|never|neither|nor|without
    |except|minus|less|avoid|exclude|excluding|hate|dislike
    |(?:do|does|is|are|ca|wo)nt|cannot
"""
# After one of these, a negation is over: "no combat but a good story".
_TURN = r"but|with|just|only|though|yet|please|where|about|for|in|on|and\s(?:an?|lots)"
_SWITCH = re.compile(rf"\b(?:(?P<negation>{_NEGATION})|{_TURN})\b", re.VERBOSE)

_FUNCTION = """
    a about across after against all along also am among an and any anything are around
    as at away be because been before being between both but by can could did do does
    down during each either else em even ever every everything few for from had has have
    having he her here him his how i id if im in into is it its ive just let lets many
    may me might mine more most much must my myself n of off on one ones only onto or
    other our out over own please quite rather really she should so some someone
    something such than that thats the their them then there these they this those
    though through to too under until up us very via was we were what when where which
    while who whose will with would yet you your youre yourself
"""
# Any request may have these, whatever it is for.
_REQUEST = """
    best bit enjoy feel feels find full fun game gameplay games get give go good great
    involving kind like likes looking lot lots made make makes need nice play played
    playing plenty prefer recommend set show similar sort stuff style take theme themed
    thing things title titles tons type using video videogame videogames want
"""
FUNCTION_WORDS = frozenset(_FUNCTION.split())
FILLER_WORDS = FUNCTION_WORDS.union(_REQUEST.split())

_ENDINGS = ("", "s", "es", "e", "y", "ies", "ed", "ing", "er", "ers")
# These make an adjective, which means much the same as its noun or verb.
_DERIVED = ("", "y", "ly", "ful", "ous")
SHORTEST_BASE = 4
# "Sniper" comes from a verb, but "deer" and "cyber" do not.
_AGENT = re.compile(r"(\w{3,})ers?")


class Clause(NamedTuple):
    words: list[str]
    # Whether it says what is not wanted.
    is_negated: bool


def clauses(text: str) -> list[Clause]:
    """The text, cut at punctuation and wherever a negation begins or ends."""
    found = []
    for part in map(words, _CLAUSE_END.split(_ONE_NEGATED.sub(r", no \1\2,", text))):
        start, is_negated = 0, False
        for switch in _SWITCH.finditer(part):
            if switch["negation"]:
                found.append(Clause(part[start : switch.start()].split(), is_negated))
                start, is_negated = switch.end(), True
            elif is_negated and content_words(part[start : switch.start()].split()):
                found.append(Clause(part[start : switch.start()].split(), True))
                start, is_negated = switch.start(), False
        found.append(Clause(part[start:].split(), is_negated))
    return [clause for clause in found if clause.words]


def comparisons(text: str) -> Iterator[tuple[list[str], str]]:
    """Each way to read "like A and B" as titles, with the rest of the text.

    The longest come first.
    """
    like = _LIKE.search(text)
    if like is None:
        return
    ends = [end.start() for end in _TITLE_END.finditer(text, like.end() + 1)]
    for end in reversed(ends[:MOST_TITLE_ENDS]):
        named = text[like.end() : end]
        rest = f"{text[: like.start()]}, {text[end:]}"
        yield [named], rest
        if len(titles := _BETWEEN_TITLES.split(named)) > 1:
            yield titles, rest


def without_popularity(text: str) -> tuple[float | None, str]:
    """The popularity that words such as "hidden gems" ask for, and the other words."""
    for pattern, popularity in _POPULARITIES.items():
        rest, found = re.subn(rf"(?i)\b(?:{pattern})\b", " ", text)
        if found:
            return popularity, rest
    return None, text


def content_words(typed: list[str]) -> list[str]:
    return [word for word in typed if word not in FILLER_WORDS]


@lru_cache(2**16)
def stem(word: str) -> str:
    """What "build", "builder" and "building" have in common."""
    if agent := _AGENT.fullmatch(word):
        word = f"{agent[1]}ing"
    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


@lru_cache(2**12)
def inflections(word: str) -> frozenset[str]:
    """The word in all its forms. Some are no English, and so find nothing."""
    bases = {word.removesuffix(ending) for ending in _ENDINGS} - {""}
    # As in "running" and "run".
    bases |= {base[:-1] for base in bases if base[-2:] == 2 * base[-1]}
    bases |= {base + base[-1] for base in bases}
    forms = {base + ending for base in bases for ending in _ENDINGS}
    return frozenset(form for form in forms if stem(form) == stem(word))


def relatives(word: str) -> frozenset[str]:
    """The word's forms, and adjectives such as "sneaky" for "sneak"."""
    forms = inflections(word)
    bases = [form for form in forms if SHORTEST_BASE <= len(form) <= len(word)]
    return forms.union(base + ending for base in bases for ending in _DERIVED)
