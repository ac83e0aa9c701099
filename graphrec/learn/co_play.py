"""The neighbour matrices that come from reviews: `next` and `together`."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.kernels import Rows, submatrices
from graphrec.arrays.operations import (
    added_up,
    diagonal,
    matrix,
    scaled,
    without_diagonal,
)
from graphrec.arrays.parallel import in_parallel, in_pieces
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.histories import Histories
from graphrec.learn.pairs import Pairs

NEIGHBOURS = 70

# Damping divides by a power of a game's reviews. It adds this many to them first, so
# that a game with one or two is not lifted too far.
ADDED_REVIEWS = 5
NEXT_DAMPING = 0.45
PEER_DAMPING = 0.5
RARE_DAMPING = 0.27
# Each of a user's games counts 1 / (length of the history) to this power.
LENGTH_DAMPING = 0.25

# `together` predicts so many of the most reviewed games, each from so many peers.
RIDGE_GAMES = 6000
RIDGE_PEERS = 50
RIDGE_PENALTY = 5
REGRESSIONS_AT_ONCE = 100
# Its weights are raised to this power. In a library of hundreds of games, many faint
# ties would otherwise outweigh one firm tie.
SHARPNESS = 1.4


def next_neighbours(histories: Histories, pairs: Pairs, works: csr_array) -> csr_array:
    """What follows each game, and what follows its work on any platform, half and half.

    `works` is Catalogue.works. Where reviews have no order, any other game of a user
    may be the next, and the neighbours are the nearest by cosine.
    """
    if not pairs.in_order:
        return _nearest_by_cosine(histories)
    of_listings = _followers(pairs.following, histories.count)
    between_works = without_diagonal(works.T.tocsr() @ pairs.following @ works)
    followers = _followers(between_works, histories.count @ works)
    of_works = works @ strongest_product(followers, works.T, NEIGHBOURS)
    return strongest((of_listings + of_works) / 2, NEIGHBOURS)


def _followers(following: csr_array, reviews: Floats) -> csr_array:
    """Each row's strongest, damped so that bestsellers do not follow everything."""
    factors = damping(reviews, NEXT_DAMPING)
    return scaled(strongest_product(following, diagonal(factors), NEIGHBOURS), factors)


def _nearest_by_cosine(histories: Histories) -> csr_array:
    enjoyment = _enjoyment(histories)
    # The 1 shrinks the cosines of games with few users.
    columns = scaled(enjoyment, columns=(enjoyment.power(2).sum(axis=0) + 1) ** -0.5)
    # One more, as a game is usually among its own nearest.
    return without_diagonal(strongest_product(columns.T, columns, NEIGHBOURS + 1))


def together_neighbours(histories: Histories) -> csr_array:
    """A pruned EASE: ridge regression predicts each much-reviewed game from its peers.

    Entry [i, j] is the weight of game i in the regression for game j.
    """
    shape = histories.games, histories.games
    games = np.argsort(-histories.count, kind="stable")[:RIDGE_GAMES]
    most_peers = min(RIDGE_PEERS, len(games) - 1)
    if not most_peers:
        return csr_array(shape, dtype=np.float32)
    pieces = (_enjoyment(piece)[:, games] for piece in histories.pieces())
    gram = added_up(piece.T.tocsr() @ piece for piece in pieces)
    factors = damping(histories.count, PEER_DAMPING)[games]
    closest = strongest_product(without_diagonal(gram), diagonal(factors), most_peers)

    # All regressions have one size, so that they can be solved at once. A game with
    # too few peers is filled up with an extra game that nobody has.
    gram.resize(len(games) + 1, len(games) + 1)
    is_peer = np.arange(most_peers) < np.diff(closest.indptr)[:, None]
    peers = np.full(is_peer.shape, len(games), np.int32)
    peers[is_peer] = closest.indices
    weights = _ridge_weights(gram, peers)

    predicted, _ = is_peer.nonzero()
    found = matrix(weights[is_peer], games[peers[is_peer]], games[predicted], shape)
    kept = favouring_rare(strongest(found, NEIGHBOURS), histories)
    return _with_total_of(kept, kept.power(SHARPNESS))


def _ridge_weights(gram: csr_array, peers: NDArray[np.int32]) -> Floats:
    """The weights that predict game i from the games in row i of `peers`."""
    games, size = peers.shape
    # In each game's block of the Gram matrix, the game itself comes last.
    picks = np.column_stack([peers, np.arange(games, dtype=np.int32)])
    blocks = submatrices(Rows.of(gram), picks, np.argsort(picks, axis=None))
    penalty = RIDGE_PENALTY * np.eye(size, dtype=np.float32)

    def solve(some: Floats) -> Floats:
        among_peers, with_game = some[:, :-1, :-1], some[:, :-1, -1:]
        return np.linalg.solve(among_peers + penalty, with_game)[..., 0]

    return np.concatenate(in_parallel(solve, in_pieces(blocks, REGRESSIONS_AT_ONCE)))


def favouring_rare(neighbours: csr_array, histories: Histories) -> csr_array:
    """The same entries with the same total, but more of it between little-known games.

    The other parts of a score know least about those.
    """
    factors = damping(histories.count, RARE_DAMPING)
    return _with_total_of(neighbours, scaled(neighbours, factors, factors))


def _with_total_of(original: csr_array, changed: csr_array) -> csr_array:
    if not changed.nnz:
        return changed
    return changed * np.float32(original.sum() / changed.sum())


def damping(reviews: Floats, power: float) -> Floats:
    """A factor for each game, which falls with a power of its number of reviews."""
    return (reviews + ADDED_REVIEWS) ** -power


def _enjoyment(histories: Histories) -> csr_array:
    """Users by games: more for a game that was enjoyed, and less in a long history."""
    weights = np.sqrt(histories.weight.clip(0))
    table = matrix(weights, histories.user, histories.game, histories.owned.shape)
    return scaled(table, rows=np.maximum(histories.length, 1) ** -LENGTH_DAMPING)
