"""The recipe of training.

1. Hide the last reviews of some users (validation.py).
2. Fit vectors, neighbours and prior signals to the other reviews.
3. Learn the weights with which that fit best finds the hidden reviews (weights.py).
4. Fit again to all reviews, and finish that model with those weights (final_model.py).
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.parallel import one_thread_of_blas
from graphrec.core.dataset import Dataset
from graphrec.core.histories import Histories
from graphrec.core.model import (
    LIKELY,
    LIKELY_SLOPE,
    PRIOR_COLUMNS,
    QUALITY_SIGNAL,
    Model,
    Pair,
    Weight,
)
from graphrec.core.score_parts import (
    NEXT,
    PARTS,
    POPULAR,
    TEXT,
    TOGETHER,
    WEIGHTED_PARTS,
)
from graphrec.learn.co_play import favouring_rare, next_neighbours, together_neighbours
from graphrec.learn.final_model import NO_WEIGHT, finished
from graphrec.learn.item2vec import FIRST_PASS, LAST_PASS, Item2Vec, Vectors
from graphrec.learn.pairs import Pairs
from graphrec.learn.priors import NEEDING_ORDER, centrality, prior_signals
from graphrec.learn.quality import quality
from graphrec.learn.validation import LIKELIEST, TOP, ValidationSplit
from graphrec.learn.weights import USUAL, examples_of, learn_weights
from graphrec.progress import SILENT, Progress
from graphrec.rank.ranker import Ranker
from graphrec.rank.top_k import NONE, Lists
from graphrec.results import HeldOut

# Each held-out game is to be told from so many of its user's likeliest games, and from
# so many that are closest to their taste.
LIKELIEST_CANDIDATES = 300
CLOSEST_CANDIDATES = 40
# A little less of the prior than fits best finds as many games, and spreads the lists
# over more of the catalogue.
PRIOR_SHARE = 0.9
# If the first fit saw less than this share of the reviews, a further pass of item2vec
# cannot make up for the rest, and it starts afresh.
LEAST_SHARE_SEEN = 0.96
# How far each piece of the first fit moves the progress bar.
PAIRS_PERCENT, SVD_PERCENT, WORD2VEC_PERCENT = 15, 25, 55


def train(dataset: Dataset, progress: Progress = SILENT) -> Model:
    """Learn a model from at least one review, with each user's reviews oldest first."""
    return Training(ValidationSplit(dataset), progress).model()


def ablations(
    dataset: Dataset, progress: Progress = SILENT
) -> Iterator[tuple[str | None, Model]]:
    """The whole model, then for each part one whose weights were learned without it."""
    training = Training(ValidationSplit(dataset), progress)
    return ((part, training.model(without=part)) for part in (None, *PARTS))


@dataclass(frozen=True)
class Fit:
    """A model that still lacks its weights and prior, and the signals for the prior."""

    model: Model
    prior_signals: dict[str, Floats]

    def with_vectors(self, vectors: Vectors, histories: Histories) -> "Fit":
        model = replace(self.model, source=vectors.source, target=vectors.target)
        central = centrality(histories.positive, model, self.prior_signals["late"])
        return Fit(model, self.prior_signals | {"central": central})

    def weighted(self, weights: dict[str, Pair]) -> Model:
        """The model for popularity 1."""
        signals = np.column_stack(list(self.prior_signals.values()))
        of_signals = [weights[name] for name in self.prior_signals]
        likely = signals @ np.array(of_signals, np.float32)
        # With the average reviewed game at 0, a positive part means "above average".
        average = likely[~self.model.borrowed].mean(axis=0)
        prior = self.model.prior.copy()
        prior[:, [LIKELY, LIKELY_SLOPE]] = likely - average
        of_parts = {
            part.name: Weight(likely=weights[part.name], taste=weights[part.name])
            for part in WEIGHTED_PARTS
        }
        return replace(self.model, prior=prior, weights=of_parts)


