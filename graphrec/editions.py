"""Which listings are one work: the same game on another platform, or in another edition."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST_TITLE = 500

_PLATFORM = r"""(?:(?:sony|microsoft|nintendo|sega)\s)?(?:
    play\s?station(?:\s?(?:[1-5]|one|vita|portable|vr))?|ps\s?(?:[1-5]|one|vita|vr|p|v)|vita
    |x\s?box(?:\s?(?:360|one|series\s[xs](?:\s[xs])?))?|wii(?:\s?u)?|switch|[23]?dsi?|game\s?cube|n64
    |game\s?boy(?:\s(?:advance|color))?|gba|s?nes|dreamcast|genesis|saturn
    |pc|mac|linux|windows(?:\s(?:xp|vista))?|steam|dvd(?:\srom)?|cd(?:\srom)?
    |(?:(?:online\sgame|digital|game|instant)\s)?(?:code|download|access)
)|nintendo\s64|super\snintendo"""
_LABEL = (
    r"game\sof\sthe\syear|goty|(?:greatest|platinum|playstation)\shits|nintendo\sselects|players\schoice|remastered"
)
_EDITION = rf"""(?:(?:
    {_LABEL}|collectors?|limited|special|standard|deluxe|digital|complete|definitive|ultimate|gold
    |premium|platinum|legendary|legacy|steelbook|enhanced|anniversary|day\s(?:one|1|zero)|launch
)\s)+edition|{_LABEL}"""

_PLATFORMS = re.compile(
    rf"(?:(?:{_EDITION}|{_PLATFORM}|standard\sgame|old\sversion|pre\sload|and|for)(?:\s|$))++", re.VERBOSE
)
_TRAILING_EDITION = re.compile(rf"\s(?:{_EDITION})(?:\s(?:{_PLATFORM}))?$", re.VERBOSE)
_BEFORE_PLATFORM = re.compile(r"\s?[-\u2013\u2014]\s|\s-|[(\[,/]|\sfor\s", re.IGNORECASE)
_SILENT = re.compile(r"['\u2019\u00ae\u2122\u00a9]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_WORDS = re.compile(r"[^\W_]+\+*")


def words(text: str) -> str:
    """The text without case, accents and punctuation."""
    folded = _ACCENTS.sub("", unicodedata.normalize("NFKD", _SILENT.sub("", text))).casefold()
    return " ".join(_WORDS.findall(folded.replace("&", " and ")))


@lru_cache(maxsize=2**18)
def plain_title(title: str) -> str:
    """The words of a title, less a leading "The" and the platforms and edition phrases at its end.

    A platform goes only after " - ", a bracket, a comma, a slash or "for", so Mario Kart DS keeps its DS.
    """
    title = title[:LONGEST_TITLE]
    for mark in reversed(list(_BEFORE_PLATFORM.finditer(title, 1))):
        if not _PLATFORMS.fullmatch(words(title[mark.end() :]) or "pc"):
            break
        title = title[: mark.start()]
    plain = words(title)
    while (shorter := _TRAILING_EDITION.sub("", plain)) != plain:
        plain = shorter
    return plain.removeprefix("the ")


def works(listings: Iterable[tuple[str, str | None, str | None]]) -> dict[str, str | None]:
    """The work of each (id, title, edition_of). None is a work of its own.

    `edition_of` beats the title. It is the id of a game whose work this one joins, its own id to stand apart from
    games of the same title, or else any name for the work.
    """
    titles = {}
    parents = {}
    for game, title, edition_of in listings:
        titles[game] = plain_title(title or "") or None
        if edition_of:
            parents[game] = edition_of
    named = set(parents.values())

    def work_of(game: str) -> str | None:
        chain = []
        while game in parents and game not in chain:
            chain.append(game)
            game = parents[game]
        if game in chain:
            return f"#{min(chain[chain.index(game) :])}"
        plain = titles[game] if game in titles else plain_title(game)
        return plain or (f"#{game}" if game in named else None)

    return {game: work_of(game) for game in titles}
