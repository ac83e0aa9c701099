"""How well item2vec's vectors alone find held-out reviews as it trains."""

from itertools import pairwise

import numpy as np

from graphrec.dataset import Dataset
from graphrec.learn.matrices import unit
from graphrec.learn.training import FIRST_PASS, LAST_PASS, Trial
from graphrec.learn.vectors import Item2Vec

STEPS_PER_PASS = 4
BATCH_USERS = 256


def learning_curve(dataset: Dataset) -> list[tuple[float, float]]:
    """(passes over the reviews, Recall@10), from the SVD start on. Empty where too few reviews can be held out."""
    trial = Trial(dataset)
    users = np.concatenate([trial.testers, trial.learners])[:5000]
    if len(users) < 20:
        return []
    item2vec, (_, follows) = Item2Vec(trial.shown, trial.catalogue), trial.follows(trial.shown)

    def recall() -> float:
        source, target = item2vec.vectors(follows)
        hits = 0
        for batch in np.array_split(users, len(users) // BATCH_USERS + 1):
            recent, _ = trial.shown.taste(trial.memory, batch)
            hits += trial.hits(target @ unit(recent @ source).T, batch)
        return hits / len(users)

    recalls = [recall()]
    for rates in FIRST_PASS, LAST_PASS:
        for step, (first, last) in enumerate(pairwise(np.linspace(*rates, STEPS_PER_PASS + 1).tolist())):
            item2vec.train(trial.shown.only(trial.shown.user % STEPS_PER_PASS == step), (first, last))
            recalls.append(recall())
    return [(step / STEPS_PER_PASS, value) for step, value in enumerate(recalls)]
