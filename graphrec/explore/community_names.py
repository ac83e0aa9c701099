"""What sets each community apart, in keywords and in words of titles."""

from collections.abc import Iterable

import polars as pl

from graphrec.arrays import Ints
from graphrec.core.dataset import keyword_links
from graphrec.core.titles.plain_titles import words
from graphrec.results import Community

KEPT = 5
IN_NAME = 3
LEAST_LIFT = 1.5
# "Nancy Drew" says more than either word, and is in no more titles.
PAIR_BONUS = 1.5
# Words of any title, which can stand out in a small community by chance.
FILLERS = (
    "the",
    "and",
    "for",
    "with",
    "from",
    "edition",
    "game",
    "games",
    "new",
    "iii",
)


def name_communities(games: pl.DataFrame, of_game: Ints) -> list[Community]:
    games = games.with_columns(community=of_game).with_row_index("row")
    keywords = _telling(
        keyword_links(games, "row").select("row", "key", "name", bonus=pl.lit(1.0)),
        games,
    )
    title_words = _telling(_title_words(games), games)
    found = []
    for number, size in (
        games.filter(pl.col("community") > 0)["community"]
        .value_counts()
        .sort("community")
        .rows()
    ):
        tags, titled = (
            terms.filter(community=number) for terms in (keywords, title_words)
        )
        # A keyword leads, as it speaks for more of the games than any title does.
        ranked = [
            *tags["name"][:1],
            *pl.concat([tags, titled]).sort(-pl.col("score"), "key")["name"],
        ]
        name = ", ".join(_distinct(ranked)[:IN_NAME]) or f"Community {number}"
        found.append(
            Community(
                number,
                name,
                size,
                tags["name"][:KEPT].to_list(),
                _distinct(titled["name"])[:KEPT],
            )
        )
    return found


def _title_words(games: pl.DataFrame) -> pl.DataFrame:
    """The words of each title, and its pairs of adjacent words."""
    found = games.select(
        "row", name=pl.col("title").str.extract_all(r"\w[\w']*|[^\w\s]")
    ).explode("name")
    word = pl.col("name")
    says_something = (
        word.str.contains(r"\p{L}")
        & (word.str.len_chars() > 2)
        & ~word.str.to_lowercase().is_in(FILLERS)
    )
    found = found.with_columns(name=pl.when(says_something).then(word), bonus=1.0)
    pairs = found.with_columns(
        name=word + " " + word.shift(-1).over("row"), bonus=PAIR_BONUS
    )
    terms = (
        pl.concat([found, pairs]).drop_nulls().with_columns(key=word.str.to_lowercase())
    )
    return terms.unique(["row", "key"], keep="first", maintain_order=True)


def _telling(terms: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Each community's terms, best first: those that many of its games have, and few other games."""
    members = games.select("row", "community", size=pl.len().over("community"))
    share = pl.col("held") / pl.col("size")
    return (
        terms.join(members, on="row")
        .group_by("community", "size", "key", "bonus")
        .agg(pl.col("name").mode().max(), held=pl.len())
        .with_columns(lift=share / (pl.col("held").sum().over("key") / len(games)))
        .filter(pl.col("held") > 1, pl.col("lift") >= LEAST_LIFT)
        .select(
            "community",
            "key",
            "name",
            score=pl.col("bonus") * share * pl.col("lift").log(),
        )
        .sort(-pl.col("score"), "key")
        .filter(pl.int_range(pl.len()).over("community") < 4 * KEPT)
    )


def _distinct(terms: Iterable[str]) -> list[str]:
    """The terms that repeat no word of an earlier one."""
    chosen: list[str] = []
    said: set[str] = set()
    for term in terms:
        if said.isdisjoint(parts := words(term).split()):
            chosen.append(term)
            said.update(parts)
    return chosen
