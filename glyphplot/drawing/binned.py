"""The artist for bins: a faint cloud of all the rows, and glyphs that follow the view."""

from collections.abc import Callable

import numpy as np
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from PIL import Image

from ..arrays import Floats, Ints, Points, finite_range
from ..drawing.collection import GlyphCollection
from ..drawing.curves import CIRCLE
from ..drawing.inks import paper_behind
from ..drawing.painter import Painter
from ..drawing.shape import Part, in_context
from ..drawing.sizing import BinSize, PointSize, size_for
from ..drawing.text.fonts import LINE_HEIGHT
from ..encoding.finish import Encoding, finish
from ..encoding.glyph_data import GlyphData
from ..mpl_private import clipped_gc
from ..rows.rows import Rows
from ..stats.bins import Limits, View, ViewFrame
from .artists import axes_of
from .autoscale import apply_final_box, is_autoscaled
from .sizing import Labels

# The opacity of a dot of the cloud with one row under it, and with the most.
_DOT_OPACITY = (0.2, 0.3)
_BACKING_OPACITY = 0.75
_MOST_ROUNDS = 3


class BinnedCollection(GlyphCollection):
    _rows: Rows
    _encoding: Encoding
    _largest: float | None
    _labelled: bool | None
    _font_size: float
    _whole_limits: Limits

    @property
    def frame(self) -> ViewFrame:
        assert isinstance(self.data.frame, ViewFrame)
        return self.data.frame

    def start(
        self, rows: Rows, encoding: Encoding, largest: float | None, labelled: bool | None
    ) -> None:
        """Set free limits to those of the cells, and follow the view from here on.

        ``rows`` are at their places in the Axes' own units. ``largest`` is a size in points.
        """
        self._rows = rows
        self._encoding = encoding
        self._largest = largest
        self._labelled = labelled
        self._font_size = self.glyph_size().font_size
        self._set_free_limits()
        self._whole_limits = self._view_now().limits
        self._show(self.data)
        self.refresh()

    def refresh(self) -> None:
        # Other guides may leave the Axes another size, and so other cells.
        for _ in range(_MOST_ROUNDS):
            self._follow_view()
            self.pchanged()

    def draw(self, renderer: RendererBase) -> None:
        self._follow_view()
        super().draw(renderer)

    def _set_free_limits(self) -> None:
        ax = axes_of(self)
        apply_final_box(ax)
        scales = [axis.get_transform() for axis in (ax.xaxis, ax.yaxis)]
        pairs = zip(self._view_now().scales, self._rows.xy or (), strict=True)
        straight = [straighten(along.numbers) for straighten, along in pairs]
        limits = self.frame.stat.limits(self._rows, straight, self.frame.view.size)
        others = [*ax.images, *ax.lines, *ax.patches, *ax.collections]
        for dimension, axis in enumerate((ax.xaxis, ax.yaxis)):
            if not is_autoscaled(ax, dimension):
                continue
            low, high = limits[dimension]
            if others != [self]:
                # The view is that of what was drawn before, widened only for rows beyond it.
                start, end = sorted(scales[dimension].transform(np.array(axis.get_view_interval())))
                least, most = finite_range(straight[dimension])
                low = start if start <= least else min(low, start)
                high = end if end > most else max(high, end)
            ends = scales[dimension].inverted().transform(np.array([low, high]))
            set_limits = ax.set_ylim if dimension else ax.set_xlim
            set_limits(*(ends[::-1] if axis.get_inverted() else ends))

    def _follow_view(self) -> None:
        view = self._view_now()
        if not view.is_like(self.frame.view):
            frame = self.frame.stat.in_view(self._rows, view, view.limits != self._whole_limits)
            self._show(finish(frame, self._encoding))

    def _view_now(self) -> View:
        ax = axes_of(self)
        scales = tuple(_straightener(axis) for axis in (ax.xaxis, ax.yaxis))
        return View((ax.get_xlim(), ax.get_ylim()), self.axes_sizes()[0], scales)

    def _show(self, data: GlyphData) -> None:
        self.data = data
        ax, frame = axes_of(self), self.frame
        self._set_colors(data.colors)
        self.set_offsets((ax.transAxes - ax.transData).transform(frame.shares))
        self.shape = in_context(self.shape, summary=data.is_summary)
        if frame.cloud is None:
            size = size_for(self.shape, len(data) or 1, frame.view.size, data.radii is not None)
            self.sizing = PointSize(self._largest or size, self._font_size)
            labels = Labels(forced=bool(self._labelled), any_side=True)
        else:
            lines = 0 if self._labelled is False else data.detail_lines
            cells = frame.stat.cells(frame.view.size)
            self.sizing = BinSize(cells, self._font_size, lines, self._largest)
            labels = Labels(forced=True, brief=True)
        self.labels = None if self._labelled is False else labels

    def centers(self) -> Points:
        """A glyph and the count under it are centred in their cell together."""
        lines = self.data.detail_lines if self.labels else 0
        lift = LINE_HEIGHT * self.glyph_size().font_size * lines / 2
        return super().centers() + 1j * lift * self.pixels_per_point

    def _padding(self, dimension: int) -> None:
        """The cells are inside the view by construction."""

    def _draw_glyphs(self, painter: Painter, shown: Ints, centers: Points) -> None:
        if self.frame.cloud is not None:
            self._draw_cloud(painter.renderer, self.frame.cloud)
            paper = paper_behind(self)
            backing = Part(
                CIRCLE[None], fill=(*paper[:3], _BACKING_OPACITY), line=None, curved=True
            )
            self._paint_plainly(painter, [backing], centers[shown])
        super()._draw_glyphs(painter, shown, centers)

    def _draw_cloud(self, renderer: RendererBase, counts: Ints) -> None:
        least, most = _DOT_OPACITY
        depth = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 8))
        dots = np.empty((*counts.shape, 4), dtype=np.uint8)
        dots[..., :3] = 255 * (np.array(to_rgb(self.style.text_color)) + 0.5) / 2
        dots[..., 3] = 255 * np.where(counts, least + (most - least) * depth, 0)
        # matplotlib's images are resampled as floats, which takes longer than all the glyphs.
        box = axes_of(self).bbox
        width, height = np.maximum(np.multiply(box.size, renderer.get_image_magnification()), 1)
        image = Image.fromarray(dots).resize(
            (round(width), round(height)), Image.Resampling.NEAREST
        )
        # The PDF backend makes the context that it is given opaque.
        gc = clipped_gc(self, renderer)
        renderer.draw_image(gc, box.x0, box.y0, np.array(image))
        gc.restore()


def _straightener(axis: Axis) -> Callable[[Floats], Floats]:
    return np.asarray if axis.get_scale() == "linear" else axis.get_transform().transform
