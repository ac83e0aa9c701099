"""What games have in common apart from their reviews: words, makers and keywords."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from graphrec.arrays.operations import (
    diagonal,
    inverse,
    matrix,
    scaled,
    unit_rows,
    without_diagonal,
)
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.catalogue import Catalogue
from graphrec.core.histories import Histories
from graphrec.core.titles.plain_titles import plain_title
from graphrec.core.titles.product import Kind

TEXT_NEIGHBOURS = 50
# So many of a game's words are kept, from so many characters of each text.
WORDS_KEPT = 32
CHARACTERS_READ = 2000
# A word counts by where it stands, and not by how often.
TITLE_WEIGHT = 1.0
DESCRIPTION_WEIGHT = 0.3
MAKER_WEIGHT = 0.7
# A word of more games than this finds no neighbours. It says little, and the search
# through a word costs the square of its games.
COMMON_WORD = 5000
# `Catalogue.keywords` has only those that describe a taste. Content adds all keywords
# at this weight, as a game's platform decides who can play it.
ALL_KEYWORDS_WEIGHT = 1.0
# A word names a franchise if it is in so many series, so many users have it in two of
# them, and that is so many times what chance gives.
FRANCHISE_SERIES = 3
FRANCHISE_USERS = 4
FRANCHISE_LIFT = 4


class Content:
    """Sparse features with a row for each game.

    `words` is the tf-idf of titles, descriptions and makers, and `features` is the
    keywords followed by that. Without `histories`, no word names a franchise.
    """

    def __init__(
        self, catalogue: Catalogue, histories: Histories | None = None
    ) -> None:
        words = [
            _title_words(catalogue, histories),
            _words_of(catalogue.games["description"], DESCRIPTION_WEIGHT),
            _makers(catalogue),
        ]
        self.words = _tf_idf(pl.concat(words), catalogue.size)
        by_rarity = unit_rows(scaled(catalogue.has, columns=np.sqrt(catalogue.rarity)))
        keywords = unit_rows(catalogue.keywords + ALL_KEYWORDS_WEIGHT * by_rarity)
        self.features = sparse.hstack([keywords, self.words], format="csr")

    @cached_property
    def nearest_in_words(self) -> csr_array:
        """Each game's nearest in title, description and makers, by cosine."""
        is_rare = self.words.count_nonzero(axis=0) <= COMMON_WORD
        rare = self.words @ diagonal(is_rare)
        # One more, as a game is its own nearest.
        return without_diagonal(strongest_product(rare, rare.T, TEXT_NEIGHBOURS + 1))


def _tf_idf(words: pl.DataFrame, games: int) -> csr_array:
    """Rows of length 1, from a table of each game's `row`, `word` and `weight`."""
    words = words.group_by("row", "word").agg(pl.col("weight").max())
    # A word of one game alone makes it like no other.
    words = words.filter(pl.len().over("word") > 1)
    shape = games, words["word"].n_unique()
    weights = matrix(words["weight"], words["row"], _numbers(words["word"]), shape)
    if words.is_empty():
        return weights
    tf_idf = csr_array(TfidfTransformer(norm=None).fit_transform(weights))
    return unit_rows(strongest(tf_idf, WORDS_KEPT))


def _title_words(catalogue: Catalogue, histories: Histories | None) -> pl.DataFrame:
    """The words of titles. Most count only within a series, as "series/word".

    A game's title is a name: Stardew Valley is nothing like Derail Valley. Words that
    name a franchise count everywhere, as do those that describe a headset or a figure.
    """
    plain = [title and plain_title(title) for title in catalogue.games["title"]]
    titles = pl.Series(plain, dtype=pl.String)
    is_name = pl.col("kind").is_in([Kind.game.value, Kind.add_on.value])
    scope = pl.when(is_name).then(pl.coalesce("series", "work", "id"))
    series = catalogue.listings.select(scope).to_series()
    first_two_words = titles.str.extract(r"^(\S+(?: \S+)?)")
    words = _words_of(titles, TITLE_WEIGHT)
    words = words.with_columns(
        series=series.gather(words["row"]), opening=first_two_words.gather(words["row"])
    )
    franchises = _franchises(words.drop_nulls(), histories) if histories else []
    word = pl.col("word")
    within_series = pl.when(~word.is_in(franchises)).then(pl.col("series") + "/" + word)
    return words.select("row", word=pl.coalesce(within_series, word), weight="weight")


def _franchises(words: pl.DataFrame, histories: Histories) -> list[str]:
    """The words, such as Mario, whose games in different series the same users have."""
    # Titles that open alike are likely one series that the title rules missed.
    words = words.with_columns(series=pl.col("opening").min().over("series"))
    words = words.filter(pl.col("series").n_unique().over("word") >= FRANCHISE_SERIES)
    if words.is_empty():
        return []
    names = words["word"].unique().sort()
    # A use is one word in one series.
    use, uses = _numbers(words["series"] + words["word"]), len(words)
    uses_of_game = matrix(1, words["row"], use, (histories.games, uses))
    word_of_use = matrix(1, use, _numbers(words["word"]), (uses, len(names))).sign()

    # The chance that one of a user's games has the word, and that two have. Each user
    # counts alike, or a few collectors would tie all obscure games together.
    for_one, for_two, owners_of_two = np.zeros((3, len(names)))
    for piece in histories.pieces():
        # Users by words: in how many series the user has it, and the pairs of those.
        series_owned = (piece.owned @ uses_of_game).sign() @ word_of_use
        pairs_owned = series_owned.power(2) - series_owned
        for_one += inverse(piece.length) @ series_owned
        for_two += inverse(piece.length * (piece.length - 1)) @ pairs_owned
        owners_of_two += (pairs_owned > 0).sum(axis=0)
    for_one /= np.count_nonzero(histories.length)
    for_two /= max(int((histories.length > 1).sum()), 1)
    is_common = owners_of_two >= FRANCHISE_USERS
    return names.filter(is_common & (for_two >= FRANCHISE_LIFT * for_one**2)).to_list()


def _makers(catalogue: Catalogue) -> pl.DataFrame:
    """Each maker as one word, which no word of a text can equal."""
    makers = _one_to_a_row(catalogue.games["maker"], MAKER_WEIGHT)
    return makers.with_columns(word="by " + pl.col("word").str.to_lowercase())


def _words_of(texts: pl.Series, weight: float) -> pl.DataFrame:
    beginnings = texts.str.slice(0, CHARACTERS_READ).str.to_lowercase()
    return _one_to_a_row(beginnings.str.extract_all(r"\w\w+"), weight)


def _one_to_a_row(words: pl.Series, weight: float) -> pl.DataFrame:
    """A table of `row`, `word` and `weight`, from the words of each game."""
    table = pl.DataFrame({"word": words}).with_row_index("row")
    return table.explode("word").drop_nulls().with_columns(weight=weight)


def _numbers(values: pl.Series) -> pl.Series:
    """Each value's place among the distinct values in sorted order."""
    return values.rank("dense") - 1
