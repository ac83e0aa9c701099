"""Groups of like query vectors, by a k-means with one round on a sample and one on all.

It is not a library's. Importing scikit-learn's would add most of a second to
`recommend --all`, which needs nothing else of it. scipy's holds the distances of all
points to all centres at once, which can take gigabytes.
"""

import numpy as np

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import matrix, shares
from graphrec.arrays.parallel import in_parallel, in_pieces

SAMPLED_PER_GROUP = 32
POINTS_AT_ONCE = 1024


def grouped(points: Floats, axis_scales: Floats, most: int) -> tuple[Ints, Floats]:
    """Each point's group, and each group's mean. No group is empty.

    The distance along each axis is multiplied by its scale.
    """
    count = max(1, min(most, len(points)))
    sample = points[:: max(1, len(points) // (count * SAMPLED_PER_GROUP))]
    centres = sample[:: len(sample) // count][:count]
    _, centres = _round(sample, centres, axis_scales)
    return _round(points, centres, axis_scales)


def _round(points: Floats, centres: Floats, axis_scales: Floats) -> tuple[Ints, Floats]:
    """Give each point to its nearest centre. Returns the groups and their means."""
    # The centre c that is nearest to a point p has the largest p.c - c.c / 2.
    weighted = centres * np.square(axis_scales)
    half_squares = (weighted * centres).sum(axis=1) / 2

    def nearest(piece: Floats) -> Ints:
        return np.asarray((piece @ weighted.T - half_squares).argmax(axis=1))

    chosen = np.concatenate(in_parallel(nearest, in_pieces(points, POINTS_AT_ONCE)))
    used, group_of = np.unique(chosen, return_inverse=True)
    members = matrix(1, group_of, np.arange(len(points)), (len(used), len(points)))
    return group_of, shares(members) @ points
