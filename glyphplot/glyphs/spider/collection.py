"""The artist for rows that share a web."""

from functools import cached_property

import numpy as np
from matplotlib.image import BboxImage
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from ...arrays import Floats, Ints, Points, any_in_row, as_pairs
from ...drawing.collection import GlyphCollection
from ...drawing.curves import CIRCLE
from ...drawing.inks import distinct_colors, paper_behind
from ...drawing.named import NamedCollection
from ...drawing.painter import Painter
from ...drawing.shape import Part, Shape, in_context, shape_arguments
from ...drawing.sizing import GlyphSize, Labels
from ...drawing.style import Style
from ...drawing.text.labels import draw_labels
from ...drawing.text.spoke_plan import SpokePlan
from ...encoding.glyph_data import GlyphData
from .density import EXTENT, density_image
from .shape import SpiderShape
from .web import Web, spoke_plan

_MOST_STROKED = 1_000
_MOST_MARKS = 300
_FEWEST_IN_A_CROWD = 10
_MOST_AVOIDED = 100
# In pixels.
_ENOUGH_ROOM = 1e3
# In points.
_DOT_RADIUS = 1.3
_NAME_WIDTH = 120.0
_MARK_RADII = (2.5, 5.5)


class WebCollection(NamedCollection):
    """One web around each distinct offset."""

    shape: SpiderShape
    # The data and colours that the images were made from, and an image by each web's first glyph.
    _images: tuple[GlyphData | None, Floats, dict[int, NDArray[np.uint8]]] = (None, np.empty(0), {})

    @staticmethod
    def spoke_plan(shape: Shape, style: Style, annotated: bool) -> SpokePlan:
        return spoke_plan(shape, style, annotated)

    def glyphs_at(self, point: complex) -> Ints:
        """The glyphs whose outlines pass within the pick radius."""
        reach = self.get_pickradius() * self.pixels_per_point
        return np.flatnonzero(self._distances(point) <= reach)

    def foremost(self, glyphs: Ints, point: complex) -> int:
        return int(glyphs[self._distances(point)[glyphs].argmin()])

    def tips(self) -> Points:
        """Each line's corners, in pixels from its centre."""
        tips: Points = self.shape.tips(self.data.values) * self._radius()
        return tips

    def _distances(self, point: complex) -> Floats:
        """From a point to each outline, in pixels."""
        tips = self.tips()
        edges = np.roll(tips, -1, axis=1) - tips
        toward = (point - self.centers())[:, None] - tips
        along = np.clip((toward * edges.conj()).real / (np.abs(edges) ** 2 + 1e-12), 0, 1)
        gaps = np.fmin(np.abs(toward - along * edges), np.abs(toward))
        nearest: Floats = np.where(np.isnan(gaps), np.inf, gaps).min(axis=1)
        return nearest

    @cached_property
    def _web(self) -> Web:
        return Web(self.shape, self.style, self.annotated)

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
        hubs = np.unique(centers[shown])
        if not len(hubs):
            return
        grid = self.shape.grid(self.data.values.shape[1], self._web.rings())
        behind = self._reference(Part(fill="faintest", line=None))
        self._paint_plainly(painter, grid + behind, hubs)
        if self.data.highlighted is None:
            self._paint_rest(painter, shown, centers, self.glyph_colors())
        else:
            GlyphCollection._draw_glyphs(self, painter, shown, centers)
        self._paint_plainly(painter, self._reference(Part(line="muted", width=1.1)), hubs)
        radius, ring = self._ring()
        ticks, backings = self._web.ticks(radius, ring, paper_behind(self))
        self._paint_plainly(painter, backings, hubs)
        for hub in hubs:
            self._draw_captions(painter, [*ring.captions, *ticks], hub)

    def _paint_rest(self, painter: Painter, shown: Ints, centers: Points, colors: Floats) -> None:
        if is_density(self.shape) and self.first_id is None:
            for hub in np.unique(centers[shown]):
                self._draw_density(painter, shown[centers[shown] == hub], hub, colors)
            shown = marked_glyphs(self.data, shown)[1]
        shape = self.shape if self.data.highlighted is None else unfilled(self.shape)
        self._paint(painter, shape, shown, centers, colors)

    def _draw_labels(self, painter: Painter, shown: Ints, centers: Points, size: GlyphSize) -> None:
        """On their lines, unless their colours are their own, and so in the legend."""
        data = self.data
        if data.highlighted is not None:
            shown = shown[data.highlighted[shown]]
        elif self.labels is None:
            return
        if not (len(shown) and (data.colors.scale or data.colors.chosen)):
            return
        spots = _loneliest_edges(self.tips()[shown] + centers[shown, None])
        size = GlyphSize(0, 1.1 * self.style.fontsize, _NAME_WIDTH)
        labels = Labels(forced=True, any_side=True, backed=True, bold=True)
        extents = np.full((1, 2), 2 * self.pixels_per_point)
        self._texts += draw_labels(labels, self, painter, shown, spots, extents, size)
        dot = _DOT_RADIUS * self.pixels_per_point / painter.radius * CIRCLE[None]
        self._paint_plainly(painter, [Part(dot, fill="ink", line=None, curved=True)], spots)

    def _reference(self, look: Part) -> list[Part]:
        reference = self.data.reference
        if reference is None or reference.for_each:
            return []
        return self.shape.shared_polygon(*shape_arguments(self.shape, reference.values), look)

    def _draw_density(self, painter: Painter, glyphs: Ints, hub: complex, colors: Floats) -> None:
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


def _loneliest_edges(tips: Points) -> Points:
    """For each outline, the middle of the edge that is furthest from the others'."""
    after = np.roll(tips, -1, axis=1)
    middles = np.where(np.isnan(after), tips, (tips + after) / 2)
    spots = np.full(len(tips), np.nan, dtype=complex)
    for line, own in enumerate(middles):
        others = np.delete(middles[: _MOST_AVOIDED + 1], min(line, _MOST_AVOIDED), axis=0)
        room = np.fmin.reduce(np.abs(others - own), axis=0, initial=_ENOUGH_ROOM)
        apart = np.fmin.reduce(np.abs(spots[:line, None] - own), axis=0, initial=_ENOUGH_ROOM)
        spots[line] = own[np.where(np.isnan(own), -1, np.minimum(room, apart / 3)).argmax()]
    return spots


def unfilled(spider: SpiderShape) -> SpiderShape:
    """The spider as it is among too many lines to fill."""
    return in_context(spider, overlaid=max(spider.glyph_context.overlaid, _FEWEST_IN_A_CROWD))


def is_density(spider: SpiderShape) -> bool:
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
