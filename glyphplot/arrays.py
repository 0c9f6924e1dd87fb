"""Names for the kinds of array that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Points in the plane as x + iy: turning, scaling and shifting them is one fast operation.
Points = NDArray[np.complex128]
# In a union: None where the caller knows it from their own call, and need not be made to check.
MaybeNone: TypeAlias = Any


def as_pairs(points: Points) -> Floats:
    """View points as rows of (x, y)."""
    return np.ascontiguousarray(points).reshape(-1).view(np.float64).reshape(-1, 2)


def as_points(pairs: Floats) -> Points:
    """View an array whose last axis is (x, y) as points."""
    return np.ascontiguousarray(pairs, dtype=np.float64).view(np.complex128)[..., 0]


def any_in_row(mask: Mask) -> Mask:
    return np.asarray(mask.any(axis=1))


def codes_in_use(codes: Ints) -> Ints:
    """The codes that occur, in order, without the -1 that stands for none."""
    return np.flatnonzero(np.bincount(codes + 1)[1:])
