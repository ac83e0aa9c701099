"""The recipe: fit without some last reviews, learn the weights on those, then fit again on everything."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from graphrec.dataset import Dataset
from graphrec.learn.borrowing import borrow
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import DECAY, Histories
from graphrec.learn.lists import next_list, together_list
from graphrec.learn.priors import prior_signals
from graphrec.learn.scoring import batches, best
from graphrec.learn.vectors import item2vec, targets
from graphrec.learn.weights import USUAL, learn_weights
from graphrec.model import LIST_UNIT, Floats, Ints, Model, Pair
from graphrec.progress import SILENT, Progress
from graphrec.results import PARTS, HeldOut

HELD_OUT_USERS = 10_000
TESTED_ONE_IN = 5
# Where there are dates, a held-out review counts half as much for every so many newer ones.
IMPORTANCE_HALF_LIFE = 3750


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
        self._catalogue = catalogue = Catalogue(dataset.games)
        full = Histories.of(dataset.reviews, dataset.reviews["user"].unique(maintain_order=True), catalogue.ids)
        held, self._importance = _hold_out(full)
        tested = np.arange(len(held)) % TESTED_ONE_IN == TESTED_ONE_IN - 1
        self._learners, self._testers, self._answers = held[~tested], held[tested], full.game[full.last]
        self._shown = full.only(~np.isin(np.arange(len(full.user)), full.last[held]))
        with progress.step("Learning game vectors"):
            trial_vectors = item2vec(self._shown)
            # In a small store, the held-out reviews are too large a share for the vectors to go without.
            vectors = item2vec(full) if len(held) > len(full.user) / 20 else trial_vectors
        with progress.step("Finding neighbours"):
            self._trial, self._final = _fit(catalogue, self._shown, trial_vectors), _fit(catalogue, full, vectors)

    def model(self, without: str | None = None) -> Model:
        dropped = self._trial[1].keys() if without == "popular" else {without}
        usual = {name: (0.0, 0.0) if name in dropped else weight for name, weight in USUAL.items()}
        with self._progress.step("Weighing the parts"):
            learners = batches(_weigh(*self._trial, usual), self._catalogue, self._shown, self._learners)
            weights = learn_weights(learners, self._trial[1], self._answers, self._importance, usual, dropped)
            held_out = _test(_weigh(*self._trial, weights), self._catalogue, self._shown, self._testers, self._answers)
            model = borrow(_weigh(*self._final, weights), self._catalogue)
        lists = {name: _rounded(entries) for name, entries in model.lists.items()}
        followed = (model.followed.multiply(lists["next"]) > 0).tocsr()
        return replace(model, lists=lists, followed=followed, held_out=held_out)


def _hold_out(histories: Histories) -> tuple[Ints, Floats]:
    """The users whose last review is held out, the most recently active first, and how much each user counts."""
    ended = histories.at[histories.last]
    chance = np.random.default_rng(0).random(histories.users)
    order = np.lexsort((chance, -np.nan_to_num(ended, nan=-np.inf)))
    held = order[histories.length[order] > 1][:HELD_OUT_USERS]
    importance = np.ones(histories.users, np.float32)
    if not np.isnan(ended).all():
        importance[held] = 0.5 ** (np.arange(len(held)) / IMPORTANCE_HALF_LIFE)
    return held, importance


def _fit(catalogue: Catalogue, histories: Histories, vectors: tuple[Floats, Floats]) -> tuple[Model, dict[str, Floats]]:
    """A model that still lacks its weights and prior, and the signals that the prior will blend."""
    followed = histories.pairs(DECAY)
    follows = followed + 0.5 * followed.T
    model = Model(
        games=catalogue.ids.to_list(),
        source=vectors[0],
        target=targets(*vectors, follows),
        prior=np.zeros((catalogue.size, 2), np.float32),
        lists={"next": next_list(histories, follows), "together": together_list(histories), "text": catalogue.alike},
        followed=followed,
        borrowed=histories.count == 0,
        weights={},
        unseen_prior=(0.0, 0.0),
        reviews=len(histories.user),
    )
    return model, prior_signals(histories)


def _weigh(model: Model, priors: dict[str, Floats], weights: dict[str, Pair]) -> Model:
    prior = np.column_stack(list(priors.values())) @ np.array([weights[name] for name in priors], np.float32)
    # Zero is the average reviewed game, so that a positive `popular` part means what it says.
    prior -= prior[~model.borrowed].mean(axis=0)
    count = np.where(model.borrowed, np.inf, priors["count"])
    a, b = prior[count == count.min()].mean(axis=0).tolist()
    parts = {name: weight for name, weight in weights.items() if name in PARTS}
    return replace(model, prior=prior, weights=parts, unseen_prior=(a, b))


def _test(model: Model, catalogue: Catalogue, histories: Histories, users: Ints, answers: Ints) -> HeldOut | None:
    if not len(users):
        return None
    hits = np.zeros(2)
    for scores in batches(model, catalogue, histories, users):
        popularity = np.repeat(histories.count[:, None], len(scores.users), axis=1)
        for method, totals in enumerate((scores.totals(), popularity)):
            totals[scores.owned.T.nonzero()] = -np.inf
            hits[method] += (best(totals, 10) == answers[scores.users, None]).sum()
    return HeldOut(len(users), *(hits / len(users)).tolist())


def _rounded(entries: csr_array) -> csr_array:
    rounded = (entries / LIST_UNIT).rint() * LIST_UNIT
    rounded.eliminate_zeros()
    rounded.sort_indices()
    return rounded
