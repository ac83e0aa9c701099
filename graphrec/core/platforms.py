"""Which platforms a listing is for, under one key each however a shop spells them."""

import re
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from graphrec.core.tastes import is_platform
from graphrec.core.titles.plain_titles import CONSOLE, PLATFORM, short_title, words

# These patterns match the output of `words`.
_ANY = re.compile(rf"\b(?:{PLATFORM})\b", re.VERBOSE)
_CONSOLE = re.compile(rf"\b(?:{CONSOLE})\b", re.VERBOSE)
_MAKER = re.compile(r"^(?:sony|microsoft|nintendo|sega) ")
# How a game is sold, which says nothing of what it runs on.
_DELIVERY = re.compile(r"steam|(?:dvd|cd)(?: rom)?|.*(?:code|download|access)")

# For each key, its other spellings, without their maker and their spaces.
_SPELLINGS = {
    "pc": "windows.*|htcvive|oculusrift|valveindex",
    "mac": "macosx?",
    "playstation": "(playstation|ps)(1|one)",
    **{f"playstation{number}": f"ps{number}" for number in "2345"},
    "psp": "playstationportable",
    "vita": "(playstation|ps)vita|psv",
    "psvr": "playstationvr",
    "xboxseries": "xboxseries.*",
    "3ds": "2ds",
    "ds": "dsi",
    "n64": "64",
    "snes": "supernintendo",
    "nes": "entertainmentsystem",
    "gba": "gameboyadvance",
    "genesis": "megadrive",
}
_KEYWORDS_CACHED = 2**16


def platforms_of(games: pl.DataFrame) -> list[list[str]]:
    """For each game, the sorted keys of its platforms. Many games have none.

    They come from its categories and tags or, if those name none, from its title.
    """
    keywords = pl.concat_list(pl.col("category", "tag").fill_null([]))
    return [
        sorted({key for name in names for key in _of_keyword(name)} or _of_title(title))
        for title, names in games.select("title", keywords).iter_rows()
    ]


@lru_cache(_KEYWORDS_CACHED)
def _of_keyword(name: str) -> set[str]:
    if not is_platform(name):
        return set()
    # One keyword can name several, as "PC & Mac" does.
    return _keys(_ANY.findall(words(name)) or [words(name)])


def _of_title(title: str | None) -> set[str]:
    """A console counts anywhere, but a word such as "Switch" only in the ending."""
    if not title:
        return set()
    whole = words(title)
    ending = whole.removeprefix(words(short_title(title)))
    return _keys(_ANY.findall(ending) or _CONSOLE.findall(whole))


def _keys(names: Iterable[str]) -> set[str]:
    return {_key(name) for name in names if not _DELIVERY.fullmatch(name)}


@lru_cache(_KEYWORDS_CACHED)
def _key(name: str) -> str:
    bare = _MAKER.sub("", name).replace(" ", "")
    keys = (key for key, others in _SPELLINGS.items() if re.fullmatch(others, bare))
    return next(keys, bare)
