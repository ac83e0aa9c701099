"""What sets each community apart, in keywords and in words of titles."""

from collections.abc import Iterable

import polars as pl

from graphrec.arrays import Ints
from graphrec.core.dataset import keyword_links
from graphrec.core.titles.plain_titles import words
from graphrec.results import Community

# A community keeps so many keywords and title words, and so many make up its name.
TERMS_KEPT = 5
TERMS_IN_NAME = 3
# More are looked at, as some repeat the words of others.
TERMS_CONSIDERED = 4 * TERMS_KEPT
# A term must be this many times as common in the community as among all games.
LEAST_LIFT = 1.5
SHORTEST_WORD = 3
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
    """A Community for each number in `of_game` but 0."""
    games = games.with_columns(community=of_game).with_row_index("row")
    links = keyword_links(games, "row").select("row", "key", "name", bonus=pl.lit(1.0))
    keywords = _distinctive(links, games)
    title_words = _distinctive(_title_words(games), games)
    sizes = games.filter(pl.col("community") > 0)["community"].value_counts()
    return [
        _community(
            number,
            size,
            keywords.filter(community=number),
            title_words.filter(community=number),
        )
        for number, size in sizes.sort("community").rows()
    ]


def _community(
    number: int, size: int, keywords: pl.DataFrame, title_words: pl.DataFrame
) -> Community:
    by_score = pl.concat([keywords, title_words]).sort(-pl.col("score"), "key")
    # A keyword comes first, as it speaks for more of the games than any title does.
    terms = _distinct([*keywords["name"][:1], *by_score["name"]])
    return Community(
        number,
        ", ".join(terms[:TERMS_IN_NAME]) or f"Community {number}",
        size,
        keywords["name"][:TERMS_KEPT].to_list(),
        _distinct(title_words["name"])[:TERMS_KEPT],
    )


def _title_words(games: pl.DataFrame) -> pl.DataFrame:
    """The words of each title, and its pairs of adjacent words."""
    # Punctuation marks are tokens too, so that no pair reaches across one.
    tokens = pl.col("title").str.extract_all(r"\w[\w']*|[^\w\s]")
    singles = games.select("row", name=tokens).explode("name")
    word = pl.col("name")
    says_something = (
        word.str.contains(r"\p{L}")
        & (word.str.len_chars() >= SHORTEST_WORD)
        & ~word.str.to_lowercase().is_in(FILLERS)
    )
    singles = singles.with_columns(name=pl.when(says_something).then(word), bonus=1.0)
    next_word = word.shift(-1).over("row")
    pairs = singles.with_columns(name=word + " " + next_word, bonus=PAIR_BONUS)
    terms = pl.concat([singles, pairs]).drop_nulls()
    terms = terms.with_columns(key=word.str.to_lowercase())
    return terms.unique(["row", "key"], keep="first", maintain_order=True)


def _distinctive(terms: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """The terms that many games of a community have and few others, best first."""
    members = games.select("row", "community", size=pl.len().over("community"))
    share_inside = pl.col("games") / pl.col("size")
    share_overall = pl.col("games").sum().over("key") / len(games)
    score = pl.col("bonus") * share_inside * pl.col("lift").log()
    usual_spelling = pl.col("name").mode().max()
    return (
        terms.join(members, on="row")
        .group_by("community", "size", "key", "bonus")
        .agg(usual_spelling, games=pl.len())
        .with_columns(lift=share_inside / share_overall)
        .filter(pl.col("games") > 1, pl.col("lift") >= LEAST_LIFT)
        .select("community", "key", "name", score=score)
        .sort(-pl.col("score"), "key")
        .filter(pl.int_range(pl.len()).over("community") < TERMS_CONSIDERED)
    )


def _distinct(terms: Iterable[str]) -> list[str]:
    """The terms that repeat no word of an earlier one."""
    chosen: list[str] = []
    said: set[str] = set()
    for term in terms:
        its_words = words(term).split()
        if said.isdisjoint(its_words):
            chosen.append(term)
            said.update(its_words)
    return chosen
