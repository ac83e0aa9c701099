"""How well item2vec's vectors alone find held-out reviews as it trains."""

from itertools import pairwise

import numpy as np

from graphrec.arrays.operations import unit
from graphrec.arrays.parallel import in_pieces
from graphrec.core.dataset import Dataset
from graphrec.learn.item2vec import Item2Vec
from graphrec.learn.pairs import Pairs
from graphrec.learn.training import FIRST_PASS
from graphrec.learn.validation import ValidationSplit

STEPS_PER_PASS = 8
BATCH_USERS = 256


def learning_curve(dataset: Dataset) -> list[tuple[float, float]]:
    """(passes over the reviews, Recall@10), from the SVD start on. Empty where too few reviews can be held out."""
    split = ValidationSplit(dataset)
    users = np.concatenate([split.testers, split.learners])[:5000]
    if len(users) < 20:
        return []
    positive = split.shown.positive
    pairs = Pairs(positive, split.memory)
    item2vec = Item2Vec(positive, pairs, split.content)

    def recall() -> float:
        source, target = item2vec.vectors(pairs)
        hits = 0
        for batch in in_pieces(users, BATCH_USERS):
            recent, _ = split.shown.taste(split.memory, batch)
            hits += split.hits(
                split.rules.choose(unit(recent @ source) @ target.T, batch, 10).games,
                batch,
            )
        return hits / len(users)

    recalls = [recall()]
    for step, (first, last) in enumerate(
        pairwise(np.linspace(*FIRST_PASS, STEPS_PER_PASS + 1).tolist())
    ):
        item2vec.train(
            positive.only(positive.user % STEPS_PER_PASS == step), (first, last)
        )
        recalls.append(recall())
    return [(step / STEPS_PER_PASS, value) for step, value in enumerate(recalls)]
