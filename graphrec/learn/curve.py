"""How well item2vec's vectors alone find held-out reviews as it trains."""

from itertools import pairwise

import numpy as np

from graphrec.dataset import Dataset
from graphrec.learn.matrices import in_pieces, unit
from graphrec.learn.pairs import Pairs
from graphrec.learn.training import FIRST_PASS
from graphrec.learn.trial import Trial
from graphrec.learn.vectors import Item2Vec

STEPS_PER_PASS = 8
BATCH_USERS = 256


def learning_curve(dataset: Dataset) -> list[tuple[float, float]]:
    """(passes over the reviews, Recall@10), from the SVD start on. Empty where too few reviews can be held out."""
    trial = Trial(dataset)
    users = np.concatenate([trial.testers, trial.learners])[:5000]
    if len(users) < 20:
        return []
    positive = trial.shown.positive
    pairs = Pairs(positive, trial.memory)
    item2vec = Item2Vec(positive, pairs, trial.content)

    def recall() -> float:
        source, target = item2vec.vectors(pairs)
        hits = 0
        for batch in in_pieces(users, BATCH_USERS):
            recent, _ = trial.shown.taste(trial.memory, batch)
            hits += trial.hits(trial.rules.choose(unit(recent @ source) @ target.T, batch, 10).games, batch)
        return hits / len(users)

    recalls = [recall()]
    for step, (first, last) in enumerate(pairwise(np.linspace(*FIRST_PASS, STEPS_PER_PASS + 1).tolist())):
        item2vec.train(positive.only(positive.user % STEPS_PER_PASS == step), (first, last))
        recalls.append(recall())
    return [(step / STEPS_PER_PASS, value) for step, value in enumerate(recalls)]
