"""The neighbour lists that come from reviews."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.kernels import Rows, blocks
from graphrec.arrays.operations import diagonal, matrix, scaled
from graphrec.arrays.parallel import in_parallel, in_pieces
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.histories import Histories
from graphrec.learn.pairs import Pairs

NEIGHBOURS = 70
RIDGE_GAMES = 6000
RIDGE_PEERS = 50
RIDGE_PENALTY = 5
RARE = 0.27


def next_list(histories: Histories, pairs: Pairs) -> csr_array:
    """What follows each game, damped so that bestsellers do not follow everything.

    Where reviews have no order, any other game of a user may be the next, and the list is of the nearest by cosine.
    """
    if pairs.in_order:
        damping = (histories.count + 5) ** -0.45
        return scaled(
            strongest_product(pairs.following, diagonal(damping), NEIGHBOURS), damping
        )
    owned = _enjoyment(histories)
    owned = scaled(owned, columns=(owned.power(2).sum(axis=0) + 1) ** -0.5)
    nearest = strongest_product(owned.T.tocsr(), owned, NEIGHBOURS + 1)
    return nearest - diagonal(nearest.diagonal())


def _enjoyment(histories: Histories) -> csr_array:
    """Users by games, with more for a game that was enjoyed, and less in a long history."""
    weights = np.sqrt(histories.weight.clip(0))
    table = matrix(weights, histories.user, histories.game, histories.owned.shape)
    return scaled(table, np.maximum(histories.length, 1) ** -0.25)


def together_list(histories: Histories) -> csr_array:
    """A pruned EASE: ridge regression predicts each much-reviewed game from its closest peers."""
    shape = histories.games, histories.games
    games = np.argsort(-histories.count, kind="stable")[:RIDGE_GAMES]
    peers = min(RIDGE_PEERS, len(games) - 1)
    if not peers:
        return csr_array(shape, dtype=np.float32)
    owned = _enjoyment(histories)[:, games]
    products = owned.T.tocsr() @ owned
    others = products - diagonal(products.diagonal())
    closest = strongest_product(
        others, diagonal((histories.count[games] + 5) ** -0.5), peers
    )
    # A game with too few peers is filled up with a row of zeros.
    met = np.arange(peers) < np.diff(closest.indptr)[:, None]
    near = np.full(met.shape, len(games), np.int32)
    near[met] = closest.indices
    products.resize(len(games) + 1, len(games) + 1)
    picks = np.column_stack([near, np.arange(len(games), dtype=np.int32)])
    grams = blocks(Rows.of(products), picks, np.argsort(picks, axis=None))
    penalty = RIDGE_PENALTY * np.eye(peers, dtype=np.float32)

    def regress(some: Floats) -> Floats:
        return np.linalg.solve(some[:, :-1, :-1] + penalty, some[:, :-1, -1:])[..., 0]

    weights = np.concatenate(in_parallel(regress, in_pieces(grams, 100)))
    found = matrix(weights[met], games[near[met]], games[met.nonzero()[0]], shape)
    return favouring_rare(strongest(found, NEIGHBOURS), histories)


def favouring_rare(entries: csr_array, histories: Histories) -> csr_array:
    """The same entries with the same total, but more of it between little-known games, of which little else tells."""
    damping = (histories.count + 5) ** -RARE
    damped = scaled(entries, damping, damping)
    return damped * np.float32(entries.sum() / damped.sum()) if damped.nnz else entries
