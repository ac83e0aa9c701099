"""What sets each community apart, in keywords and in words of titles."""

import polars as pl

from graphrec.communities import Community
from graphrec.dataset import keyword_links
from graphrec.editions import words
from graphrec.model import Ints

KEPT = 5
IN_NAME = 3
LEAST_LIFT = 1.5
# Words of any title, which can stand out in a small community by chance.
FILLERS = ("the", "and", "for", "with", "from", "edition", "game", "games", "new", "iii")


def name_communities(games: pl.DataFrame, of_game: Ints) -> list[Community]:
    games = games.with_columns(community=of_game).with_row_index("row")
    keywords = _telling(keyword_links(games, "row").select("row", "key", "name"), games)
    title_words = _telling(_title_words(games), games)
    found = []
    for number, size in games.filter(pl.col("community") > 0)["community"].value_counts().sort("community").rows():
        terms = keywords.get(number, []), title_words.get(number, [])
        found.append(Community(number, _name(*terms) or f"Community {number}", size, *terms))
    return found


def _title_words(games: pl.DataFrame) -> pl.DataFrame:
    found = games.select("row", name=pl.col("title").str.extract_all(r"\w{3,}")).explode("name").drop_nulls()
    found = found.with_columns(key=pl.col("name").str.to_lowercase())
    wanted = pl.col("key").str.contains(r"\D") & ~pl.col("key").is_in(FILLERS)
    return found.filter(wanted).unique(["row", "key"], keep="first", maintain_order=True)


def _telling(terms: pl.DataFrame, games: pl.DataFrame) -> dict[int, list[str]]:
    """Each community's best terms: those that many of its games have, and few other games."""
    members = games.select("row", "community", size=pl.len().over("community"))
    counts = (
        terms.join(members, on="row")
        .group_by("community", "size", "key")
        .agg(pl.col("name").mode().max(), held=pl.len())
        .with_columns(share=pl.col("held") / pl.col("size"), usual=pl.col("held").sum().over("key") / len(games))
        .with_columns(lift=pl.col("share") / pl.col("usual"))
    )
    best = counts.filter(pl.col("held") > 1, pl.col("lift") >= LEAST_LIFT)
    best = best.sort(-pl.col("share") * pl.col("lift").log(), "key")
    return dict(best.group_by("community").agg(pl.col("name").head(KEPT)).rows())


def _name(keywords: list[str], title_words: list[str]) -> str:
    """Up to two keywords and then title words, skipping any that says nothing new."""
    chosen: list[str] = []
    said: set[str] = set()
    for term in *keywords[:2], *title_words, *keywords[2:]:
        if said.isdisjoint(parts := words(term).split()):
            chosen.append(term)
            said.update(parts)
    return ", ".join(chosen[:IN_NAME])
