"""Upright boxes, and the one way in which texts find free places among them.

A box is a centre and a row of (width, height).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Mask, Points, as_pairs

_OUTSIDE_COST = 1e6
# Boxes that only touch may seem to share this much of the smaller, from rounding.
_TOUCHING = 1e-6


def collisions(centers: Points, sizes: Floats) -> Mask:
    """For each pair of boxes, whether they overlap."""
    gaps = centers[:, None] - centers
    reach = (sizes[:, None] + sizes) / 2
    both: Mask = (np.abs(gaps.real) < reach[..., 0]) & (np.abs(gaps.imag) < reach[..., 1])
    return both


class Spot(NamedTuple):
    """The best of a box's places, and whether it is inside the frame and covers nothing."""

    place: int
    is_clear: bool


class Placer:
    """Places boxes one by one, between the two corners of a ``frame`` if there is one."""

    def __init__(self, frame: Floats | None = None) -> None:
        self.frame = frame
        self._centers = np.empty((0, 2))
        self._sizes = np.empty((0, 2))
        self._weights = np.empty(0)

    def avoid(self, centers: complex | Points, sizes: ArrayLike, weight: float = 1) -> None:
        """Add obstacles. ``weight`` is the cost of covering one, or of being covered by it."""
        pairs = as_pairs(np.asarray(centers, dtype=complex))
        self._centers = np.vstack([self._centers, pairs])
        self._sizes = np.vstack([self._sizes, np.broadcast_to(sizes, pairs.shape)])
        self._weights = np.append(self._weights, np.full(len(pairs), weight))

    def choose(
        self, places: Points, size: Floats, costs: Floats | float = 0, own: int | None = None
    ) -> Spot:
        """The first of the places that cost least. The obstacle ``own`` is not in the way."""
        centers = as_pairs(places)
        depths = (self._sizes + size) / 2 - np.abs(self._centers - centers[:, None])
        shared = depths.clip(0, np.minimum(self._sizes, size)).prod(axis=2)
        smaller = np.minimum(self._sizes.prod(axis=1), size.prod())
        covered = shared / np.maximum(smaller, 1e-9)
        covered[~(covered > _TOUCHING)] = 0
        if own is not None:
            covered[:, own] = 0
        harm = covered @ self._weights
        if self.frame is not None:
            low, high = self.frame
            is_outside = (centers - size / 2 < low) | (centers + size / 2 > high)
            harm += _OUTSIDE_COST * is_outside.any(axis=1)
        best = int(np.argmin(harm + costs))
        return Spot(best, harm[best] == 0)