class Training:
    """The costly fits, from which models with different weights are cheap to make.

    Much of each step runs on one core, so a second thread works ahead on another step.
    """

    def __init__(self, split: ValidationSplit, progress: Progress) -> None:
        self._split, self._progress = split, progress
        with (
            progress.step("Learning vectors and neighbours", 100) as advance,
            one_thread_of_blas(),
            ThreadPoolExecutor(1) as ahead,
        ):
            training_reviews, all_reviews = split.training_reviews, split.all_reviews
            pairs = Pairs(training_reviews.positive, split.memory)
            advance(PAIRS_PERCENT)
            all_pairs = ahead.submit(Pairs, all_reviews.positive, split.memory)
            first = ahead.submit(_fit_without_vectors, split, training_reviews, pairs)
            final = ahead.submit(
                lambda: _fit_without_vectors(split, all_reviews, all_pairs.result())
            )
            self._item2vec = Item2Vec(training_reviews.positive, pairs, split.content)
            advance(SVD_PERCENT)
            self._item2vec.train(
                training_reviews.positive,
                FIRST_PASS,
                lambda share: advance(round(share * WORD2VEC_PERCENT)),
            )
            vectors = self._item2vec.vectors(pairs)
            self._first_fit = first.result().with_vectors(vectors, training_reviews)
            self._all_pairs = all_pairs.result()
            self._final_without_vectors = final.result()
        self._final: Fit | None = None

    def model(self, without: str | None = None) -> Model:
        """The finished model. `without` is a part of the score to leave out."""
        split = self._split
        dropped = self._dropped_signals(without)
        usual = USUAL | dict.fromkeys(dropped, (0.0, 0.0))
        with (
            self._progress.step("Weighing the parts", 3) as advance,
            one_thread_of_blas(),
            ThreadPoolExecutor(1) as ahead,
        ):
            candidates = self._candidates(usual)
            advance(1)
            final_fit = ahead.submit(self._final_fit)
            weights = self._learned_weights(candidates, usual, dropped)
            held_out = self._held_out_recall(self._first_fit.weighted(weights))
            model = final_fit.result().weighted(weights)
            advance(1)
            model = finished(
                model, split.all_reviews, split.catalogue, split.content, without
            )
        return replace(model, held_out=held_out)

    def _final_fit(self) -> Fit:
        """The fit to all reviews, which is made only once."""
        if self._final:
            return self._final
        split, item2vec = self._split, self._item2vec
        reviews, seen = split.all_reviews.positive, split.training_reviews.positive
        if len(seen.user) < LEAST_SHARE_SEEN * len(reviews.user):
            item2vec = Item2Vec(reviews, self._all_pairs, split.content)
            item2vec.train(reviews, FIRST_PASS)
        else:
            had_hidden = reviews.length > seen.length
            item2vec.train(reviews.only(had_hidden[reviews.user]), LAST_PASS)
        vectors = item2vec.vectors(self._all_pairs)
        self._final = self._final_without_vectors.with_vectors(vectors, reviews)
        return self._final

    def _dropped_signals(self, without: str | None) -> set[str]:
        dropped = set() if self._split.memory.ordered else set(NEEDING_ORDER)
        if without == POPULAR:
            dropped.update(self._first_fit.prior_signals)
        elif without:
            dropped.add(without)
        return dropped

    def _candidates(self, usual: dict[str, Pair]) -> Lists:
        """The best games of the `weight_users` by the usual weights, and some more.

        In a large store the best are all bestsellers, and weights that were fitted to
        those alone can put obscure games first. So the best without a prior are added.
        """
        split = self._split
        # An answer may be any edition of a game.
        rules = split.rules_for(replace(LIKELIEST, editions=True))

        def best(weights: dict[str, Pair], top: int) -> Lists:
            model = self._first_fit.weighted(weights)
            ranker = Ranker(model, split.catalogue, split.queries, rules, popularity=1)
            return ranker.all_lists(split.weight_users, top)

        no_prior = dict.fromkeys(self._first_fit.prior_signals, (0.0, 0.0))
        likeliest = best(usual, LIKELIEST_CANDIDATES)
        closest = best(usual | no_prior, CLOSEST_CANDIDATES)
        is_repeat = (closest.games[..., None] == likeliest.games[:, None]).any(axis=2)
        closest.games[is_repeat] = NONE
        return Lists._make(map(np.hstack, zip(likeliest, closest, strict=True)))

    def _learned_weights(
        self, candidates: Lists, usual: dict[str, Pair], dropped: set[str]
    ) -> dict[str, Pair]:
        signals = {
            name: np.zeros_like(signal) if name in dropped else signal
            for name, signal in self._first_fit.prior_signals.items()
        }
        examples = examples_of(candidates, self._split, usual, signals)
        weights = dict(learn_weights(examples, usual))
        for name in signals:
            level, slope = weights[name]
            weights[name] = PRIOR_SHARE * level, PRIOR_SHARE * slope
        return weights

    def _held_out_recall(self, model: Model) -> HeldOut | None:
        """The recall of the model and of popularity alone, on the `test_users`."""
        split, users = self._split, self._split.test_users
        if not len(users):
            return None

        def recall(model: Model) -> float:
            ranker = Ranker(
                model,
                split.catalogue,
                split.queries,
                split.rules,
                popularity=1,
            )
            return split.hits(ranker.all_lists(users, TOP).games, users) / len(users)

        baseline = _by_popularity_alone(model, split.training_reviews)
        return HeldOut(len(users), recall(model), recall(baseline))


def _fit_without_vectors(
    split: ValidationSplit, histories: Histories, pairs: Pairs
) -> Fit:
    catalogue, positive = split.catalogue, histories.positive
    neighbours = {
        NEXT.name: next_neighbours(positive, pairs, catalogue.works),
        TOGETHER.name: together_neighbours(positive),
        TEXT.name: favouring_rare(split.content.nearest_in_words, positive),
    }
    prior = np.zeros((catalogue.size, PRIOR_COLUMNS), np.float32)
    prior[:, QUALITY_SIGNAL] = quality(histories, catalogue)
    no_vectors = np.zeros((catalogue.size, 0), np.float32)
    model = Model(
        games=catalogue.ids.to_list(),
        source=no_vectors,
        target=no_vectors,
        prior=prior,
        platform_axes=no_vectors,
        neighbours=neighbours,
        counts={},
        borrowed=positive.count == 0,
        add_on=np.zeros(catalogue.size, bool),
        weights={},
        unseen_prior=[],
        memory=split.memory,
        reviews=len(histories.user),
        graded=False,
    )
    return Fit(model, prior_signals(positive, catalogue, pairs, neighbours[NEXT.name]))


def _by_popularity_alone(model: Model, histories: Histories) -> Model:
    """A model whose score is a game's number of reviews."""
    prior = np.zeros_like(model.prior)
    prior[:, LIKELY] = histories.positive.count
    empty = {name: csr_array(table.shape) for name, table in model.neighbours.items()}
    weights = dict.fromkeys(model.weights, NO_WEIGHT)
    return replace(model, prior=prior, neighbours=empty, weights=weights)
