"""The recipe: fit without some last reviews, learn the weights on those, then fit again on everything."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.dataset import Dataset
from graphrec.learn.borrowing import borrow
from graphrec.learn.histories import Histories
from graphrec.learn.lists import favouring_rare, next_list, together_list
from graphrec.learn.matrices import one_thread_of_blas
from graphrec.learn.pairs import Pairs
from graphrec.learn.priors import centrality, prior_signals
from graphrec.learn.scoring import Ranker
from graphrec.learn.trial import Trial
from graphrec.learn.vectors import Item2Vec
from graphrec.learn.weights import CANDIDATES, USUAL, examples_of, learn_weights
from graphrec.model import IN_ORDER, LIST_UNIT, Model, Pair
from graphrec.progress import SILENT, Progress
from graphrec.results import PARTS, HeldOut
from graphrec.shape import Shape

# Less of the prior than fits best finds as many games, and spreads the lists over more of the catalogue.
PRIOR_SHARE = 0.85
NEEDING_ORDER = {"next", "late", "late_peers", "newer", "named"}
# item2vec's learning rate at the start and end of its pass, and of a further one over the held-out users.
FIRST_PASS, LAST_PASS = (0.1, 0.01), (0.025, 0.005)

# A model that still lacks its weights and prior, and the signals that the prior will blend.
Fit = tuple[Model, dict[str, Floats]]


def train(dataset: Dataset, progress: Progress = SILENT) -> Model:
    """Learn a model from a dataset that has at least one review, with each user's reviews oldest first."""
    return Training(dataset, progress).model()


def ablations(dataset: Dataset, progress: Progress = SILENT) -> Iterator[tuple[str | None, Model]]:
    """The whole model, and then for each part a model whose weights were learned without it."""
    training = Training(dataset, progress)
    return ((part, training.model(without=part)) for part in (None, *PARTS))


class Training:
    """The costly fits, from which models with different weights are cheap to make."""

    def __init__(self, dataset: Dataset, progress: Progress) -> None:
        self._progress = progress
        with progress.step("Learning vectors and neighbours"), one_thread_of_blas(), ThreadPoolExecutor(1) as aside:
            self._trial = trial = Trial(dataset)
            shown, full = (aside.submit(Pairs, histories, trial.memory) for histories in (trial.shown, trial.full))
            _ = trial.catalogue.content  # Both threads need it.
            first = aside.submit(self._count, trial.shown, shown.result())
            final = aside.submit(lambda: self._count(trial.full, full.result()))
            item2vec = _trained(trial, trial.shown, shown.result())
            self._first = _with_vectors(first.result(), trial.shown, *item2vec.vectors(shown.result()))
        self._final = cache(partial(_refit, trial, item2vec, full.result(), final.result()))

    def model(self, without: str | None = None) -> Model:
        trial, priors = self._trial, self._first[1]
        dropped: set[str | None] = {*priors} if without == "popular" else {without}
        dropped |= set() if trial.memory == IN_ORDER else NEEDING_ORDER
        usual = {name: (0.0, 0.0) if name in dropped else weight for name, weight in USUAL.items()}
        with self._progress.step("Weighing the parts"), one_thread_of_blas(), ThreadPoolExecutor(1) as aside:
            users, rules = trial.learners, trial.rules_for(Shape(editions=True))
            ranker = Ranker(_weigh(self._first, usual), trial.catalogue, trial.shown, rules)
            ranked = ranker.all_lists(users, CANDIDATES)
            final = aside.submit(self._final)  # It takes the cores that the regression leaves idle.
            kept = {name: prior * (name not in dropped) for name, prior in priors.items()}
            about = trial.answers[users], trial.importance[users], trial.shown.log_length[users]
            weights = {**learn_weights(examples_of(ranked, usual, kept, *about), usual)}
            weights |= {name: (PRIOR_SHARE * weights[name][0], PRIOR_SHARE * weights[name][1]) for name in priors}
            held_out = self._test(_weigh(self._first, weights))
            model = borrow(_weigh(final.result(), weights), trial.catalogue)
        lists = {name: _rounded(entries) for name, entries in model.lists.items()}
        followed = (model.followed.multiply(lists["next"]) > 0).tocsr()
        return replace(model, lists=lists, followed=followed, held_out=held_out)

    def _count(self, histories: Histories, pairs: Pairs) -> Fit:
        """All of a fit that needs no vectors."""
        catalogue = self._trial.catalogue
        following = next_list(histories, pairs)
        lists = {"together": together_list(histories), "text": favouring_rare(catalogue.alike, histories)}
        nothing = np.zeros((catalogue.size, 0), np.float32)
        model = Model(
            games=catalogue.ids.to_list(),
            source=nothing,
            target=nothing,
            prior=nothing,
            lists={"next": following, **lists},
            followed=pairs.followed().multiply(following) > 0,
            borrowed=histories.count == 0,
            weights={},
            unseen_prior=(0.0, 0.0),
            memory=self._trial.memory,
            reviews=len(histories.user),
        )
        return model, prior_signals(histories, pairs, following)

    def _test(self, model: Model) -> HeldOut | None:
        trial, users = self._trial, self._trial.testers
        if not len(users):
            return None
        unweighted = dict.fromkeys(model.weights, (0.0, 0.0))
        prior = trial.shown.count[:, None] * np.array([1, 0], np.float32)
        lists = {name: csr_array(entries.shape) for name, entries in model.lists.items()}
        popular = replace(model, prior=prior, lists=lists, weights=unweighted)
        rankers = (Ranker(each, trial.catalogue, trial.shown, trial.rules) for each in (model, popular))
        hits = (trial.hits(ranker.all_lists(users, 10).games, users) for ranker in rankers)
        return HeldOut(len(users), *(found / len(users) for found in hits))


def _trained(trial: Trial, histories: Histories, pairs: Pairs) -> Item2Vec:
    item2vec = Item2Vec(histories, pairs, trial.catalogue)
    item2vec.train(histories, FIRST_PASS)
    return item2vec


def _refit(trial: Trial, item2vec: Item2Vec, pairs: Pairs, counted: Fit) -> Fit:
    """The fit on all reviews."""
    full, shown = trial.full, trial.shown
    if len(shown.user) < 0.96 * len(full.user):  # Too much was held out for one pass to make up.
        item2vec = _trained(trial, full, pairs)
    else:
        item2vec.train(full.only((full.length > shown.length)[full.user]), LAST_PASS)
    return _with_vectors(counted, full, *item2vec.vectors(pairs))


def _with_vectors(fit: Fit, histories: Histories, source: Floats, target: Floats) -> Fit:
    model = replace(fit[0], source=source, target=target)
    return model, fit[1] | {"central": centrality(histories, model, fit[1]["late"])}


def _weigh(fit: Fit, weights: dict[str, Pair]) -> Model:
    model, priors = fit
    prior = np.column_stack(list(priors.values())) @ np.array([weights[name] for name in priors], np.float32)
    # Zero is the average reviewed game, so that a positive `popular` part means what it says.
    prior -= prior[~model.borrowed].mean(axis=0)
    count = np.where(model.borrowed, np.inf, priors["count"])
    a, b = prior[count == count.min()].mean(axis=0).tolist()
    parts = {name: weight for name, weight in weights.items() if name in PARTS}
    return replace(model, prior=prior, weights=parts, unseen_prior=(a, b))


def _rounded(entries: csr_array) -> csr_array:
    rounded = (entries / LIST_UNIT).rint() * LIST_UNIT
    rounded.eliminate_zeros()
    rounded.sort_indices()
    return rounded
