"""Small filled shapes for keys and tables: bars, rules and dots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from matplotlib.transforms import Bbox, Transform
from matplotlib.typing import ColorType

from ..arrays import Points, as_pairs
from .inks import Inks, Rgba

_ROUND: Points = np.exp(2j * np.pi * np.arange(16) / 16)


class Patch(NamedTuple):
    """A polygon in a matplotlib colour, or in a role of the theme such as "muted"."""

    corners: Points
    fill: ColorType

    def moved(self, shift: complex) -> "Patch":
        return Patch(self.corners + shift, self.fill)


def line(start: complex, end: complex, width: float, fill: ColorType) -> Patch:
    """With a large ``width``, it is a bar or a rectangle."""
    across = 0.5j * width * (end - start) / (abs(end - start) or 1)
    return Patch(np.array([start - across, end - across, end + across, start + across]), fill)


def dot(center: complex, radius: float, fill: ColorType) -> Patch:
    return Patch(radius * _ROUND, fill).moved(center)


class PatchArtist(PolyCollection):
    def __init__(self, patches: Sequence[Patch], paper: Rgba, transform: Transform) -> None:
        inks = Inks(np.ones((1, 4)), paper)
        colors = [inks[patch.fill][0] for patch in patches]
        corners = [as_pairs(patch.corners) for patch in patches]
        super().__init__(corners, facecolors=colors, linewidths=0, snap=False, transform=transform)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        """A collection has one only if it is in data coordinates."""
        return Bbox.union([path.get_extents(self.get_transform()) for path in self.get_paths()])
