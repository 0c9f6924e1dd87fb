"""Glyphs at their coordinates, on ordinary axes."""

import math
from functools import partial

import numpy as np

from ..algorithms import dodge
from ..drawing.shape import bind
from ..drawing.sizing import LABEL_SIZE, PointSize, size_for
from ..drawing.style import Style
from ..drawing.text.labels import Labels
from ..errors import GlyphError
from ..lengths import Margins, Size
from ..options import Options
from ..stats.bins import ViewFrame
from ..tables.formatting import text_of
from .base import Arrangement, Fit, LayoutInput, Placement, PlaneAxes, natural_side
from .dodging import Dodge

# In points.
LEVEL_TICK_WIDTH = 90.0
_WIDEST = 620.0
_MAP_WIDTH = 640.0
_NATURAL_HEIGHT = 0.76
_ROOMIER_TO_DODGE = 1.25
_NARROW_INCHES = 5
_ROOMIER_SUMMARY = 1.5


class XYLayout(Arrangement):
    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        frame = glyphs.data.frame
        assert glyphs.plane is not None
        assert frame.xy is not None
        self.shape = bind(glyphs.shape, glyphs.data, on_grid=False)
        self.can_grow &= not isinstance(frame, ViewFrame)
        self._plane = glyphs.plane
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
        is_bare = self._plane.shapes is not None and options.ax is None
        self.margins = Margins(1, 1, 1, 1) if is_bare else self._margins()

    @staticmethod
    def check(options: Options, count: int) -> None:
        if options.x is not None:
            options.forbid("x", ["layout"], "both say where the glyphs go")
        cause = "x" if options.x is not None else f"layout={options.layout!r}"
        options.forbid(cause, ["sort", "group", "ncols", "per_page"], "only one of them is a grid")
        if options.layout == "map" and isinstance(options.by, list):
            raise GlyphError(
                "layout='map' needs a shape for each glyph. Use df.dissolve in place of by."
            )
        if options.dodge and count > dodge.MAX_ROWS:
            raise GlyphError(
                f"dodge moves at most {dodge.MAX_ROWS:,} glyphs, not {count:,}. "
                "Use rows=, or layout='similar', in which none overlap."
            )

    def natural(self) -> Fit:
        if isinstance(self._data.frame, ViewFrame):
            return self.within(self._data.frame.view.size)
        width = natural_side(len(self._data), _WIDEST)
        if self._options.dodge:
            width *= _ROOMIER_TO_DODGE
        if self._plane.shapes:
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
            axes=PlaneAxes(self._plane, size, self._tick_size, self._label_size, dodge),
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

    @property
    def _height_share(self) -> float:
        """The natural height, as a share of the width."""
        if self._plane.shapes is None:
            return _NATURAL_HEIGHT
        left, bottom, right, top = self._plane.shapes.bounds()
        share = (top - bottom) * self._plane.shapes.aspect / (right - left) if right > left else 1
        return float(np.clip(share, 0.3, 2))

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
