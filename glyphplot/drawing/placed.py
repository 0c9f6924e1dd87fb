"""Where glyphs are and how large: what picking and autoscaling need to know."""

from collections.abc import Sequence

import numpy as np
from matplotlib.backend_bases import MouseEvent, RendererBase
from matplotlib.collections import Collection
from matplotlib.path import Path
from matplotlib.transforms import Bbox, BboxBase, Transform, TransformedPath

from ..arguments import OffsetsLike
from ..arrays import Floats, Ints, Mask, Points, Selection, as_pairs, as_points
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError
from ..lengths import POINTS_PER_INCH, Size
from ..mpl_private import is_on_other_canvas
from ..options import check_size
from ..rows.coordinates import Offsets, as_offsets, on_axis
from .artists import axes_of, figure_of
from .autoscale import MarginKeeper, Padding
from .shape import Shape, shape_arguments
from .sizing import AutoSize, GlyphSize, Labels, PointSize, Sizing
from .style import Style

# A glyph can be picked within this many pixels, however small it is.
_LEAST_PICK_RADIUS = 2
# In radii, around the frame of a misclassified row.
_FRAME_MARGIN = 0.03
# Over the lines and areas of a map, even one that is drawn afterwards.
_ZORDER = 2.2


class PlacedGlyphs(Collection):
    """Glyphs at offsets, in a size that is settled when it is asked for."""

    def __init__(
        self, shape: Shape, data: GlyphData, sizing: Sizing, style: Style, labels: Labels | None
    ) -> None:
        self.shape = shape
        self.data = data
        self.sizing = sizing
        self.style = style
        self.labels = labels
        # Panels that share a key: all take the size of the smallest.
        self.same_size_as: Sequence[PlacedGlyphs] = []
        # Off, every glyph is drawn alone and in full. Tests compare the two.
        self.shortcuts = True
        self._unconverted: Offsets | None = None
        self._keeper: MarginKeeper | None = None
        super().__init__(linewidths=1, linestyles="solid", zorder=_ZORDER)

    def set_offsets(self, offsets: OffsetsLike) -> None:
        """Set the centres: an n x 2 array, in any units that axes take."""
        x, y = given = as_offsets(offsets, len(self.data))
        self._unconverted = None
        if not given.are_numbers and self.axes is None:
            self._unconverted = given
            x = y = np.full(len(self.data), np.nan)
        elif not given.are_numbers:
            # Converted once: a collection that keeps units converts them on every draw.
            x, y = on_axis(axes_of(self).xaxis, x), on_axis(axes_of(self).yaxis, y)
        super().set_offsets(np.column_stack([x, y]).astype(float))

    def get_offset_transform(self) -> Transform:
        """As in ``scatter``, ``transform`` places the centres and leaves the shapes alone."""
        return self.get_transform()

    def set_offset_transform(self, offset_transform: Transform) -> None:
        self.set_transform(offset_transform)

    def get_size(self) -> float:
        """The glyphs' present size in points."""
        return self.glyph_size().size

    def set_size(self, size: float) -> None:
        """Fix the glyphs' size, in points."""
        check_size(size)
        self.sizing = PointSize(size)
        self.stale = True

    def glyph_size(self) -> GlyphSize:
        if self.axes is None and not isinstance(self.sizing, PointSize):
            raise GlyphError("These glyphs take their size from an Axes. Add them to one first.")
        own = self._own_size()
        others = [each._own_size().size for each in self.same_size_as if each.axes is not None]
        return own._replace(size=min(own.size, *others)) if others else own

    @property
    def pixels_per_point(self) -> float:
        return float(figure_of(self).dpi / POINTS_PER_INCH)

    def centers(self) -> Points:
        """Each glyph's centre in pixels."""
        return as_points(transformed(self.get_transform(), np.asarray(self.get_offsets())))

    def half_extents(self, glyphs: Selection = slice(None), sized: bool = True) -> Floats:
        """How far these glyphs extend from their centres, in pixels (n or 1, by 2)."""
        radius: Floats = np.full((1, 1), self._radius())
        if sized and self.data.radii is not None:
            radius = radius * self.data.radii[glyphs, None]
        if self.data.is_summary:
            return np.repeat(radius, 2, axis=1)
        mapped = self.data.values[glyphs if self.shape.feature_names else slice(1)]
        values, missing = shape_arguments(self.shape, mapped)
        extents: Floats = self.shape.half_extents(values)
        if self.data.has_badges:
            # In cells all count as framed, so that their labels keep to one line.
            is_framed = self.data.is_wrong[glyphs, None] | self.sizing.in_cells
            for part in self.shape.mistake_outline(values, missing):
                reach = [np.abs(each(part.points)).max(axis=(1, 2)) for each in (np.real, np.imag)]
                extents = np.maximum(extents, is_framed * (np.column_stack(reach) + _FRAME_MARGIN))
        return extents * radius

    def contains(self, mouseevent: MouseEvent) -> tuple[bool, dict[str, Ints]]:
        """Whether the event is on a glyph. ``ind`` has the positions of those rows."""
        if is_on_other_canvas(self, mouseevent) or not self.get_visible():
            return False, {}
        found = self.glyphs_at(complex(mouseevent.x, mouseevent.y))
        if self._view is not None and not self._view.contains(mouseevent.x, mouseevent.y):
            found = found[:0]
        return bool(len(found)), {"ind": found}

    def glyphs_at(self, point: complex) -> Ints:
        gaps = np.abs(as_pairs(self.centers() - point))
        near = np.flatnonzero((gaps <= max(self._radius(), _LEAST_PICK_RADIUS)).all(axis=1))
        if not len(near):
            return near
        shares = gaps[near] / np.maximum(self.half_extents(near), _LEAST_PICK_RADIUS)
        # The fourth power gives a box with round corners.
        return near.compress((shares**4).sum(axis=1) <= 1)

    def foremost(self, glyphs: Ints, point: complex) -> int:
        """Of several glyphs at a point, the nearest; and of those as near, the one on top."""
        glyphs = self._in_paint_order(glyphs)[::-1]
        return int(glyphs[np.abs(self.centers()[glyphs] - point).argmin()])

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        centers = as_pairs(self.centers())
        centers = centers[np.isfinite(centers).all(axis=1)]
        if not len(centers):
            return Bbox.null()
        reach = self._radius() * np.array([self.shape.aspect, 1]) + self.pixels_per_point
        return Bbox([centers.min(axis=0) - reach, centers.max(axis=0) + reach])

    def get_datalim(self, transData: Transform) -> Bbox:
        """The centres' limits. Asking for them also makes the Axes leave room for the glyphs."""
        box = Bbox.null()
        if self.axes is None or not self.get_transform().contains_branch(transData):
            return box
        ax = axes_of(self)
        if self._unconverted is not None:
            self.set_offsets(self._unconverted)
        box.update_from_data_xy(self._in_data())
        if self._keeper is None or self._keeper.ax is not ax:
            self._keeper = MarginKeeper(ax, self._padding)
        # Before matplotlib 3.11, add_collection leaves the view as it was.
        ax.autoscale(enable=None)  # type: ignore[arg-type]
        return box.padded(0.5) if self.sizing.in_cells else box

    def _in_data(self) -> Floats:
        """The centres in the Axes' data coordinates, which a map's projection changes."""
        to_data = self.get_transform() - axes_of(self).transData
        return transformed(to_data, np.asarray(self.get_offsets()))

    def _own_size(self) -> GlyphSize:
        return self.sizing.resolve(*self.axes_sizes())

    def _leave_cells(self) -> None:
        """Glyphs that were given offsets no longer have a cell each."""
        if self.sizing.in_cells or isinstance(self.sizing, AutoSize):
            self.sizing = AutoSize(len(self.data), self.shape, self.data.radii is not None)

    def axes_sizes(self) -> tuple[Size, Size]:
        """The sizes in points of the Axes and of one data unit."""
        if self.axes is None:
            return Size(), Size()
        ax = axes_of(self)
        points = np.asarray(ax.bbox.size) / self.pixels_per_point
        return Size(*points), Size(*(points / np.abs(ax.viewLim.size)))

    def _radius(self) -> float:
        return self.get_size() / 2 * self.pixels_per_point

    @property
    def _can_overlap(self) -> bool:
        return not self.sizing.in_cells

    def _in_paint_order(self, shown: Ints) -> Ints:
        shown = self._back_to_front(shown)
        if self._can_overlap and self.data.draw_level.any():
            shown = shown[self.data.draw_level[shown].argsort(kind="stable")]
        return shown

    def _back_to_front(self, shown: Ints) -> Ints:
        """Small glyphs go over large ones, which would hide them."""
        radii = self.data.radii
        return shown if radii is None else shown[(-radii[shown]).argsort(kind="stable")]

    @property
    def _view(self) -> BboxBase | None:
        """A map clips by its outline, and other Axes by their box."""
        if self._outline is not None:
            return self._outline.get_extents()
        return self.get_clip_box() if self.get_clip_on() else None

    @property
    def _outline(self) -> Path | None:
        path = self.get_clip_path() if self.get_clip_on() else None
        return path.get_fully_transformed_path() if isinstance(path, TransformedPath) else None

    def are_inside(self, centers: Points) -> Mask:
        """Which of these centres are not clipped away."""
        inside = np.isfinite(centers) if self._view is None else are_in_box(centers, self._view)
        if self._outline is not None:
            inside[inside] = self._outline.contains_points(as_pairs(centers[inside]))
        return inside

    def _in_view(self, centers: Points, reach: float) -> Ints:
        if self.shortcuts and self._view is not None:
            return np.flatnonzero(are_in_box(centers, self._view.padded(reach + 2)))
        return np.flatnonzero(np.isfinite(centers))

    def _padding(self, dimension: int) -> Padding | None:
        if self.axes is None or self.sizing.in_cells:
            return None
        reach = self._radius() * (1 if dimension else self.shape.aspect)
        before = after = reach if self.data.radii is None else reach * self.data.radii
        if self.labels and self.labels.forced and dimension:
            before = before + 1.3 * self.glyph_size().font_size * self.pixels_per_point
        return Padding(self._in_data()[:, dimension], before, after)


def are_in_box(centers: Points, box: BboxBase) -> Mask:
    """Those on its edge are, to half a pixel."""
    box = box.padded(0.5)
    x, y = centers.real, centers.imag
    inside: Mask = (x >= box.xmin) & (x <= box.xmax) & (y >= box.ymin) & (y <= box.ymax)
    return inside


def transformed(transform: Transform, points: Floats) -> Floats:
    """A projection gives infinity for a point that it cannot show."""
    with np.errstate(invalid="ignore"):
        found: Floats = transform.transform(points)
    return found
