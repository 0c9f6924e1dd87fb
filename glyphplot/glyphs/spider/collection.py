"""The artist for rows that share a web."""

from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.image import BboxImage
from matplotlib.transforms import Affine2D, Bbox

from ...arrays import Floats, Ints, Points, any_in_row, as_pairs
from ...drawing.collection import GlyphCollection
from ...drawing.inks import Inks, distinct_colors, paper_behind
from ...drawing.painter import Painter
from ...drawing.shape import Part, shape_arguments
from ...drawing.sizing import GlyphSize
from ...drawing.text.spoke_names import Ring
from ...encoding.glyph_data import GlyphData
from ...sizes import Size
from .density import EXTENT, density_image
from .web import Web

_MOST_STROKED = 1_000
_MOST_MARKS = 300
# In points.
_THICKEST_LINE = 1.4
_MARK_RADII = (2.5, 5.5)


class WebCollection(GlyphCollection):
    """One web around each distinct offset."""

    shape: Any
    # The data and colours that the images were made from, and an image by each web's first glyph.
    _images: tuple[Any, Floats, dict[int, Any]] = (None, np.empty(0), {})

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.thickest_line = _THICKEST_LINE
        self._plans: dict[tuple[Size, float | None], tuple[float, Ring]] = {}

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        radius, ring = self._plan()
        low, high = np.array(ring.bounds(radius)) * self.pixels_per_point
        centers = as_pairs(self.centers())
        return Bbox([centers.min(axis=0) + low, centers.max(axis=0) + high])

    def glyphs_at(self, point: complex) -> Ints:
        """The glyphs whose outlines pass within the pick radius."""
        reach = self.get_pickradius() * self.pixels_per_point
        return np.flatnonzero(self._distances(point) <= reach)

    def foremost(self, glyphs: Ints, point: complex) -> int:
        return int(glyphs[self._distances(point)[glyphs].argmin()])

    def _distances(self, point: complex) -> Floats:
        """From a point to each outline, in pixels."""
        tips = self.shape.tips(self.data.values) * self._radius()
        edges = np.roll(tips, -1, axis=1) - tips
        toward = (point - self.centers())[:, None] - tips
        along = np.clip((toward * edges.conj()).real / (np.abs(edges) ** 2 + 1e-12), 0, 1)
        gaps = np.fmin(np.abs(toward - along * edges), np.abs(toward))
        nearest: Floats = np.where(np.isnan(gaps), np.inf, gaps).min(axis=1)
        return nearest

    @cached_property
    def _web(self) -> Web:
        return Web(self.shape, self.data.source.spec, self.style)

    def _own_size(self) -> GlyphSize:
        if not self.sizing.in_cells:
            return super()._own_size()
        return GlyphSize(2 * self._in_cell(self._cell(), None)[0])

    def _plan(self) -> tuple[float, Ring]:
        """The radius in points, and the names around it."""
        radius = self.get_size() / 2
        if not self.sizing.in_cells:
            return radius, self._in_cell(Size(8, 8) * radius, radius)[1]
        is_own = radius == self._own_size().size / 2
        return radius, self._in_cell(self._cell(), None if is_own else radius)[1]

    def _cell(self) -> Size:
        return Size(*np.round([*self._axes_sizes()[1]], 3))

    def _in_cell(self, cell: Size, largest: float | None) -> tuple[float, Ring]:
        if (cell, largest) not in self._plans:
            self._plans = dict(list(self._plans.items())[-1:])
            self._plans[cell, largest] = self._web.in_cell(cell, largest)
        return self._plans[cell, largest]

    def _leave_cells(self) -> None:
        """A web keeps its cell wherever its rows go."""

    @property
    def _can_overlap(self) -> bool:
        return True

    def _layers(self, painter: Painter, centers: Points, mark: float) -> Ints:
        return np.arange(len(centers))

    def _back_to_front(self, shown: Ints) -> Ints:
        """Colours take turns from the front, so that no class buries another."""
        codes = distinct_colors(self.glyph_colors(), shown)[1]
        order = codes.argsort(kind="stable")
        ends = np.searchsorted(codes[order], codes[order], side="right")
        depth = np.empty(len(shown), dtype=np.intp)
        depth[order] = ends - np.arange(len(shown))
        return shown[(-depth).argsort(kind="stable")]

    def _mark_radius(self, radius: float) -> float:
        marks = np.clip(np.count_nonzero(self.data.draw_level), 1, _MOST_MARKS)
        return float(np.clip(30 / marks**0.5, *_MARK_RADII)) * self.pixels_per_point / radius

    def _draw_glyphs(self, painter: Painter, shown: Ints, centers: Points) -> None:
        hubs, webs = np.unique(centers[shown], return_inverse=True)
        if not len(hubs):
            return
        grid = self.shape.grid(self.data.values.shape[1], self._web.rings())
        behind = self._reference(Part(None, fill="ghost", line=None))
        self._paint_on_webs(painter, grid + behind, hubs)
        if is_density(self.shape) and not self.group_id_prefix:
            for web, hub in enumerate(hubs):
                self._draw_density(painter, shown[webs == web], hub)
            shown = marked_glyphs(self.data, shown)[1]
        super()._draw_glyphs(painter, shown, centers)
        self._paint_on_webs(painter, self._reference(Part(None, line="muted", width=1.1)), hubs)
        self._draw_text(painter, hubs)

    def _reference(self, look: Part) -> list[Part]:
        if self.data.reference is None:
            return []
        return list(
            self.shape.shared_polygon(*shape_arguments(self.shape, self.data.reference), look)
        )

    def _paint_on_webs(self, painter: Painter, parts: list[Part], hubs: Points) -> None:
        zeros = np.zeros(len(hubs), dtype=np.intp)
        painter.paint(parts, hubs, Inks(np.ones((1, 4)), paper_behind(self)), zeros, zeros)

    def _draw_density(self, painter: Painter, glyphs: Ints, hub: complex) -> None:
        colors = self.glyph_colors()
        if self._images[0] is not self.data or not np.array_equal(self._images[1], colors):
            self._images = (self.data, colors.copy(), {})
        images = self._images[2]
        if glyphs[0] not in images:
            radii = self.shape.radii(self.data.values[glyphs])
            directions = self.shape.directions(radii.shape[1])
            images[glyphs[0]] = density_image(radii, directions, *distinct_colors(colors, glyphs))
        corner = (1 + 1j) * EXTENT * painter.radius
        box = Bbox(as_pairs(np.array([hub - corner, hub + corner])))
        image = BboxImage(box, origin="lower", interpolation="bilinear", data=images[glyphs[0]])
        image.set_figure(self.figure)
        image.set(clip_box=self.get_clip_box(), clip_on=self.get_clip_on())
        image.draw(painter.renderer)

    def _draw_text(self, painter: Painter, hubs: Points) -> None:
        radius, ring = self._plan()
        ticks, parts = self._web.ticks(radius, ring, paper_behind(self))
        self._paint_on_webs(painter, parts, hubs)
        for hub in hubs:
            place = Affine2D().scale(self.pixels_per_point).translate(hub.real, hub.imag)
            for caption in [*ring.captions, *ticks]:
                text = caption.artist(self.style.font, transform=place, color=self.style.text_color)
                text.set_figure(self.figure)
                if self.sizing.in_cells:
                    text.set(clip_box=self.get_clip_box(), clip_on=self.get_clip_on())
                text.draw(painter.renderer)
                self._texts.append(text)


def is_density(spider: Any) -> bool:
    """Whether a spider's lines are drawn as an image of their density."""
    if spider.density is None:
        return bool(spider.glyph_context.overlaid > _MOST_STROKED)
    return bool(spider.density)


def marked_glyphs(data: GlyphData, shown: Ints) -> tuple[int, Ints]:
    """How many glyphs have marks, and those that are stroked over a density image to show them.

    Thousands would bury the web, so each kind of mark gets an evenly spaced sample.
    """
    kinds = [
        data.is_wrong,
        data.is_doubtful & ~data.is_wrong,
        any_in_row(data.outside != 0),
        any_in_row(np.isnan(data.values)),
    ]
    found = [shown[kind[shown]] for kind in kinds]
    everything = np.unique(np.concatenate(found))
    if len(everything) <= _MOST_MARKS:
        return len(everything), everything
    samples = [some[:: len(some) * len(kinds) // _MOST_MARKS + 1] for some in found]
    return len(everything), np.unique(np.concatenate(samples))
