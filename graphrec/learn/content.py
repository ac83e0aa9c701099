"""What games have in common apart from their reviews: words, makers and keywords."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.arrays.operations import diagonal, inverse, matrix, scaled, unit_rows
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.titles.plain_titles import plain_title
from graphrec.core.titles.product import Kind

TEXT_NEIGHBOURS = 50
WORDS_KEPT = 32
DESCRIPTION_WEIGHT, MAKER_WEIGHT = 0.3, 0.7
# Looking for like games through a word costs the square of its games, and a common word says little.
COMMON_WORD = 5000
# Beside its tastes, a game's content has all of its keywords at this weight, as its platform decides who can play it.
ALL_KEYWORDS_WEIGHT = 1.0
# A word names a franchise if this many users have it in two series, and that is this many times what chance gives.
FRANCHISE_SERIES, FRANCHISE_USERS, FRANCHISE_LIFT = 3, 4, 4


class Content:
    """Without `histories`, no word is known to name a franchise."""

    def __init__(
        self, catalogue: Catalogue, histories: Histories | None = None
    ) -> None:
        descriptions = _words_of(catalogue.games["description"], DESCRIPTION_WEIGHT)
        makers = (
            catalogue.games.select(word="maker")
            .with_row_index("row")
            .explode("word")
            .drop_nulls()
        )
        makers = makers.with_columns(
            word="by " + pl.col("word").str.to_lowercase(), weight=MAKER_WEIGHT
        )
        found = pl.concat([_title_words(catalogue, histories), descriptions, makers])
        found = (
            found.group_by("row", "word")
            .agg(pl.col("weight").max())
            .with_columns(games=pl.len().over("word"))
        )
        found = found.filter(pl.col("games") > 1)
        weight = found["weight"] * (
            1 + ((1 + catalogue.size) / (1 + found["games"])).log()
        )
        shape = catalogue.size, found["word"].n_unique()
        # Tf-idf, on the words that join at least two games.
        self.words = unit_rows(
            strongest(
                matrix(weight, found["row"], _numbers(found["word"]), shape), WORDS_KEPT
            )
        )
        every_keyword = unit_rows(
            scaled(catalogue.has, columns=np.sqrt(catalogue.rarity))
        )
        keywords = unit_rows(catalogue.keywords + ALL_KEYWORDS_WEIGHT * every_keyword)
        self.features = sparse.hstack([keywords, self.words], format="csr")

    @cached_property
    def nearest_in_words(self) -> csr_array:
        """Each game's nearest in title, description and makers."""
        telling = self.words @ diagonal(self.words.count_nonzero(axis=0) <= COMMON_WORD)
        nearest = strongest_product(telling, telling.T, TEXT_NEIGHBOURS + 1)
        return nearest - diagonal(nearest.diagonal())


def _title_words(catalogue: Catalogue, histories: Histories | None) -> pl.DataFrame:
    """A game's title is a name, so a word of it counts only within its series, unless it names a franchise.

    Stardew Valley is thus nothing like Derail Valley. The title of a headset or a figure does describe it.
    """
    titles = pl.Series(
        [title and plain_title(title) for title in catalogue.games["title"]],
        dtype=pl.String,
    )
    is_name = pl.col("kind").is_in([Kind.game.value, Kind.add_on.value])
    series = catalogue.listings.select(
        pl.when(is_name).then(pl.coalesce("series", "work", "id"))
    ).to_series()
    found = _words_of(titles, 1.0)
    openings = titles.str.extract(r"^(\S+(?: \S+)?)")
    found = found.with_columns(
        series=series.gather(found["row"]), opening=openings.gather(found["row"])
    )
    franchises = (
        _franchises(found.drop_nulls(), histories)
        if histories
        else found["word"].clear()
    )
    within_series = pl.when(~pl.col("word").is_in(franchises.implode())).then(
        pl.col("series") + "/" + pl.col("word")
    )
    return found.select(
        "row", pl.coalesce(within_series, "word").alias("word"), "weight"
    )


def _franchises(found: pl.DataFrame, histories: Histories) -> pl.Series:
    """The words, such as Mario or Lego, whose games in different series the same people play."""
    # Titles that open alike are likely one series that the rules missed, and show nothing about a word.
    found = found.with_columns(series=pl.col("opening").min().over("series"))
    found = found.filter(pl.col("series").n_unique().over("word") >= FRANCHISE_SERIES)
    names, word, use = (
        found["word"].unique().sort(),
        _numbers(found["word"]),
        _numbers(found["series"] + found["word"]),
    )
    if found.is_empty():
        return names
    uses = len(found)
    has_use = (
        histories.owned @ matrix(1, found["row"], use, (histories.games, uses))
    ).sign()
    series_held = has_use @ matrix(1, use, word, (uses, len(names))).sign()
    # Each user counts alike, or a few collectors would tie all obscure games together.
    length = histories.length
    share = inverse(length) @ series_held / np.count_nonzero(length)
    pairs = series_held.power(2) - series_held
    observed = (
        inverse(length * (length - 1)) @ pairs / max(np.count_nonzero(length > 1), 1)
    )
    is_common = (pairs > 0).sum(axis=0) >= FRANCHISE_USERS
    return names.filter(is_common & (observed >= FRANCHISE_LIFT * share**2))


def _numbers(values: pl.Series) -> pl.Series:
    return values.rank("dense") - 1


def _words_of(texts: pl.Series, weight: float) -> pl.DataFrame:
    words = texts.str.slice(0, 2000).str.to_lowercase().str.extract_all(r"\w\w+")
    return (
        pl.DataFrame({"word": words})
        .with_row_index("row")
        .explode("word")
        .drop_nulls()
        .with_columns(weight=weight)
    )
