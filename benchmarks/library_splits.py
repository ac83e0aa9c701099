"""Two splits for libraries, which have hours but no order. Each is (train, test)."""

import zlib
from pathlib import Path

import polars as pl

from graphrec.core.enjoyment import ENJOYED_HOURS

IS_ENJOYED = pl.col("hours") >= ENJOYED_HOURS
# A game comes with another if this share of its owners have that one too.
COMES_WITH = 0.9


def read(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, schema_overrides={"user": pl.String, "game": pl.String})


def enjoyed(path: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Hold out the last of a user's two or more enjoyed games.

    Their unplayed games that nearly always come with it, such as its DLC, would give it
    away, and are dropped.
    """
    reviews = read(path)
    good = reviews.filter(IS_ENJOYED).filter(pl.len().over("user") > 1)
    test = good.unique("user", keep="last", maintain_order=True)
    owners = dict(reviews.group_by("game").agg("user").rows())
    owners = {game: set(users) for game, users in owners.items()}
    answers = dict(test.select("user", "game").rows())

    def is_shown(user: str, game: str, hours: float) -> bool:
        answer = answers.get(user)
        if answer is None or hours:
            return game != answer
        return len(owners[game] & owners[answer]) < COMES_WITH * len(owners[game])

    shown = [is_shown(*row) for row in reviews.select("user", "game", "hours").rows()]
    return reviews.filter(pl.Series(shown)), test


def named(path: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A third of the users keep only their 1 to 3 most played games, as if they had
    named them. Their other enjoyed games are held out.
    """
    reviews = read(path)
    hashes = {user: zlib.crc32(user.encode()) for user in reviews["user"].unique()}
    draw = pl.col("user").replace_strict(hashes)
    place = pl.col("hours").rank("ordinal", descending=True).over("user")
    is_named = IS_ENJOYED & (place <= 1 + draw // 3 % 3)
    is_answer = (draw % 3 == 0) & IS_ENJOYED & ~is_named
    is_shown = is_named | ~is_answer.any().over("user")
    return reviews.filter(is_shown), reviews.filter(is_answer)


SPLITS = {"enjoyed": enjoyed, "named": named}
