"""The recipe: fit without some last reviews, learn the weights on those, then fit again on everything."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial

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
from graphrec.core.score_parts import NEXT, PARTS, TEXT, TOGETHER, WEIGHTED_PARTS
from graphrec.learn.co_play import favouring_rare, next_list, together_list
from graphrec.learn.final_model import finished
from graphrec.learn.item2vec import Item2Vec
from graphrec.learn.pairs import Pairs
from graphrec.learn.priors import centrality, prior_signals
from graphrec.learn.quality import quality
from graphrec.learn.validation import LIKELIEST, ValidationSplit
from graphrec.learn.weights import CANDIDATES, USUAL, examples_of, learn_weights
from graphrec.progress import SILENT, Progress
from graphrec.rank.ranker import Ranker
from graphrec.results import HeldOut

# Less of the prior than fits best finds as many games, and spreads the lists over more of the catalogue.
PRIOR_SHARE = 0.9
NEEDING_ORDER = {"late", "late_peers", "newer"}
# item2vec's learning rate at the start and end of its pass, and of a further one over the held-out users.
FIRST_PASS, LAST_PASS = (0.1, 0.01), (0.025, 0.005)

# A model that still lacks its weights and prior, and the signals that the prior will blend.
Fit = tuple[Model, dict[str, Floats]]


def train(dataset: Dataset, progress: Progress = SILENT) -> Model:
    """Learn a model from a dataset that has at least one review, with each user's reviews oldest first."""
    return Training(dataset, progress).model()


def ablations(
    dataset: Dataset, progress: Progress = SILENT
) -> Iterator[tuple[str | None, Model]]:
    """The whole model, and then for each part a model whose weights were learned without it."""
    training = Training(dataset, progress)
    return ((part, training.model(without=part)) for part in (None, *PARTS))


class Training:
    """The costly fits, from which models with different weights are cheap to make."""

    def __init__(self, dataset: Dataset, progress: Progress) -> None:
        self._progress = progress
        with (
            progress.step("Learning vectors and neighbours"),
            one_thread_of_blas(),
            ThreadPoolExecutor(1) as aside,
        ):
            self._split = split = ValidationSplit(dataset)
            shown, full = (
                aside.submit(Pairs, each.positive, split.memory)
                for each in (split.shown, split.full)
            )
            first = aside.submit(self._count, split.shown, shown.result())
            final = aside.submit(lambda: self._count(split.full, full.result()))
            item2vec = _trained(split, split.shown.positive, shown.result())
            self._first = _with_vectors(
                first.result(), split.shown, *item2vec.vectors(shown.result())
            )
        self._final = cache(
            partial(_refit, split, item2vec, full.result(), final.result())
        )

    def model(self, without: str | None = None) -> Model:
        split, priors = self._split, self._first[1]
        dropped: set[str | None] = {*priors} if without == "popular" else {without}
        dropped |= set() if split.memory.ordered else NEEDING_ORDER
        usual = {
            name: (0.0, 0.0) if name in dropped else weight
            for name, weight in USUAL.items()
        }
        with (
            self._progress.step("Weighing the parts"),
            one_thread_of_blas(),
            ThreadPoolExecutor(1) as aside,
        ):
            users, rules = (
                split.learners,
                split.rules_for(replace(LIKELIEST, editions=True)),
            )
            ranker = Ranker(
                _weigh(self._first, usual),
                split.catalogue,
                split.shown,
                rules,
                popularity=1,
            )
            ranked = ranker.all_lists(users, CANDIDATES)
            final = aside.submit(
                self._final
            )  # It takes the cores that the regression leaves idle.
            kept = {
                name: prior * (name not in dropped) for name, prior in priors.items()
            }
            about = (
                split.answers[users],
                split.importance[users],
                split.shown.log_length[users],
            )
            weights = {**learn_weights(examples_of(ranked, usual, kept, *about), usual)}
            weights |= {
                name: (PRIOR_SHARE * weights[name][0], PRIOR_SHARE * weights[name][1])
                for name in priors
            }
            held_out = self._test(_weigh(self._first, weights))
            model = finished(
                _weigh(final.result(), weights),
                split.full,
                split.catalogue,
                split.content,
                without,
            )
        return replace(model, held_out=held_out)

    def _count(self, histories: Histories, pairs: Pairs) -> Fit:
        """All of a fit that needs no vectors."""
        catalogue, positive = self._split.catalogue, histories.positive
        lists = {
            NEXT.name: next_list(positive, pairs),
            TOGETHER.name: together_list(positive),
            TEXT.name: favouring_rare(self._split.content.nearest_in_words, positive),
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
            neighbours=lists,
            counts={},
            borrowed=positive.count == 0,
            add_on=np.zeros(catalogue.size, bool),
            weights={},
            unseen_prior=[],
            memory=self._split.memory,
            reviews=len(histories.user),
            graded=False,
        )
        return model, prior_signals(positive, pairs, lists[NEXT.name])

    def _test(self, model: Model) -> HeldOut | None:
        split, users = self._split, self._split.testers
        if not len(users):
            return None
        unweighted = dict.fromkeys(model.weights, Weight((0, 0), (0, 0)))
        prior = np.zeros_like(model.prior)
        prior[:, LIKELY] = split.shown.positive.count
        lists = {
            name: csr_array(entries.shape) for name, entries in model.neighbours.items()
        }
        popular = replace(model, prior=prior, neighbours=lists, weights=unweighted)
        rankers = (
            Ranker(each, split.catalogue, split.shown, split.rules, 1)
            for each in (model, popular)
        )
        hits = (
            split.hits(ranker.all_lists(users, 10).games, users) for ranker in rankers
        )
        return HeldOut(len(users), *(found / len(users) for found in hits))


def _trained(split: ValidationSplit, histories: Histories, pairs: Pairs) -> Item2Vec:
    item2vec = Item2Vec(histories, pairs, split.content)
    item2vec.train(histories, FIRST_PASS)
    return item2vec


def _refit(
    split: ValidationSplit, item2vec: Item2Vec, pairs: Pairs, counted: Fit
) -> Fit:
    """The fit on all reviews."""
    full, shown = split.full.positive, split.shown.positive
    if len(shown.user) < 0.96 * len(
        full.user
    ):  # Too much was held out for one pass to make up.
        item2vec = _trained(split, full, pairs)
    else:
        item2vec.train(full.only((full.length > shown.length)[full.user]), LAST_PASS)
    return _with_vectors(counted, full, *item2vec.vectors(pairs))


def _with_vectors(
    fit: Fit, histories: Histories, source: Floats, target: Floats
) -> Fit:
    model = replace(fit[0], source=source, target=target)
    return model, fit[1] | {
        "central": centrality(histories.positive, model, fit[1]["late"])
    }


def _weigh(fit: Fit, weights: dict[str, Pair]) -> Model:
    """The model for the popular end of the dial."""
    model, priors = fit
    likely = np.column_stack(list(priors.values())) @ np.array(
        [weights[name] for name in priors], np.float32
    )
    prior = model.prior.copy()
    # Zero is the average reviewed game, so that a positive `popular` part means what it says.
    prior[:, [LIKELY, LIKELY_SLOPE]] = likely - likely[~model.borrowed].mean(axis=0)
    parts = {
        part.name: Weight(weights[part.name], weights[part.name])
        for part in WEIGHTED_PARTS
    }
    return replace(model, prior=prior, weights=parts)
