"""Glyphs at their coordinates, on ordinary axes."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Floats
from ..drawing.binned import BinnedCollection
from ..drawing.collection import GlyphCollection
from ..drawing.shape import bind
from ..drawing.sizing import LABEL_SIZE, Labels, PointSize, size_for
from ..drawing.style import Style
from ..lengths import Margins, Size
from ..options import Options
from ..stats.bins import ViewFrame
from ..tables.formatting import text_of
from .base import Arrangement, Fit, Glyphs, Placement, natural_side
from .dodging import Dodge, move_apart
from .plane import Plane
from .units import LEVEL_TICK_WIDTH, TickText, in_units

# In points.
_WIDEST = 620.0
_MAP_WIDTH = 640.0
_NATURAL_HEIGHT = 0.76
_ROOMIER_TO_DODGE = 1.25
_NARROW_INCHES = 5
_ROOMIER_SUMMARY = 1.5


class Scatter(Arrangement):
    def __init__(self, glyphs: Glyphs, options: Options, style: Style, plane: Plane) -> None:
        super().__init__(glyphs, options, style)
        frame = glyphs.data.frame
        assert frame.xy is not None
        self.shape = bind(glyphs.shape, glyphs.data, on_grid=False)
        self._plane = plane
        self._xy = frame.xy
        self._labelled = options.labelled
        if options.labelled is None and frame.names.are_row_numbers and not frame.is_summary:
            self._labelled = False
        # In a figure of our own, the axes' text is closer in size to the key's.
        ticks, names = (0.85, 0.95) if options.ax is None else (1, 1)
        if options.figsize and options.figsize[0] < _NARROW_INCHES:
            ticks, names = 0.7, 0.8
        self._tick_size = max(style.tick_size * ticks, style.fontsize)
        self._label_size = max(style.axis_label_size * names, style.fontsize)
        self._height_share = plane.map_shape or _NATURAL_HEIGHT
        self._is_bare = plane.map_shape is not None and options.ax is None
        self.margins = Margins(1, 1, 1, 1) if self._is_bare else self._margins()

    def natural(self) -> Fit:
        width = natural_side(len(self._data), _WIDEST)
        if self._options.dodge:
            width *= _ROOMIER_TO_DODGE
        if self._plane.map_shape:
            width = max(width, _MAP_WIDTH) * min(1, self._height_share**-0.5)
        return self.at_width(width, 1)

    def at_width(self, width: float, growth: float) -> Fit:
        return self.within(Size(width, width * self._height_share * growth))

    def within(self, size: Size) -> Fit:
        data = self._data
        points = size_for(self.shape, len(data), size, data.radii is not None)
        if data.is_summary and len(data) <= 20:
            points *= _ROOMIER_SUMMARY
        points = self._options.point_size or points
        return Fit(size, points, partial(self._place, size, points))

    def _place(self, size: Size, points: float, page: int) -> Placement:
        font_size = LABEL_SIZE * self._style.text_scale
        dodge = self._dodge(font_size) if self._options.dodge else None
        if dodge:
            # Raises, while there is no figure yet, if the glyphs cannot be moved apart.
            dodge.boxes(size)
        labels = Labels(forced=bool(self._options.labelled), any_side=True)
        return Placement(
            glyphs=np.arange(len(self._data)),
            centers=self._xy,
            sizing=PointSize(points, font_size),
            labels=None if self._labelled is False else labels,
            draw=partial(self._draw, size, dodge),
        )

    def _dodge(self, font_size: float) -> Dodge:
        data = self._data
        natural_size = self.shape.natural_size if data.radii is None else None
        return Dodge(
            names=data.names(),
            detail_lines=data.detail_lines,
            aspect=1.0 if data.needs_square else self.shape.aspect,
            size=self._options.point_size or natural_size,
            labelled=self._labelled,
            radii=data.radii,
            font=self._style.font,
            font_size=font_size,
        )

    def _draw(self, size: Size, dodge: Dodge | None, ax: Axes, glyphs: GlyphCollection) -> None:
        plane = self._plane
        self._dress(ax, size)
        if plane.transform is not None:
            glyphs.set_transform(plane.transform)
        glyphs.projection = plane.projection
        if self._has_units:
            xy = self._in_units(ax, size, self._xy.T)
            glyphs.set_offsets(np.column_stack(xy))
        for layer in plane.underlay:
            layer(ax, glyphs)
        ax.add_collection(glyphs)
        if dodge:
            move_apart(ax, glyphs, dodge)
        else:
            glyphs.coordinates = plane.coordinates
        self._settle_view(ax, size, glyphs)
        for layer in plane.followers:
            layer(ax, glyphs)

    def _settle_view(self, ax: Axes, size: Size, glyphs: GlyphCollection) -> None:
        """The Axes autoscales."""

    def _dress(self, ax: Axes, size: Size) -> None:
        """An Axes of the user's keeps its frame and its names."""
        font = self._style.font
        is_own = self._options.ax is None
        if self._is_bare:
            ax.set_axis_off()
        elif is_own:
            ax.spines[["top", "right"]].set_visible(False)
        axes = (ax.xaxis, ax.yaxis)
        for axis, length, label in zip(axes, size, self._plane.labels, strict=True):
            if is_own or self._options.fontsize:
                axis.set_tick_params(labelsize=self._tick_size)
                axis.get_offset_text().set_fontsize(self._tick_size)
            if label and not axis.get_label_text():
                text = font.wrap(label, self._label_size, length)
                axis.set_label_text(text, fontsize=self._label_size, **font.plain(text))

    @property
    def _has_units(self) -> bool:
        plane = self._plane
        return bool(plane.coordinates) and plane.projection is None and plane.transform is None

    def _in_units(self, ax: Axes, size: Size, xy: Iterable[Floats]) -> list[Floats]:
        ticks = TickText(self._style.font, self._tick_size, size.width)
        columns = zip((ax.xaxis, ax.yaxis), self._plane.coordinates, xy, strict=True)
        return [in_units(*each, ticks) for each in columns]

    def _margins(self) -> Margins:
        widths = [self._style.font.width(text, self._tick_size) for text in self._y_tick_texts()]
        axis_name = 1.3 * self._label_size + 12
        return Margins(
            left=min(max(widths), LEVEL_TICK_WIDTH) + axis_name + 2,
            bottom=2.2 * self._tick_size + axis_name - 6,
            right=8,
            top=self._tick_size,
        )

    def _y_tick_texts(self) -> list[str]:
        """Texts as wide as the ticks of the y-axis will be."""
        coordinates = self._plane.coordinates
        unit = coordinates[1].unit if coordinates else None
        if unit and unit.kind in ("levels", "date", "flag"):
            return [text_of(level) for level in unit.levels] or ["2000-00"]
        ys = self._xy[:, 1]
        half_span = min(np.ptp(ys / 2) or 0.5, 1e300)
        decimals = min(max(0, 1 - math.floor(math.log10(half_span))), 5)
        return [f"-{min(np.abs(ys).max(), 999_999):.{decimals}f}"]


class Binned(Scatter):
    """Glyphs in the cells of the plane, which follow the view."""

    collection = BinnedCollection

    def __init__(self, glyphs: Glyphs, options: Options, style: Style, plane: Plane) -> None:
        super().__init__(glyphs, options, style, plane)
        self.can_grow = False
        self._encoding = glyphs.encoding

    def natural(self) -> Fit:
        assert isinstance(self._data.frame, ViewFrame)
        return self.within(self._data.frame.view.size)

    def _settle_view(self, ax: Axes, size: Size, glyphs: GlyphCollection) -> None:
        assert isinstance(glyphs, BinnedCollection)
        rows = glyphs.frame.rows
        if self._has_units and (ax.xaxis.have_units() or ax.yaxis.have_units()):
            x, y = self._in_units(ax, size, self._plane.xy)
            rows = replace(rows, xy=replace(self._plane, xy=(x, y)).positions())
        glyphs.start(rows, self._encoding, self._options.point_size, self._options.labelled)
