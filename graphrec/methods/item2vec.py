"""item2vec in its plain form, and with keywords after Crawford, 2019."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.gensim_repair import repair_dot_product
from graphrec.arrays.operations import matrix, unit
from graphrec.methods.algebra import top_columns
from graphrec.methods.citations import cite, cite_shared, contributions, history_cosines
from graphrec.methods.contract import Method, Parts, Reasons, between, lacking_keywords
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.rank.rules import best


@dataclass
class Item2Vec(Method):
    """The cosine between a game and the mean vector of the user's games."""

    dimensions: int = between(1, 512, 40, (16, 40, 100))
    # A game with fewer reviews than this gets no vector.
    reviewers: int = between(1, 1_000_000, 5, (1, 5, 20))
    window: int = between(1, 100, 5, (2, 5, 20))
    epochs: int = between(1, 1000, 10, (10, 30))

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
        if histories.count.max() < self.reviewers:
            return vectors
        # A sentence is one user's games. gensim drops every token past the 10,000th of
        # a sentence, without a word, so a longer history becomes several.
        ends = np.flatnonzero(histories.later_reviews % MAX_WORDS_IN_BATCH == 0) + 1
        sentences = [games.tolist() for games in np.split(histories.game, ends[:-1])]
        repair_dot_product()
        model = Word2Vec(
            sentences,
            sg=1,
            vector_size=self.dimensions,
            min_count=self.reviewers,
            window=self.window,
            epochs=self.epochs,
            seed=self.data.seed,
            # A second worker would make the result depend on timing.
            workers=1,
        )
        vectors[model.wv.index_to_key] = model.wv.vectors
        return unit(vectors)

    def parts(self, users: UserBatch) -> Parts:
        return {"vector": unit(users.owned @ self.vectors) @ self.vectors.T}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        gains = history_cosines(users.owned, self.vectors, games)
        return cite("close in taste to {}", gains, self.data.catalogue.titles)


@dataclass
class Thesis(Item2Vec):
    """item2vec, with its nearest games reranked by keywords.

    Each of the `neighbours` nearest games gains the share that it has of the user's
    commonest `keywords`.
    """

    neighbours: int = between(1, 100_000, 100, (20, 100, 500))
    keywords: int = between(1, 100, 5, (2, 5, 20))

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_keywords(data)

    def parts(self, users: UserBatch) -> Parts:
        cosine = super().parts(users)["vector"]
        nearest = best(cosine, users.owned, self.neighbours)
        shares = self._keyword_gains(users, nearest.clip(0)).sum(axis=1)
        is_near = (nearest >= 0) & (np.take_along_axis(cosine, nearest, 1) > 0)
        user, _ = is_near.nonzero()
        overlap = np.zeros_like(cosine)
        overlap[user, nearest[is_near]] = shares[is_near.ravel()]
        return {"vector": cosine, "keywords": overlap}

    def _keyword_gains(self, users: UserBatch, games: Ints) -> csr_array:
        """For each of `games`, what it gains from each of the user's top keywords."""
        has = self.data.catalogue.has
        commonest = top_columns(users.owned @ has, self.keywords)
        user, place = np.nonzero(commonest >= 0)
        shape = (len(users), has.shape[1])
        profiles = matrix(1 / self.keywords, user, commonest[user, place], shape)
        return contributions(profiles, has, games)

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        by_vector = super().reasons(users, games)
        names = self.data.catalogue.keyword_names
        by_keywords = cite_shared(self._keyword_gains(users, games), names)
        # A game beyond the nearest may share keywords too, but gains nothing by them.
        gains = np.take_along_axis(self.parts(users)["keywords"], games, 1).ravel()
        reasons = []
        for close, shared, gain in zip(by_vector, by_keywords, gains, strict=True):
            clauses = [close, shared] if gain > 0 else [close]
            reasons.append("; ".join(filter(None, clauses)) or None)
        return reasons
