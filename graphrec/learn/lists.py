"""The neighbour lists that come from reviews."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.learn.histories import Histories
from graphrec.learn.matrices import diagonal, in_parallel, in_pieces, matrix, strongest, strongest_product
from graphrec.learn.pairs import Pairs

NEIGHBOURS = 70
RIDGE_GAMES = 6000
RIDGE_PEERS = 50
RIDGE_PENALTY = 8
RARE = 0.2


def next_list(histories: Histories, pairs: Pairs) -> csr_array:
    """What follows each game, damped so that bestsellers do not follow everything."""
    damping = diagonal((histories.count + 5) ** -0.45 * pairs.in_order)
    return strongest_product(damping @ pairs.following(), damping, NEIGHBOURS)


def together_list(histories: Histories) -> csr_array:
    """A pruned EASE: ridge regression predicts each much-reviewed game from its closest peers. Takes 150 MB."""
    shape = histories.games, histories.games
    games = np.argsort(-histories.count, kind="stable")[:RIDGE_GAMES]
    peers = min(RIDGE_PEERS, len(games) - 1)
    if not peers:
        return csr_array(shape, dtype=np.float32)
    owned = diagonal(np.maximum(histories.length, 1) ** -0.25) @ histories.owned[:, games]
    products = owned.T.tocsr() @ owned
    others = products - diagonal(products.diagonal())
    closest = strongest_product(others, diagonal((histories.count[games] + 5) ** -0.5), peers)
    # A game with too few peers is filled up with a row of zeros.
    met = np.arange(peers) < np.diff(closest.indptr)[:, None]
    near = np.full(met.shape, len(games), np.int32)
    near[met] = closest.indices
    products.resize(len(games) + 1, len(games) + 1)
    gram, penalty = products.toarray(), RIDGE_PENALTY * np.eye(peers, dtype=np.float32)

    def regress(rows: Ints) -> Floats:
        system = gram.take(near[rows, :, None] * len(gram) + near[rows, None, :]) + penalty
        return np.linalg.solve(system, gram[rows[:, None], near[rows]][..., None])[..., 0]

    weights = np.concatenate(in_parallel(regress, in_pieces(np.arange(len(games)), 100)))
    found = matrix(weights[met], games[near[met]], games[met.nonzero()[0]], shape)
    return favouring_rare(strongest(found, NEIGHBOURS), histories)


def favouring_rare(entries: csr_array, histories: Histories) -> csr_array:
    """The same entries with the same total, but more of it between little-known games, of which little else tells."""
    damping = diagonal((histories.count + 5) ** -RARE)
    damped = damping @ entries @ damping
    return damped * np.float32(entries.sum() / damped.sum()) if damped.nnz else entries
