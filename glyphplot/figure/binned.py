"""The artist for bins: a faint cloud of all the rows, and glyphs that follow the view."""

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.image import BboxImage

from ..arrays import Ints, Points
from ..drawing.collection import GlyphCollection
from ..drawing.curves import CIRCLE
from ..drawing.inks import paper_behind
from ..drawing.painter import Painter
from ..drawing.shape import Part, in_context
from ..drawing.sizing import BinSize, PointSize, size_for
from ..drawing.text.fonts import LINE_HEIGHT
from ..drawing.text.labels import Labels
from ..stats.bins import Binned, Binner, View, is_same_view

# The opacity of a dot of the cloud with one row under it, and with the most.
_DOT_OPACITY = (0.2, 0.3)
_BACKING_OPACITY = 0.75


class BinnedCollection(GlyphCollection):
    binner: Binner
    binned: Binned
    _whole_limits: Any

    def start(self, binner: Binner, binned: Binned) -> None:
        """Begin with these bins, or with others if the Axes' view is not the one they are for."""
        self.binner = binner
        self._whole_limits = self._view_now().limits
        self._show(binned)
        self.figure.canvas.mpl_connect("draw_event", self._after_draw)
        self.refresh()

    def refresh(self) -> None:
        self._follow_view()
        self.pchanged()

    def draw(self, renderer: RendererBase) -> None:
        self._follow_view()
        super().draw(renderer)

    def _follow_view(self) -> None:
        view = self._view_now()
        if not is_same_view(view, self.binned.view):
            self._show(self.binner.bin(view, zoomed=view.limits != self._whole_limits))

    def _after_draw(self, event: object) -> None:
        """Guides cannot be replaced during a draw."""
        self.pchanged()

    def _view_now(self) -> View:
        ax: Any = self.axes
        scales = tuple(_straightener(axis) for axis in (ax.xaxis, ax.yaxis))
        return View((ax.get_xlim(), ax.get_ylim()), self._axes_sizes()[0], scales)

    def _show(self, binned: Binned) -> None:
        ax: Any = self.axes
        options = self.binner.options
        self.binned = binned
        self.data = binned.data
        self.note = binned.note
        self._set_colors(binned.data.colors)
        self.set_offsets((ax.transAxes - ax.transData).transform(binned.centers))
        self.shape = in_context(self.shape, summary=binned.cell is not None)
        font_size = self.sizing.font_size  # type: ignore[attr-defined]
        if binned.cell is None:
            size = size_for(
                self.shape, len(binned.data) or 1, binned.view.size, binned.data.radii is not None
            )
            self.sizing = PointSize(options.point_size or size, font_size)
            labels = Labels(forced=bool(options.labelled), any_side=True)
        else:
            lines = binned.data.detail_lines * (options.labelled is not False)
            cells = self.binner.cells(binned.view.size)
            self.sizing = BinSize(cells, font_size, lines, options.point_size)
            labels = Labels(forced=True, brief=True)
        self.labels = None if options.labelled is False else labels

    def centers(self) -> Points:
        """A glyph and the count under it are centred in their cell together."""
        lines = self.data.detail_lines if self.labels else 0
        lift = LINE_HEIGHT * self.glyph_size().font_size * lines / 2
        return super().centers() + 1j * lift * self.pixels_per_point

    def _padding(self, dimension: int) -> None:
        """The cells are inside the view by construction."""

    def _draw_glyphs(self, painter: Painter, shown: Ints, centers: Points) -> None:
        if self.binned.cloud is not None:
            self._draw_cloud(painter.renderer)
            paper = paper_behind(self)
            backing = Part(
                CIRCLE[None], fill=(*paper[:3], _BACKING_OPACITY), line=None, curved=True
            )
            self._paint_plainly(painter, [backing], centers[shown])
        super()._draw_glyphs(painter, shown, centers)

    def _draw_cloud(self, renderer: RendererBase) -> None:
        counts = self.binned.cloud
        least, most = _DOT_OPACITY
        depth = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 8))
        dots = np.empty((*counts.shape, 4), dtype=np.uint8)
        dots[..., :3] = 255 * (np.array(to_rgb(self.style.text_color)) + 0.5) / 2
        dots[..., 3] = 255 * np.where(counts, least + (most - least) * depth, 0)
        ax: Any = self.axes
        image = BboxImage(ax.bbox, origin="lower", interpolation="nearest", data=dots)
        image.set_figure(self.figure)
        image.draw(renderer)


def _straightener(axis: Any) -> Any:
    return np.asarray if axis.get_scale() == "linear" else axis.get_transform().transform
