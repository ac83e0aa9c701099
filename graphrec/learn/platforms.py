"""The directions in which game vectors differ by platform, so that a title alone need not mean a console."""

import numpy as np

from graphrec.arrays import Floats
from graphrec.arrays.operations import diagonal, shares
from graphrec.core.catalogue import Catalogue
from graphrec.core.model import Model
from graphrec.core.tastes import is_platform

FEWEST_GAMES = 100
# No more than one in so many dimensions is given up.
DIMENSIONS_PER_AXIS = 8


def platform_axes(model: Model, catalogue: Catalogue) -> Floats:
    """Rows of length 1 at right angles. Only listings for one platform count, so a shop of PC games has none."""
    platforms = catalogue.has[
        :, np.flatnonzero([is_platform(key) for key in catalogue.keyword_table["key"]])
    ]
    exclusive = (
        diagonal((platforms.sum(axis=1) == 1) & ~model.borrowed) @ platforms
    ).T.tocsr()
    sizes = exclusive.sum(axis=1)
    largest = np.argsort(-sizes, kind="stable")[
        : model.source.shape[1] // DIMENSIONS_PER_AXIS
    ]
    largest = largest[sizes[largest] >= FEWEST_GAMES]
    if len(largest) < 2:
        return np.zeros((0, model.source.shape[1]), np.float32)
    axes, _ = np.linalg.qr((shares(exclusive[largest]) @ model.source).T)
    return axes.T.astype(np.float32)
