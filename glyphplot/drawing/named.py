"""Glyphs that are large enough to have the names of their spokes around them."""

from functools import cached_property

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox

from ..arrays import Floats, Ints, Points, as_pairs
from ..lengths import Size
from .collection import GlyphCollection
from .painter import Painter
from .shape import Shape
from .sizing import GlyphSize
from .style import Style
from .text.spoke_names import Ring
from .text.spoke_plan import SpokePlan


class NamedCollection(GlyphCollection):
    """Each spoke has its name and its range, so the plot needs no key to them."""

    thickest_line = 1.4

    @staticmethod
    def spoke_plan(shape: Shape, style: Style, annotated: bool) -> SpokePlan:
        spec = shape.glyph_context.spec
        names = [scale.label for scale in spec.values()]
        ranges = [
            "" if spec.shared_scale and len(spec) > 1 else s.describe() for s in spec.values()
        ]
        return SpokePlan(shape.directions(len(spec)), names, ranges, ranges, style)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        radius, ring = self._ring()
        low, high = np.array(ring.bounds(radius)) * self.pixels_per_point
        centers = as_pairs(self.centers())
        return Bbox([centers.min(axis=0) + low, centers.max(axis=0) + high])

    @cached_property
    def _plan(self) -> SpokePlan:
        return self.spoke_plan(self.shape, self.style, self.annotated)

    @cached_property
    def _rings(self) -> dict[tuple[Size, float | None], tuple[float, Ring]]:
        """The last two that were worked out."""
        return {}

    def _own_size(self) -> GlyphSize:
        if not self.sizing.in_cells:
            return super()._own_size()
        return GlyphSize(2 * self._in_cell(self._cell(), None)[0])

    def _ring(self) -> tuple[float, Ring]:
        """The radius in points, and the names around it."""
        radius = self.get_size() / 2
        if not self.sizing.in_cells:
            return radius, self._in_cell(Size(8, 8) * radius, radius)[1]
        is_own = radius == self._own_size().size / 2
        return radius, self._in_cell(self._cell(), None if is_own else radius)[1]

    def _cell(self) -> Size:
        return Size(*np.round([*self.axes_sizes()[1]], 3))

    def _in_cell(self, cell: Size, largest: float | None) -> tuple[float, Ring]:
        if (cell, largest) not in self._rings:
            self._rings = dict(list(self._rings.items())[-1:])
            self._rings[cell, largest] = self._plan.in_cell(cell, largest)
        return self._rings[cell, largest]

    def _mark_radius(self, radius: float) -> float:
        return min(super()._mark_radius(radius), 7 * self.pixels_per_point / radius)

    def _room_for_values(self) -> Floats | None:
        half = np.array([*self._cell()]) / 2
        return np.array([-half, half]) if self.sizing.in_cells else None

    def _names_around(self) -> tuple[Points, Floats]:
        ring = self._ring()[1]
        return ring.centers, ring.sizes

    def _draw_glyphs(self, painter: Painter, shown: Ints, centers: Points) -> None:
        super()._draw_glyphs(painter, shown, centers)
        for center in np.unique(centers[shown]):
            self._draw_captions(painter, self._ring()[1].captions, center)
