"""Finding the keywords or games that a classic method's reason cites.

`games` holds some lists, a row for each user. Results have a row for each entry, in
the order of `games.ravel()`.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import entries, row_numbers
from graphrec.core.reasons import KEYWORDS_CITED
from graphrec.methods.algebra import top_columns
from graphrec.methods.contract import Reasons


def contributions(profiles: csr_array, features: csr_array, games: Ints) -> csr_array:
    """What each feature adds to (the user's profile) · (the game's features)."""
    gains = features[games.ravel()]
    user = row_numbers(gains) // games.shape[1]
    gains.data *= entries(profiles, user, gains.indices)
    return gains


def history_cosines(weights: csr_array, vectors: Floats, games: Ints) -> csr_array:
    """For each of the user's games, its weight times its cosine with the listed game.

    A game with a negative weight gets 0, so that a disliked game is never cited.
    """
    user = np.repeat(np.arange(len(games)), games.shape[1])
    gains = weights[user]
    histories = np.split(weights.indices, weights.indptr[1:-1])
    cosines = [
        (vectors[listed] @ vectors[history].T).ravel()
        for listed, history in zip(games, histories, strict=True)
    ]
    gains.data = gains.data.clip(0) * np.concatenate(cosines)
    return gains


def cite(
    template: str, gains: csr_array, names: Sequence[str], most: int = 1
) -> Reasons:
    """For each row, the template filled with the names of its `most` best columns."""
    reasons = []
    for columns in top_columns(gains, most).tolist():
        cited = ", ".join(names[column] for column in columns if column >= 0)
        reasons.append(template.format(cited) if cited else None)
    return reasons


def cite_shared(gains: csr_array, names: Sequence[str]) -> Reasons:
    return cite("shares {}", gains, names, KEYWORDS_CITED)
