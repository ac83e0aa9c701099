"""Finding what a reason cites. Each function answers for every entry of some lists, row after row."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import entries, row_numbers
from graphrec.core.reasons import KEYWORDS_CITED
from graphrec.methods.algebra import leading
from graphrec.methods.contract import Reasons


def terms(profiles: csr_array, features: csr_array, games: Ints) -> csr_array:
    """What each feature adds to profile · game."""
    found = features[games.ravel()]
    found.data *= entries(profiles, row_numbers(found) // games.shape[1], found.indices)
    return found


def likeness(weights: csr_array, vectors: Floats, games: Ints) -> csr_array:
    """For each of the person's games that counts in favour, its weight times its cosine with the listed game."""
    found = weights[np.repeat(np.arange(len(games)), games.shape[1])]
    histories = np.split(weights.indices, weights.indptr[1:-1])
    cosines = [
        (vectors[listed] @ vectors[own].T).ravel()
        for listed, own in zip(games, histories, strict=True)
    ]
    found.data = found.data.clip(0) * np.concatenate(cosines)
    return found


def cite(
    template: str, given: csr_array, names: Sequence[str], most: int = 1
) -> Reasons:
    """The template, filled with the names of the columns that gave each row the most."""
    cited = (
        ", ".join(names[column] for column in row if column >= 0)
        for row in leading(given, most).tolist()
    )
    return [template.format(text) if text else None for text in cited]


def cite_shared(given: csr_array, names: Sequence[str]) -> Reasons:
    return cite("shares {}", given, names, KEYWORDS_CITED)
