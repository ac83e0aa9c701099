"""Titles without their platform and edition, by which listings of a work are matched.

For "The Last of Us Remastered - PlayStation 4":

    words        the last of us remastered playstation 4
    short_title  The Last of Us Remastered
    plain_title  last of us
"""

import re
import unicodedata
from functools import lru_cache

LONGEST_TITLE = 500
TITLES_CACHED = 2**18

# These patterns match the output of `words`, and need re.VERBOSE.
CONSOLE = r"""(?:(?:sony|microsoft|nintendo|sega)\s)?(?:
    play\s?station(?:\s?(?:[1-5]|one|vita|portable|vr))?
    |ps\s?(?:[1-5]|one|vita|vr|p|v)
    |x\s?box(?:\s?(?:360|one|series\s[xs](?:\s[xs])?))?
    |wii(?:\s?u)?|[23]ds|game\s?cube|n64
    |game\s?boy(?:\s(?:advance|color))?|gba|s?nes|dreamcast
)|nintendo\s(?:64|dsi?|switch)|super\snintendo|sega\s(?:genesis|saturn|cd)"""
PLATFORM = rf"""{CONSOLE}|vita|switch|dsi?|genesis|saturn
    |pc|mac|linux|windows(?:\s(?:xp|vista))?|steam|dvd(?:\srom)?|cd(?:\srom)?
    |(?:(?:online\sgame|digital|game|instant)\s)?(?:code|download|access)"""
# These mark an edition even without the word "edition".
_LABEL = r"""game\sof\sthe\syear|goty|(?:greatest|platinum|playstation)\shits
    |nintendo\sselects|players\schoice|remastered|directors\scut"""
_EDITION = rf"""(?:(?:
    {_LABEL}|collectors?|limited|special|standard|deluxe|digital|complete|definitive
    |ultimate|gold|premium|platinum|legendary|legacy|steelbook|enhanced|anniversary
    |day\s(?:one|1|zero)|launch
)\s)+edition|{_LABEL}"""
# An edition with a name of its own, such as "Black Armor Edition".
_ANY_EDITION = r"(?:\w+\s){0,4}(?:edition|bundle|version|import|exclusive)"

# A run of words that says only how a game is sold: "xbox one digital code".
_PACKAGING = re.compile(
    rf"""(?:
        (?:{_EDITION}|{PLATFORM}|standard\sgame|old\sversion|pre\sload|and|for)(?:\s|$)
    )++(?:{_ANY_EDITION})?""",
    re.VERBOSE,
)
# Words that mean packaging only inside brackets.
_BRACKETED = re.compile(rf"{_ANY_EDITION}|obsolete|discontinued|select")
_TRAILING_EDITION = re.compile(rf"\s(?:{_EDITION})(?:\s(?:{PLATFORM}))?$", re.VERBOSE)

# These patterns match titles as they are written.
_BEFORE_PLATFORM = re.compile(
    r"\s?[-\u2013\u2014]\s|\s-|[(\[,/]|\sfor\s", re.IGNORECASE
)
# Apostrophes and trademark signs, which go without leaving a space.
_SILENT = re.compile(r"['\u2019\u00ae\u2122\u00a9]")
_TRADEMARKS = re.compile(r"[\u00ae\u2122\u00a9]")
# The accents of Latin, Greek and Cyrillic letters. In other scripts a combining mark
# makes another letter, and so must stay.
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_ASCII_WORDS = re.compile(r"[a-z0-9]+\+*")
_WORDS = re.compile(r"[^ +]+\+*")


def words(text: str) -> str:
    """The text without case, accents and punctuation."""
    text = _SILENT.sub("", text).replace("&", " and ")
    if text.isascii():
        return " ".join(_ASCII_WORDS.findall(text.lower()))
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    folded = unicodedata.normalize("NFC", unaccented).casefold()
    spaced = "".join(each if _is_of_a_word(each) else " " for each in folded)
    return " ".join(_WORDS.findall(spaced))


def _is_of_a_word(character: str) -> bool:
    if character.isalnum() or character == "+":
        return True
    # Python's \w leaves out combining marks, such as the vowels of Hindi and Thai.
    # Variation selectors are marks too, but only choose how an emoji is drawn.
    is_mark = unicodedata.category(character).startswith("M")
    return is_mark and not "\ufe00" <= character <= "\ufe0f"


@lru_cache(TITLES_CACHED)
def short_title(title: str) -> str:
    """The title as written, less the platforms and bracketed editions at its end.

    A platform goes only after " - ", a bracket, a comma, a slash or "for", so
    Mario Kart DS keeps its DS.
    """
    title = _TRADEMARKS.sub("", title[:LONGEST_TITLE])
    for mark in reversed(list(_BEFORE_PLATFORM.finditer(title, 1))):
        rest = words(title[mark.end() :])
        is_bracketed_edition = mark[0] in "([" and _BRACKETED.fullmatch(rest)
        if rest and not (_PACKAGING.fullmatch(rest) or is_bracketed_edition):
            break
        title = title[: mark.start()]
    return title.strip()


@lru_cache(TITLES_CACHED)
def plain_title(title: str) -> str:
    """The words of the short title, less a leading "The" and a trailing edition."""
    plain = words(short_title(title))
    while (shorter := _TRAILING_EDITION.sub("", plain)) != plain:
        plain = shorter
    return plain.removeprefix("nintendo selects ").removeprefix("the ")
