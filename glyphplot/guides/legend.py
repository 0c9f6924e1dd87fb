"""A matplotlib legend of classes and marks, measured so that room can be made for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.typing import LineStyleType

from ..arrays import Floats, Mask
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Part, Shape
from ..drawing.sizing import PointSize
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_SPACING
from ..drawing.text.mathtext import for_matplotlib
from ..encoding.glyph_data import GlyphData
from ..lengths import POINTS_PER_INCH, Size
from .boxes import Box, Site, text_size

_MOST_IN_A_COLUMN = 16
# In points: a wide legend has as many columns as fit in this.
_WIDE = 215.0
# In font sizes.
_HANDLE = 1.3
_HANDLE_GAP = 0.6
_SPACING = 0.3
# Text is a little larger at some resolutions than at the one that it is measured at.
_MEASURING_DPI = 200
_SPARE = Size(4, 2)


class Entry(NamedTuple):
    """A class's swatch and code, or the parts of a ``mark``."""

    text: str
    color: str = ""
    code: int | None = None
    hatch: str | None = None
    linestyle: LineStyleType | None = None
    mark: Sequence[Part] = ()
    class_id: str = ""


@dataclass(frozen=True)
class _FixedParts(Shape):
    parts: Sequence[Part]

    def shape(self, values: Floats, missing: Mask) -> Sequence[Part]:
        return self.parts


@dataclass(frozen=True)
class LegendGuide:
    title: str
    bold: bool
    entries: list[Entry]
    style: Style

    def box(self) -> Box:
        return Box(self._measure(), guides=[(0, self.add)])

    def add(self, at: complex, site: Site) -> Legend:
        legend = self._legend(site.ax, site.scale)
        legend.set_bbox_to_anchor((at.real, at.imag), site.transform)
        return legend

    def _measure(self) -> Size:
        figure = Figure((0.1, 0.1), dpi=_MEASURING_DPI)
        extent = self._legend(figure, 1).get_window_extent(FigureCanvasAgg(figure).get_renderer())
        return Size(*extent.size) * (POINTS_PER_INCH / _MEASURING_DPI) + _SPARE

    def _legend(self, parent: Axes | Figure, scale: float) -> Legend:
        size = text_size(self.style) * scale
        font = self.style.font
        handles = [self._handle(entry) for entry in self.entries]
        # The real texts are set afterwards, since a legend drops those that start with "_".
        legend = Legend(
            parent,
            handles,
            ["-"] * len(handles),
            loc="upper left",
            ncols=self._columns(),
            fontsize=size,
            frameon=False,
            alignment="left",
            borderpad=0,
            borderaxespad=0,
            labelspacing=_SPACING,
            columnspacing=1,
            markerscale=1,
            handlelength=_HANDLE * (2 if self.entries[0].linestyle else 1),
            handleheight=_HANDLE,
            handletextpad=_HANDLE_GAP,
        )
        legend.set_title(for_matplotlib(self.title))
        weight = "bold" if self.bold else "normal"
        legend.get_title().set(
            fontsize=size, fontweight=weight, linespacing=LINE_SPACING, **font.plain(self.title)
        )
        items = zip(legend.get_texts(), legend.legend_handles, self.entries, strict=True)
        for text, handle, entry in items:
            text.set(text=entry.text, linespacing=LINE_SPACING, **font.plain(entry.text))
            if entry.class_id and handle is not None:
                text.set_gid(f"class-name-{entry.class_id}")
                handle.set_gid(f"class-swatch-{entry.class_id}")
        return legend

    def _columns(self) -> int:
        count = len(self.entries)
        if not self.style.wide:
            return math.ceil(count / _MOST_IN_A_COLUMN)
        size = text_size(self.style)
        handle = (_HANDLE + _HANDLE_GAP + 1) * size
        widths = [self.style.font.width(entry.text, size) + handle for entry in self.entries]
        if sum(widths) <= _WIDE:
            return count
        return max(1, int(_WIDE / max(widths))) if count > 3 else 1

    def _handle(self, entry: Entry) -> Artist:
        if entry.linestyle is not None:
            return Line2D([], [], color=entry.color, linestyle=entry.linestyle, linewidth=1.5)
        if entry.hatch:
            return Patch(facecolor=entry.color, edgecolor="white", linewidth=0, hatch=entry.hatch)
        if not entry.mark:
            return Patch(facecolor=entry.color, edgecolor="none")
        data = GlyphData.example(np.zeros((1, 1)))
        return GlyphCollection(_FixedParts(entry.mark), data, (0, 0), PointSize(1), self.style)
