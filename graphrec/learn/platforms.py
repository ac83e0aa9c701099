"""The directions in which game vectors differ by platform.

Ranking takes them out of a game that was named without a platform, so that a title
alone does not stand for one console.
"""

import numpy as np

from graphrec.arrays import Floats
from graphrec.arrays.operations import diagonal, shares
from graphrec.core.catalogue import Catalogue
from graphrec.core.model import Model
from graphrec.core.tastes import is_platform

# A platform needs so many games of its own to have a direction.
FEWEST_GAMES = 100
# No more than one in so many dimensions is given up.
DIMENSIONS_PER_AXIS = 8


def platform_axes(model: Model, catalogue: Catalogue) -> Floats:
    """Orthonormal rows that span the mean source vectors of the largest platforms.

    Only listings for a single platform count, so a shop of PC games has no axes.
    """
    dimensions = model.source.shape[1]
    keys = catalogue.keyword_table["key"]
    platforms = catalogue.has[:, np.flatnonzero([is_platform(key) for key in keys])]
    is_counted = (platforms.sum(axis=1) == 1) & ~model.borrowed
    games_of_platform = (diagonal(is_counted) @ platforms).T.tocsr()
    sizes = games_of_platform.sum(axis=1)
    largest = np.argsort(-sizes, kind="stable")[: dimensions // DIMENSIONS_PER_AXIS]
    largest = largest[sizes[largest] >= FEWEST_GAMES]
    if len(largest) < 2:
        return np.zeros((0, dimensions), np.float32)
    means = shares(games_of_platform[largest]) @ model.source
    axes, _ = np.linalg.qr(means.T)
    return axes.T.astype(np.float32)
