"""item2vec in its plain form, and with keywords after Crawford, 2019."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import matrix, unit
from graphrec.methods.algebra import leading
from graphrec.methods.citations import cite, cite_shared, likeness, terms
from graphrec.methods.contract import Method, Parts, Reasons, between, lacking_keywords
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.rank.rules import best


@dataclass
class Item2Vec(Method):
    """The cosine between a game and the mean vector of the person's games."""

    dimensions: int = between(1, 512, 40)
    reviewers: int = between(1, 1_000_000, 5)
    window: int = between(1, 100, 5)
    epochs: int = between(1, 1000, 10)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        key = "item2vec", self.dimensions, self.reviewers, self.window, self.epochs
        if key not in data.shared:
            data.shared[key] = self._learn()
        self.vectors: Floats = data.shared[key]

    def _learn(self) -> Floats:
        from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

        histories = self.data.histories
        vectors = np.zeros((histories.games, self.dimensions), np.float32)
        if histories.count.max() >= self.reviewers:
            # gensim drops every token past the 10,000th of a sentence, without a word.
            ends = np.flatnonzero(histories.back % MAX_WORDS_IN_BATCH == 0) + 1
            sentences = [
                games.tolist() for games in np.split(histories.game, ends[:-1])
            ]
            sizes = {
                "vector_size": self.dimensions,
                "min_count": self.reviewers,
                "window": self.window,
            }
            # A second worker would make the result depend on timing.
            learned = Word2Vec(
                sentences,
                sg=1,
                epochs=self.epochs,
                seed=self.data.seed,
                workers=1,
                **sizes,
            ).wv
            vectors[learned.index_to_key] = learned.vectors
        return unit(vectors)

    def parts(self, people: UserBatch) -> Parts:
        return {"vector": unit(people.owned @ self.vectors) @ self.vectors.T}

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        return cite(
            "close in taste to {}",
            likeness(people.owned, self.vectors, games),
            self.data.catalogue.titles,
        )


@dataclass
class Thesis(Item2Vec):
    """item2vec's nearest games each gain the share that they have of the person's commonest keywords."""

    neighbours: int = between(1, 100_000, 100)
    keywords: int = between(1, 100, 5)

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def parts(self, people: UserBatch) -> Parts:
        cosine = super().parts(people)["vector"]
        nearest = best(cosine, people.owned, self.neighbours)
        shared = terms(
            self._commonest(people), self.data.catalogue.has, nearest.clip(0)
        ).sum(axis=1)
        near = (nearest >= 0) & (np.take_along_axis(cosine, nearest, 1) > 0)
        overlap = np.zeros_like(cosine)
        overlap[near.nonzero()[0], nearest[near]] = shared[near.ravel()]
        return {"vector": cosine, "keywords": overlap}

    def _commonest(self, people: UserBatch) -> csr_array:
        has = self.data.catalogue.has
        columns = leading(people.owned @ has, self.keywords)
        person, place = np.nonzero(columns >= 0)
        return matrix(
            1 / self.keywords,
            person,
            columns[person, place],
            (len(people), has.shape[1]),
        )

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        gained = (
            np.take_along_axis(self.parts(people)["keywords"], games, 1).ravel() > 0
        )
        shared = cite_shared(
            terms(self._commonest(people), self.data.catalogue.has, games),
            self.data.catalogue.keyword_names,
        )
        clauses = zip(super().reasons(people, games), shared, gained, strict=True)
        return [
            "; ".join(filter(None, [close, counts and keywords])) or None
            for close, keywords, counts in clauses
        ]
