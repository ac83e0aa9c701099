"""How much each keyword of a game says about its taste."""

import re

import polars as pl

from graphrec.core.titles.plain_titles import PLATFORM, words

# Catalogues such as Steam's list a game's tags by votes. Each tag counts this many
# times as much as the one before it.
PLACE_DECAY = 0.88
MAKER_WEIGHT = 0.15
# This many keywords in alphabetical order are taken to be sorted, and not ranked.
SHORTEST_SORTED = 4

# These patterns match the output of `words`, and need re.VERBOSE.
_PLATFORMS = rf"""
    (?:(?:{PLATFORM}|and)\b\s?)+
    |(?:nintendo|sega|atari|sony|neogeo|commodore|nvidia|turbografx)\s.*
    |mobile|android|ios|ouya|macos|mac\sos(?:\sx)?
    |htc\svive|oculus\s\w+|valve\sindex|windows\smixed\sreality
"""
_STORE_FEATURES = r"""
    steam(?:vr)?\s.*|.*\bcontroller\ssupport|.*\savailable|includes\s.*
    |.*\banti\scheat\b.*|remote\splay\b.*
    |(?:trading\scards|achievements|cloud\ssaves?|leaderboards|stats|family\ssharing
        |vr\ssupport(?:ed)?)
    |in\sapp\spurchases|cross\splatform\b.*|early\saccess|free\sto\splay
    |kickstarter|crowdfunded|single\s?player
    |controller|gamepad|keyboard\smouse|tracked\smotion\scontrollers
    |seated|standing|room\sscale|trackir|3d\svision
"""
_SHOP_SECTIONS = r"""
    (?:(?:video|digital|pc)\s)?games(?:\sand\sdlc)?|retro\sgaming\b.*|legacy\ssystems
    |accessories|downloadable\scontent|game\sdemo|kids\sand\sfamily
    |best\s?sellers|new\sreleases|pre\s?(?:owned|orders?)|sale
"""
_NO_TASTE = re.compile(f"{_PLATFORMS}|{_STORE_FEATURES}|{_SHOP_SECTIONS}", re.VERBOSE)


def is_taste(keyword: str) -> bool:
    """Whether the keyword says what a game is like.

    Platforms, store features such as "Steam Cloud" and a shop's sections such as
    "Video Games" do not.
    """
    return not _NO_TASTE.fullmatch(words(keyword))


def is_platform(keyword: str) -> bool:
    return bool(re.fullmatch(_PLATFORMS, words(keyword), re.VERBOSE))


def link_weights(links: pl.DataFrame, game: str) -> pl.Series:
    """The weight of each row of `keyword_links`. `game` names its column of games.

    A maker has MAKER_WEIGHT, a keyword that is no taste has 0, and the others have
    PLACE_DECAY to the power of their place among the game's tastes.
    """
    keys = links["key"].unique()
    tastes = keys.filter(pl.Series([is_taste(key) for key in keys], dtype=pl.Boolean))
    # A keyword that came as several kinds is taken for the first of these.
    kind = pl.coalesce(
        pl.when(pl.col("kinds").list.contains(each)).then(pl.lit(each))
        for each in ("tag", "category", "maker")
    )
    links = links.with_columns(
        kind=kind,
        is_taste=pl.col("key").is_in(tastes.implode()) & (kind != "maker"),
    )
    is_rising = (pl.col("key") > pl.col("key").shift()).fill_null(True)
    links = links.with_columns(
        place=pl.col("is_taste").cum_sum().over(game) - 1,
        is_rising=is_rising.over(game, "kind"),
    )

    # Alphabetical order says nothing, so keywords in it all get their mean place.
    is_sorted = pl.col("is_rising").all() & (pl.len() >= SHORTEST_SORTED)
    mean_place = pl.col("place").filter("is_taste").mean().over(game, "kind")
    place = pl.when(is_sorted.over(game, "kind")).then(mean_place).otherwise("place")
    weight = (
        pl.when(pl.col("kind") == "maker")
        .then(MAKER_WEIGHT)
        .when("is_taste")
        .then(PLACE_DECAY**place)
        .otherwise(0.0)
    )
    return links.select(weight=weight.round(4)).to_series()
