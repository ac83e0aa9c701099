"""How well item2vec's vectors alone find held-out reviews as it trains."""

from itertools import pairwise

import numpy as np

from graphrec.arrays import Ints
from graphrec.arrays.operations import unit
from graphrec.arrays.parallel import in_pieces
from graphrec.core.dataset import Dataset
from graphrec.learn.item2vec import FIRST_PASS, Item2Vec, Rates, Vectors
from graphrec.learn.pairs import Pairs
from graphrec.learn.validation import TOP, ValidationSplit

STEPS_PER_PASS = 8
FEWEST_USERS = 20
MOST_USERS = 5000
USERS_AT_ONCE = 256


def learning_curve(dataset: Dataset) -> list[tuple[float, float]]:
    """Points of (passes over the reviews, Recall@10), from the SVD start on.

    There are none where too few reviews can be held out.
    """
    split = ValidationSplit(dataset)
    users = np.concatenate([split.test_users, split.weight_users])[:MOST_USERS]
    if len(users) < FEWEST_USERS:
        return []
    reviews = split.training_reviews.positive
    pairs = Pairs(reviews, split.memory)
    item2vec = Item2Vec(reviews, pairs, split.content)
    recalls = [_recall(item2vec.vectors(pairs), split, users)]
    rates = np.linspace(FIRST_PASS.start, FIRST_PASS.end, STEPS_PER_PASS + 1).tolist()
    for step, (start, end) in enumerate(pairwise(rates)):
        share = reviews.only(reviews.user % STEPS_PER_PASS == step)
        item2vec.train(share, Rates(start, end))
        recalls.append(_recall(item2vec.vectors(pairs), split, users))
    return [(step / STEPS_PER_PASS, recall) for step, recall in enumerate(recalls)]


def _recall(vectors: Vectors, split: ValidationSplit, users: Ints) -> float:
    hits = 0
    for batch in in_pieces(users, USERS_AT_ONCE):
        shares = split.queries.taste(split.memory, batch).recent
        cosines = unit(shares @ vectors.source) @ vectors.target.T
        hits += split.hits(split.rules.choose(cosines, batch, TOP).games, batch)
    return hits / len(users)
