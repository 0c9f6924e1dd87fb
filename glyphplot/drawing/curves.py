"""Arcs, circles and boxes as cubic Bézier control points."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Points


def arcs(starts: Floats, sweeps: Floats, to_center: bool = False, pieces: int = 4) -> Points:
    """Arcs of the unit circle along a new last axis, or closed as wedges. Angles are in radians."""
    step = sweeps[..., None] / pieces
    ends = np.exp(1j * (starts[..., None] + step * np.arange(pieces + 1)))
    handle = 4j / 3 * np.tan(step / 4)
    count = 3 * pieces + 1
    points = np.empty((*starts.shape, count + 3 * to_center), dtype=complex)
    points[..., 0:count:3] = ends
    points[..., 1:count:3] = ends[..., :-1] * (1 + handle)
    points[..., 2:count:3] = ends[..., 1:] * (1 - handle)
    if to_center:
        points[..., count:] = ends[..., -1:] * [2 / 3, 1 / 3, 0]
    return points


def arc(start: float, sweep: float) -> Points:
    """One arc, in pieces of at most a quarter turn."""
    pieces = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-9))
    return arcs(np.array(start), np.array(sweep), pieces=pieces)


CIRCLE = arc(0, 2 * math.pi)


def ellipse(centre: Points, half_width: Floats, half_height: Floats) -> Points:
    """Ellipses around an array of centres; the control points are a new last axis."""
    x, y, middle = (np.asarray(each)[..., None] for each in (half_width, half_height, centre))
    points: Points = middle + x * CIRCLE.real + 1j * y * CIRCLE.imag
    return points


def rounded_box(half_width: float, half_height: float, radius: float) -> Points:
    """A box with round corners, as a polygon."""
    quarter = np.exp(1j * np.linspace(0, math.pi / 2, 7)) * radius
    corner = half_width - radius + 1j * (half_height - radius) + quarter
    return np.concatenate([corner, -corner.conj()[::-1], -corner, corner.conj()[::-1]])


def whiskers(start: Points, end: Points, cap: complex | Points) -> Points:
    """Lines with a cap at each end, as open outlines. ``cap`` is half of one, as a vector."""
    return joined(start - cap, start + cap, start, end, end - cap, end + cap)


def joined(*columns: ArrayLike) -> Points:
    """Points side by side along a new last axis."""
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(complex, copy=False)
