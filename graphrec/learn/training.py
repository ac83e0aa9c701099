"""The recipe: fit without some last reviews, learn the weights on those, then fit again on everything."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from graphrec.dataset import Dataset, listings_of
from graphrec.learn.borrowing import borrow
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories
from graphrec.learn.lists import next_list, together_list
from graphrec.learn.matrices import T
from graphrec.learn.order import has_order, shuffled
from graphrec.learn.priors import prior_signals
from graphrec.learn.rules import Rules
from graphrec.learn.scoring import Scores, in_batches
from graphrec.learn.vectors import Item2Vec
from graphrec.learn.weights import USUAL, examples_of, learn_weights
from graphrec.model import IN_ANY_ORDER, IN_ORDER, LIST_UNIT, Floats, Ints, Model, Pair
from graphrec.progress import SILENT, Progress
from graphrec.results import PARTS, HeldOut
from graphrec.shape import Shape

HELD_OUT_USERS = 10_000
TESTED_ONE_IN = 5
# Where there are dates, a held-out review counts half as much for every so many newer ones.
IMPORTANCE_HALF_LIFE = 3750
# Less of the prior than fits best finds as many games, and spreads the lists over more of the catalogue.
PRIOR_SHARE = 0.8
NEEDING_ORDER = {"next", "late", "late_peers", "newer"}
# item2vec's learning rate at the start and end of each pass.
FIRST_PASS, LAST_PASS = (0.05, 0.01), (0.025, 0.001)

# A model that still lacks its weights and prior, and the signals that the prior will blend.
Fit = tuple[Model, dict[str, Floats]]


def train(dataset: Dataset, progress: Progress = SILENT) -> Model:
    """Learn a model from a dataset that has at least one review, with each user's reviews oldest first."""
    return Training(dataset, progress).model()


def ablations(dataset: Dataset, progress: Progress = SILENT) -> Iterator[tuple[str | None, Model]]:
    """The whole model, and then for each part a model whose weights were learned without it."""
    training = Training(dataset, progress)
    return ((part, training.model(without=part)) for part in (None, *PARTS))


class Trial:
    """The reviews, less the last one of some users. Most of those users teach the weights, and the rest test them."""

    def __init__(self, dataset: Dataset) -> None:
        self.catalogue = Catalogue(dataset.games)
        users = dataset.reviews["user"].unique(maintain_order=True)
        full = Histories.of(dataset.reviews, users, self.catalogue.ids)
        self.memory = IN_ORDER if has_order(full, dataset) else IN_ANY_ORDER
        self.full = full = full if self.memory == IN_ORDER else shuffled(full)
        held, self.importance = _hold_out(full)
        tested = np.arange(len(held)) % TESTED_ONE_IN == TESTED_ONE_IN - 1
        self.learners, self.testers, self.answers = held[~tested], held[tested], full.game[full.last]
        self.shown = full.only(~np.isin(np.arange(len(full.user)), full.last[held]))
        self.rules = Rules(self.catalogue, self.shown, users, listings_of(dataset.games), Shape())

    def follows(self, histories: Histories) -> tuple[csr_array, csr_array]:
        """What was reviewed after what, and the same with some credit for the reverse order."""
        pairs = histories.pairs(self.memory.decay)
        if self.memory == IN_ORDER:
            return pairs, pairs + 0.5 * pairs.T
        return csr_array(pairs.shape, dtype=np.float32), pairs + pairs.T

    def in_batches(self, work: Callable[[Scores], T], model: Model, users: Ints) -> list[T]:
        return list(in_batches(work, model, self.catalogue, self.shown, users))

    def hits(self, totals: Floats, users: Ints) -> int:
        """How many of the users have their held-out game in their top ten."""
        return int((self.rules.choose(totals, users, 10)[0] == self.answers[users, None]).sum())


class Training:
    """The costly fits, from which models with different weights are cheap to make."""

    def __init__(self, dataset: Dataset, progress: Progress) -> None:
        self._progress = progress
        with progress.step("Learning game vectors"):
            self._trial = trial = Trial(dataset)
            item2vec = self._item2vec(trial.shown)
        with progress.step("Finding neighbours"):
            self._first = self._fit(trial.shown, item2vec)
            if len(trial.shown.user) < 0.96 * len(trial.full.user):  # Too much was held out for one pass to make up.
                item2vec = self._item2vec(trial.full)
            item2vec.train(trial.full, LAST_PASS)
            self._final = self._fit(trial.full, item2vec)

    def model(self, without: str | None = None) -> Model:
        trial, priors = self._trial, self._first[1]
        dropped: set[str | None] = {*priors} if without == "popular" else {without}
        dropped |= set() if trial.memory == IN_ORDER else NEEDING_ORDER
        usual = {name: (0.0, 0.0) if name in dropped else weight for name, weight in USUAL.items()}
        with self._progress.step("Weighing the parts"):
            teach = partial(examples_of, rules=trial.rules, priors=priors, answers=trial.answers)
            examples = trial.in_batches(teach, _weigh(self._first, usual), trial.learners)
            weights = {**learn_weights(examples, trial.importance, usual, dropped)}
            weights |= {name: (PRIOR_SHARE * weights[name][0], PRIOR_SHARE * weights[name][1]) for name in priors}
            held_out = self._test(_weigh(self._first, weights))
            model = borrow(_weigh(self._final, weights), trial.catalogue)
        lists = {name: _rounded(entries) for name, entries in model.lists.items()}
        followed = (model.followed.multiply(lists["next"]) > 0).tocsr()
        return replace(model, lists=lists, followed=followed, held_out=held_out)

    def _item2vec(self, histories: Histories) -> Item2Vec:
        item2vec = Item2Vec(histories, self._trial.catalogue)
        item2vec.train(histories, FIRST_PASS)
        return item2vec

    def _fit(self, histories: Histories, item2vec: Item2Vec) -> Fit:
        catalogue = self._trial.catalogue
        followed, follows = self._trial.follows(histories)
        source, target = item2vec.vectors(follows)
        following = next_list(histories, follows) if followed.nnz else followed
        model = Model(
            games=catalogue.ids.to_list(),
            source=source,
            target=target,
            prior=np.zeros((catalogue.size, 2), np.float32),
            lists={"next": following, "together": together_list(histories), "text": catalogue.alike},
            followed=followed,
            borrowed=histories.count == 0,
            weights={},
            unseen_prior=(0.0, 0.0),
            memory=self._trial.memory,
            reviews=len(histories.user),
        )
        return model, prior_signals(histories)

    def _test(self, model: Model) -> HeldOut | None:
        trial = self._trial
        if not len(trial.testers):
            return None

        def both(scores: Scores) -> list[int]:
            popularity = np.repeat(trial.shown.count[:, None], len(scores.users), axis=1)
            return [trial.hits(totals, scores.users) for totals in (scores.totals(), popularity)]

        hits = np.sum(trial.in_batches(both, model, trial.testers), axis=0)
        return HeldOut(len(trial.testers), *(hits / len(trial.testers)).tolist())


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
