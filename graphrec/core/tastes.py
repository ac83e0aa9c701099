"""How much each keyword of a game says about its taste."""

import re

import polars as pl

from graphrec.core.titles.plain_titles import PLATFORM, words

# Catalogues such as Steam's list a game's tags by votes. Each counts this many times as much as the one before it.
PLACE_DECAY = 0.88
MAKER_WEIGHT = 0.15
# From this length on, a list in alphabetical order is taken to have no order of its own.
SHORTEST_SORTED = 4

_PLATFORMS = rf"""(?:(?:{PLATFORM}|and)\b\s?)+|(?:nintendo|sega|atari|sony|neogeo|commodore|nvidia|turbografx)\s.*
    |mobile|android|ios|ouya|macos|mac\sos(?:\sx)?|htc\svive|oculus\s\w+|valve\sindex|windows\smixed\sreality"""
_STORE_FEATURES = r"""steam(?:vr)?\s.*|.*\bcontroller\ssupport|.*\savailable|includes\s.*|.*\banti\scheat\b.*
    |remote\splay\b.*|(?:trading\scards|achievements|cloud\ssaves?|leaderboards|stats|family\ssharing|vr\ssupport(?:ed)?)
    |in\sapp\spurchases|cross\splatform\b.*|early\saccess|free\sto\splay|kickstarter|crowdfunded|single\s?player
    |controller|gamepad|keyboard\smouse|tracked\smotion\scontrollers|seated|standing|room\sscale|trackir|3d\svision"""
_SHELVES = r"""(?:(?:video|digital|pc)\s)?games(?:\sand\sdlc)?|retro\sgaming\b.*|legacy\ssystems|accessories
    |downloadable\scontent|game\sdemo|kids\sand\sfamily|best\s?sellers|new\sreleases|pre\s?(?:owned|orders?)|sale"""
_NO_TASTE = re.compile(f"{_PLATFORMS}|{_STORE_FEATURES}|{_SHELVES}", re.VERBOSE)


def is_taste(keyword: str) -> bool:
    """False for platforms, store features such as "Steam Cloud", and a shop's shelves such as "Video Games"."""
    return not _NO_TASTE.fullmatch(words(keyword))


def is_platform(keyword: str) -> bool:
    return bool(re.fullmatch(_PLATFORMS, words(keyword), re.VERBOSE))


def link_weights(links: pl.DataFrame, game: str) -> pl.Series:
    """The weight of each row of `keyword_links`, whose column `game` tells the games apart."""
    keys = links["key"].unique()
    tastes = keys.filter(pl.Series([is_taste(key) for key in keys], dtype=pl.Boolean))
    kind = pl.col("kinds")
    source = pl.coalesce(
        pl.when(kind.list.contains(each)).then(pl.lit(each))
        for each in ("tag", "category", "maker")
    )
    links = links.with_columns(
        source=source,
        counts=pl.col("key").is_in(tastes.implode()) & (source != "maker"),
    )
    links = links.with_columns(
        place=pl.col("counts").cum_sum().over(game) - 1,
        is_rising=(pl.col("key") > pl.col("key").shift())
        .fill_null(True)
        .over(game, "source"),
    )
    is_sorted = (pl.col("is_rising").all() & (pl.len() >= SHORTEST_SORTED)).over(
        game, "source"
    )
    middle = pl.col("place").filter("counts").mean().over(game, "source")
    place = pl.when(is_sorted).then(middle).otherwise("place")
    weight = (
        pl.when(pl.col("source") == "maker")
        .then(MAKER_WEIGHT)
        .when("counts")
        .then(PLACE_DECAY**place)
    )
    return links.select(weight=weight.otherwise(0.0).round(4)).to_series()
