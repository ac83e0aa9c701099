"""Content methods that hold each game against one profile of the person."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from graphrec.arrays import Ints
from graphrec.arrays.operations import matrix, shares, unit_rows
from graphrec.methods.algebra import match
from graphrec.methods.citations import cite_shared, terms
from graphrec.methods.contract import (
    Method,
    Parts,
    Reasons,
    lacking_keywords,
    lacking_ratings,
)
from graphrec.methods.text_terms import cleaned
from graphrec.methods.training_data import TrainingData, UserBatch


@dataclass
class Profiled(Method):
    """A score is profile · features."""

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        self.features, self.names = data.catalogue.has, data.catalogue.keyword_names

    @abstractmethod
    def profiles(self, people: UserBatch) -> csr_array: ...

    def parts(self, people: UserBatch) -> Parts:
        return {"content": match(self.profiles(people), self.features)}

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        return cite_shared(
            terms(self.profiles(people), self.features, games), self.names
        )


@dataclass
class Genre(Profiled):
    """The profile is ratings times the keyword matrix, scaled to add up to 1."""

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def profiles(self, people: UserBatch) -> csr_array:
        return shares(people.weights("raw") @ self.features)


@dataclass
class Tfidf(Profiled):
    """The cosine with the sum of the person's games, each counted once or by its rating."""

    profile: Literal["unweighted", "weighted"] = "unweighted"
    over: Literal["both", "keywords", "text"] = "both"

    def lacks(self, data: TrainingData) -> str | None:
        no_text = None if any(_texts(data)) else "titles or descriptions"
        no_keywords = lacking_keywords(data)
        missing = {
            "keywords": no_keywords,
            "text": no_text,
            "both": no_keywords and no_text and f"keywords, {no_text}",
        }
        return missing[self.over] or (
            lacking_ratings(data) if self.profile == "weighted" else None
        )

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        sources = [(self.features, self.names)] if self.over != "text" else []
        sources += [_term_counts(data)] if self.over != "keywords" else []
        counts = sparse.hstack([counts for counts, _ in sources], format="csr")
        self.names = [name for _, names in sources for name in names]
        self.features = csr_array(
            TfidfTransformer().fit_transform(counts) if self.names else counts,
            dtype=np.float32,
        )

    def profiles(self, people: UserBatch) -> csr_array:
        return unit_rows(
            (people.weights("raw") if self.profile == "weighted" else people.owned)
            @ self.features
        )


def _texts(data: TrainingData) -> list[str]:
    text = pl.concat_str("title", "description", separator="\n", ignore_nulls=True)
    return data.catalogue.games.select(text).to_series().to_list()


def _term_counts(data: TrainingData) -> tuple[csr_array, list[str]]:
    """Terms are named in quotation marks, which tells them from keywords."""
    found, spelled = cleaned(_texts(data))
    column = {term: place for place, term in enumerate(sorted(spelled))}
    rows = np.repeat(np.arange(len(found)), [len(text) for text in found])
    counts = matrix(
        1,
        rows,
        [column[term] for text in found for term in text],
        (len(found), len(column)),
    )
    return counts, [f'"{spelled[term]}"' for term in column]
