"""Content methods that compare each game with one profile of the user."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from graphrec.arrays import Ints
from graphrec.arrays.operations import matrix, shares, unit_rows
from graphrec.methods.algebra import dense_scores
from graphrec.methods.citations import cite_shared, contributions
from graphrec.methods.contract import (
    Method,
    Parts,
    Reasons,
    lacking_keywords,
    lacking_ratings,
)
from graphrec.methods.text_terms import terms_of
from graphrec.methods.training_data import TrainingData, UserBatch


@dataclass
class ProfileMethod(Method):
    """A score is (the user's profile) · (the game's features)."""

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        # A game-by-feature matrix, and the name of each column.
        self.features = data.catalogue.has
        self.names = data.catalogue.keyword_names

    @abstractmethod
    def profiles(self, users: UserBatch) -> csr_array:
        """A row for each user, with the columns of `features`."""

    def parts(self, users: UserBatch) -> Parts:
        return {"content": dense_scores(self.profiles(users), self.features)}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        gains = contributions(self.profiles(users), self.features, games)
        return cite_shared(gains, self.names)


@dataclass
class Genre(ProfileMethod):
    """The profile is ratings times the keyword matrix, scaled to add up to 1."""

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def profiles(self, users: UserBatch) -> csr_array:
        return shares(users.weights("raw") @ self.features)


@dataclass
class Tfidf(ProfileMethod):
    """The cosine with the sum of the user's games, each once or times its rating."""

    profile: Literal["unweighted", "weighted"] = "unweighted"
    over: Literal["both", "keywords", "text"] = "both"

    def lacks(self, data: TrainingData) -> str | None:
        no_text = None if any(_texts(data)) else "titles or descriptions"
        no_keywords = lacking_keywords(data)
        if self.over == "text" and no_text:
            return no_text
        if self.over == "keywords" and no_keywords:
            return no_keywords
        if no_keywords and no_text:
            return f"{no_keywords}, {no_text}"
        return lacking_ratings(data) if self.profile == "weighted" else None

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        sources = []
        if self.over != "text":
            sources.append(_Counts(self.features, self.names))
        if self.over != "keywords":
            sources.append(_term_counts(data))
        self.names = [name for source in sources for name in source.names]
        features = sparse.hstack([source.counts for source in sources], format="csr")
        # scikit-learn refuses a matrix with no columns.
        if self.names:
            features = TfidfTransformer().fit_transform(features)
        self.features = csr_array(features, dtype=np.float32)

    def profiles(self, users: UserBatch) -> csr_array:
        games = users.weights("raw") if self.profile == "weighted" else users.owned
        return unit_rows(games @ self.features)


class _Counts(NamedTuple):
    """How often each game has each feature, and the features' names."""

    counts: csr_array
    names: list[str]


def _texts(data: TrainingData) -> list[str]:
    text = pl.concat_str("title", "description", separator="\n", ignore_nulls=True)
    return data.catalogue.games.select(text).to_series().to_list()


def _term_counts(data: TrainingData) -> _Counts:
    texts, spelling = terms_of(_texts(data))
    vocabulary = sorted(spelling)
    column_of = {term: column for column, term in enumerate(vocabulary)}
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    columns = [column_of[term] for text in texts for term in text]
    counts = matrix(1, rows, columns, (len(texts), len(vocabulary)))
    # In a reason, the quotation marks tell a term from a keyword.
    return _Counts(counts, [f'"{spelling[term]}"' for term in vocabulary])
