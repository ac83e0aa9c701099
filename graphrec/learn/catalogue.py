"""What is known about games apart from their reviews."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array

from graphrec.dataset import keyword_links
from graphrec.editions import plain_title
from graphrec.learn.matrices import diagonal, matrix, strongest, strongest_product, unit_rows

TEXT_NEIGHBOURS = 50
WORDS_KEPT = 32
DESCRIPTION_WEIGHT = 0.3
# Looking for like games through a word costs the square of its games, and a common word says little.
COMMON_WORD = 5000


class Catalogue:
    """Games in the order of their ids, which is the order that ties break in."""

    def __init__(self, games: pl.DataFrame) -> None:
        self.games = games.sort("id")
        self.ids = self.games["id"]
        self.size = len(self.ids)
        links = keyword_links(self.games.with_row_index("row"), "row")
        self.keyword_table = links.group_by("key").agg(pl.col("name").first(), games=pl.len()).sort("key")
        column = links["key"].rank("dense") - 1
        self.has = matrix(1, links["row"], column, (self.size, len(self.keyword_table)))
        self.rarity = np.log(self.size / self.keyword_table["games"].to_numpy())

    @cached_property
    def keywords(self) -> csr_array:
        """Row i times row j weighs the paths from game i to game j.

        Each path counts ln(games / games of its keyword) / sqrt(keywords of i * keywords of j).
        """
        return unit_rows(self.has) @ diagonal(np.sqrt(self.rarity))

    @cached_property
    def words(self) -> csr_array:
        """Tf-idf over titles and descriptions, on the words that join at least two games."""
        # Without platforms, or any game would resemble all others for the same console.
        titles = pl.Series([title and plain_title(title) for title in self.games["title"]], dtype=pl.String)
        found = pl.concat([_words_of(titles, 1.0), _words_of(self.games["description"], DESCRIPTION_WEIGHT)])
        found = found.group_by("row", "word").agg(pl.col("weight").max()).with_columns(games=pl.len().over("word"))
        found = found.filter(pl.col("games") > 1)
        weight = found["weight"] * (1 + ((1 + self.size) / (1 + found["games"])).log())
        shape = self.size, found["word"].n_unique()
        return unit_rows(strongest(matrix(weight, found["row"], found["word"].rank("dense") - 1, shape), WORDS_KEPT))

    @cached_property
    def alike(self) -> csr_array:
        """The `text` list: each game's nearest in title and description."""
        telling = _without_common(self.words)
        nearest = strongest_product(telling, telling.T, TEXT_NEIGHBOURS + 1)
        return nearest - diagonal(nearest.diagonal())

    @cached_property
    def content(self) -> csr_array:
        return sparse.hstack([unit_rows(self.keywords), self.words], format="csr")


def _without_common(features: csr_array) -> csr_array:
    return features @ diagonal(features.count_nonzero(axis=0) <= COMMON_WORD)


def _words_of(texts: pl.Series, weight: float) -> pl.DataFrame:
    words = texts.str.slice(0, 2000).str.to_lowercase().str.extract_all(r"\w\w+")
    return pl.DataFrame({"word": words}).with_row_index("row").explode("word").drop_nulls().with_columns(weight=weight)
