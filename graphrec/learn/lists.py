"""The neighbour lists that come from reviews."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.learn.histories import Histories
from graphrec.learn.matrices import diagonal, in_parallel, matrix, strongest, strongest_product
from graphrec.model import Floats, Ints

NEIGHBOURS = 70
RIDGE_GAMES = 6000
RIDGE_PEERS = 50
RIDGE_PENALTY = 8


def next_list(histories: Histories, follows: csr_array) -> csr_array:
    """What follows each game, damped so that bestsellers do not follow everything."""
    damping = diagonal((histories.count + 5) ** -0.45)
    return strongest_product(damping @ follows, damping, NEIGHBOURS)


def together_list(histories: Histories) -> csr_array:
    """A pruned EASE: ridge regression predicts each much-reviewed game from its closest peers. Takes 150 MB."""
    shape = histories.games, histories.games
    games = np.argsort(-histories.count, kind="stable")[:RIDGE_GAMES]
    peers = min(RIDGE_PEERS, len(games) - 1)
    if not peers:
        return csr_array(shape, dtype=np.float32)
    owned = diagonal(np.maximum(histories.length, 1) ** -0.25) @ histories.owned[:, games]
    gram, scale = (owned.T @ owned).toarray(), (histories.count[games] + 5) ** -0.5
    penalty = RIDGE_PENALTY * np.eye(peers, dtype=np.float32)

    def regress(rows: Ints) -> tuple[Ints, Floats]:
        closeness = gram[rows] * scale
        closeness[np.arange(len(rows)), rows] = -1
        near = np.argpartition(-closeness, peers - 1, axis=1)[:, :peers]
        shared = gram[rows[:, None], near]
        met = shared > 0
        system = gram[near[:, :, None], near[:, None, :]] * (met[:, :, None] & met[:, None, :]) + penalty
        return games[near].ravel(), np.linalg.solve(system, shared[..., None]).ravel()

    blocks = np.array_split(np.arange(len(games)), len(games) // 200 + 1)
    sources, weights = map(np.concatenate, zip(*in_parallel(regress, blocks), strict=True))
    found = matrix(weights, sources, np.repeat(games, peers), shape)
    return strongest(found, NEIGHBOURS)
