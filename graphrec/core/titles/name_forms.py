"""The forms in which people write a name: its tokens, numerals and initials."""

import re
from collections.abc import Sequence

from graphrec.core.titles.plain_titles import words

# Words that people add to a title or leave out of it freely.
SMALL_WORDS = frozenset({"a", "an", "and", "for", "in", "n", "of", "the", "to"})
# Initials may skip these, as "homm" does in Heroes of Might and Magic.
SILENT_IN_INITIALS = ("and", "the")
# Thai, Lao, Korean, Japanese and Chinese, where no space need set a word apart. It is
# the inside of a character class, for Python and for Lucene.
UNSPACED = (
    "\u0e00-\u0eff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
    "\U00020000-\U0003ffff"
)

_TOKEN = re.compile(rf"[{UNSPACED}]|[0-9]+\+*|[^ 0-9{UNSPACED}]+")
_SHORT_PLAYSTATION = re.compile(r"\bps(?= ?(?:[1-5]|one|vita|vr)\b)")

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five"),
    *("six", "seven", "eight", "nine", "ten"),
)
_HIGHEST_NUMERAL = 30
_SHORTEST_NOUN = 3
_SHORTEST_COMPOUND = 7
_SOUNDS_LIKE = {"to": "2", "for": "4"}
_ABBREVIATED = (
    ("brothers", "bros"),
    ("versus", "vs"),
    ("doctor", "dr"),
    ("mister", "mr"),
)
_ABBREVIATIONS = {word: pair for pair in _ABBREVIATED for word in pair}
_YEAR = re.compile(r"199\d|20[0-3]\d")


def _numerals(number: int) -> tuple[str, ...]:
    roman = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    in_words = _NUMBER_WORDS[number : number + 1]
    forms = [str(number), f"{number:02}", roman, *in_words]
    return tuple(dict.fromkeys(filter(None, forms)))


# For each way to write a small number, all of the ways.
NUMERALS = {
    form: forms
    for forms in map(_numerals, range(_HIGHEST_NUMERAL + 1))
    for form in forms
}


def tokens(text: str) -> list[str]:
    """The text's words, split again where letters meet digits: "FF7" gives ff and 7.

    In a script without spaces, each character is a token.
    """
    return _TOKEN.findall(_SHORT_PLAYSTATION.sub("playstation", words(text)))


def is_number(token: str) -> bool:
    return token in NUMERALS or token.isdigit()


def spellings(token: str) -> tuple[str, ...]:
    """What a title may have for a token: 7, 07, vii or seven for any of those.

    A year may lose its century, as in "FIFA 14", and "versus" is also "vs".
    """
    if _YEAR.fullmatch(token):
        return token, token[2:]
    return NUMERALS.get(token) or _ABBREVIATIONS.get(token) or (token,)


def plurals(word: str) -> tuple[str, ...]:
    if len(word) < _SHORTEST_NOUN:
        return ()
    return (f"{word}s", f"{word[:-1]}ies") if word.endswith("y") else (f"{word}s",)


def is_contraction(letters: str, word: str) -> bool:
    """Whether two letters may be the initials of a compound's halves: "bf", "fo"."""
    if len(letters) != 2 or len(word) < _SHORTEST_COMPOUND:
        return False
    return word[0] == letters[0] and letters[1] in word[_SHORTEST_NOUN:-2]


def initials_length(letters: str, title: Sequence[str]) -> int:
    """For how many of a title's first tokens `letters` are the initials, or else 0.

    A number counts whole and in any spelling, as in "ffvii" and "l4d2".
    """
    for count, token in enumerate(title, 1):
        forms = [form for form in _short_forms(token) if letters.startswith(form)]
        if not forms and count > 1 and token in SILENT_IN_INITIALS:
            continue
        if not forms:
            break
        letters = letters.removeprefix(max(forms, key=len))
        if not letters:
            return count
    return 0


def joined_length(letters: str, title: Sequence[str]) -> int:
    """How many of a title's first tokens spell `letters` together, or else 0."""
    for count, token in enumerate(title, 1):
        if not letters.startswith(token):
            break
        letters = letters.removeprefix(token)
        if not letters:
            return count
    return 0


def _short_forms(token: str) -> tuple[str, ...]:
    """What may stand for a token among initials."""
    if token in _NUMBER_WORDS:
        return token[0], *NUMERALS[token]
    if is_number(token):
        return NUMERALS.get(token, (token,))
    return token[0], _SOUNDS_LIKE.get(token, token[0])
