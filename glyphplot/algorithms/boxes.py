"""Whether upright boxes overlap. A box is a centre and a row of (width, height)."""

import numpy as np

from ..arrays import Floats, Mask, Points


def collisions(centers: Points, sizes: Floats) -> Mask:
    """For each pair of boxes, whether they overlap."""
    return overlap(centers[:, None] - centers, sizes[:, None] + sizes)


def overlap(gaps: Points, summed_sizes: Floats) -> Mask:
    """Whether boxes overlap whose centres are ``gaps`` apart."""
    across = np.abs(gaps.real) < summed_sizes[..., 0] / 2
    up = np.abs(gaps.imag) < summed_sizes[..., 1] / 2
    both: Mask = across & up
    return both
