"""A quick k-means, with one round on a sample and one on all."""

import numpy as np

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import matrix, shares
from graphrec.arrays.parallel import in_parallel, in_pieces

SAMPLED_PER_GROUP = 32


def grouped(points: Floats, stretch: Floats, most: int) -> tuple[Ints, Floats]:
    """Each point's group, and each group's mean. Distances along each axis count `stretch` times."""
    count = max(1, min(most, len(points)))
    sample = points[:: max(1, len(points) // (count * SAMPLED_PER_GROUP))]
    centres = sample[:: len(sample) // count][:count]
    for some in sample, points:
        _, group = np.unique(_nearest(some, centres, stretch), return_inverse=True)
        centres = (
            shares(matrix(1, group, np.arange(len(some)), (group.max() + 1, len(some))))
            @ some
        )
    return group, centres


def _nearest(points: Floats, centres: Floats, stretch: Floats) -> Ints:
    stretched = centres * np.square(stretch)
    offset = (stretched * centres).sum(axis=1) / 2
    return np.concatenate(
        in_parallel(
            lambda some: (some @ stretched.T - offset).argmax(axis=1),
            in_pieces(points, 1024),
        )
    )
