"""The one artist that draws every shape."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.patheffects import PathEffectRenderer
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from ..algorithms.boxes import Placer
from ..algorithms.layers import layers
from ..arguments import OffsetsLike, Source, TableLike
from ..arrays import Floats, Ints, Points
from ..encoding.glyph_data import GlyphData
from ..encoding.update import with_table
from ..errors import GlyphError
from ..mpl_private import clipped_gc, copy_hatch_width, hatch_color
from ..rows.coordinates import Coordinate
from ..scales.spec import Spec
from .class_parts import CORNER_MARK, badge_parts, ring_growth
from .inks import Inks, distinct_colors, paper_behind
from .marks import all_parts, overhang
from .painter import Painter, is_raster, line_width
from .pens import distinct_pens
from .placed import transformed
from .shape import Part, Shape, in_context
from .sizing import CELL_FILL, GlyphSize, Labels, PlannedSize, Sizing
from .style import Style
from .styled import StyledGlyphs
from .text.fonts import Caption
from .text.labels import draw_labels
from .text.values import value_captions

# Geometry is made for this many values at a time, which bounds memory and suits the cache.
_VALUES_PER_CHUNK = 100_000
_GLYPHS_PER_CHUNK = (64, 16_384)
# Past this many glyphs, a shape may save time by painting its hairlines as fills.
_MOST_STROKED = 5_000
# Radii of marks: the first two in points, the others as shares of the glyph's.
_LARGEST_MARK = 5.5
_SMALLEST_MARK = 3.6
_SMALLEST_MARK_SHARE = 0.14
_LARGEST_MARK_SHARE = 0.5
_FEW_MARKS = 120
# Beside a highlight: the opacity of the other glyphs, and how much thicker its own lines are.
_RECEDED = 0.33
_BOLD = 1.3


class GlyphCollection(StyledGlyphs):
    """Glyphs as one matplotlib artist, which behaves like the result of ``scatter``.

    Make one with a glyph's ``artist`` method. Row colours are its face colours, or its array
    through its colormap. Where glyphs overlap, each is painted whole and in row order, except
    that a classifier's doubtful and wrong rows come last.
    """

    # In points.
    thickest_line = math.inf

    def __init__(
        self,
        shape: Shape,
        data: GlyphData,
        offsets: OffsetsLike,
        sizing: Sizing,
        style: Style,
        labels: Labels | None = None,
    ) -> None:
        # The columns that gave the offsets, which ``set_data`` reads from the next table,
        # and the transform that took those to data coordinates.
        self.coordinates: tuple[Coordinate, ...] = ()
        self.projection: Transform | None = None
        # If set, each glyph is an SVG group, "row-" and a number that counts up from this.
        self.first_id: int | None = None
        self._texts: list[Text] = []
        self.annotated = False
        # In a grid that may be sorted: each glyph's block.
        self.blocks: Ints | None = None
        super().__init__(shape, data, sizing, style, labels)
        # What matplotlib's constructor has set is not the user's choice.
        self._given = frozenset()
        self.set_offsets(offsets)
        if data.made_from is not None:
            self._set_colors(data.colors)

    def set_data(
        self, data: TableLike, *, offsets: OffsetsLike = None, color: Source = None
    ) -> None:
        """Draw another table on the same scales.

        Positions and colours that came from columns follow those columns; others stay.
        """
        if isinstance(self.sizing, PlannedSize) and not self.data.is_summary:
            raise GlyphError("set_data does not refill a table's cells. Draw a new plot.")
        self.data, places = with_table(self.data, data, color, offsets, self.coordinates)
        self._set_colors(self.data.colors)
        self.labels = self.labels and replace(self.labels, captions={})
        if places is not None:
            if self.projection is not None and offsets is None:
                self.set_offsets(transformed(self.projection, np.column_stack(places)))
            else:
                self.set_offsets(places)
            self._leave_cells()
        self.stale = True
        self.pchanged()

    def refresh(self) -> None:
        """Bring glyphs that depend on the view up to date, and their guides too."""

    def get_paths(self) -> list[Path]:
        return []

    def set_paths(self, paths: object) -> None:
        raise GlyphError("Glyphs take their outlines from their values. Use set_data.")

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        if self._unconverted is not None:
            self.set_offsets(self._unconverted)
        renderer.open_group("glyphs", gid=self.get_gid())
        size = self.glyph_size()
        centers = self.centers()
        painter = self._painter(renderer, size)
        marks = painter.radius * (0.1 + overhang(self._mark_radius(painter.radius)))
        shown = self._in_view(centers, marks + 3 * size.font_size * self.pixels_per_point)
        self._texts = []
        self._draw_glyphs(painter, shown, centers)
        has_texts = self.labels or self.annotated or self.data.highlighted is not None
        if has_texts and not self.sizing.in_cells:
            shown = shown[self.are_inside(centers[shown])]
        self._draw_values(painter, shown, centers)
        renderer.open_group("labels")
        self._draw_labels(painter, shown, centers, size)
        renderer.close_group("labels")
        painter.gc.restore()
        renderer.close_group("glyphs")
        self.stale = False

    def get_children(self) -> list[Artist]:
        return list(self._texts)

    def _painter(self, renderer: RendererBase, size: GlyphSize) -> Painter:
        gc = clipped_gc(self, renderer)
        gc.set_snap(bool(self.get_snap()))
        gc.set_joinstyle(self.get_joinstyle() or "round")
        gc.set_antialiased(bool(np.all(self.get_antialiased())))
        gc.set_sketch_params(*self.get_sketch_params() or ())
        copy_hatch_width(self, gc)
        effects = self.get_path_effects()
        return Painter(
            renderer=PathEffectRenderer(effects, renderer) if effects else renderer,
            gc=gc,
            pixels_per_point=self.pixels_per_point,
            radius=size.size / 2 * self.pixels_per_point,
            width=min(line_width(size.size), self.thickest_line),
            raster=is_raster(renderer),
            shortcuts=self.shortcuts,
            capstyle=self.get_capstyle() or "round",
            hatch_color=hatch_color(self),
        )

    def _draw_glyphs(self, painter: Painter, shown: Ints, centers: Points) -> None:
        colors = self.glyph_colors()
        highlighted = self.data.highlighted
        if highlighted is None:
            self._paint(painter, self.shape, shown, centers, colors)
            return
        rest, chosen = shown[~highlighted[shown]], shown[highlighted[shown]]
        self._paint_rest(painter, rest, centers, colors * [1, 1, 1, _RECEDED])
        bold = replace(painter, width=_BOLD * painter.width)
        self._paint(
            bold, in_context(self.shape, overlaid=len(chosen) or 1), chosen, centers, colors
        )

    def _paint_rest(self, painter: Painter, shown: Ints, centers: Points, colors: Floats) -> None:
        self._paint(painter, self.shape, shown, centers, colors)

    def _paint(
        self, painter: Painter, shape: Shape, shown: Ints, centers: Points, colors: Floats
    ) -> None:
        data = self.data
        properties = self._pen_properties()
        paper = paper_behind(self)
        mark = self._mark_radius(painter.radius)
        point = painter.pixels_per_point / painter.radius
        shown = self._in_paint_order(shown)
        is_crowd = len(shown) > _MOST_STROKED
        step = int(np.clip(_VALUES_PER_CHUNK // max(data.values.shape[1], 1), *_GLYPHS_PER_CHUNK))
        for start in range(0, len(shown), step):
            glyphs = shown[start : start + step]
            layer = self._layers(painter, centers[glyphs], mark)
            distinct, codes = distinct_colors(colors, glyphs)
            pens, color_of_pen, codes = distinct_pens(properties, glyphs, codes)
            order = (layer * len(pens) + codes).argsort(kind="stable")
            glyphs = glyphs[order]
            ids = [] if self.first_id is None else [f"row-{self.first_id + i}" for i in glyphs]
            inks = Inks(distinct[color_of_pen], paper)
            if is_crowd and data.radii is None and not self._is_hollow:
                shape = in_context(shape, hairline=painter.hairline(inks, pens))
            parts = all_parts(shape, data[glyphs], mark, point, pens, self._is_hollow)
            painter.paint(parts, centers[glyphs], inks, codes[order], layer[order], ids, pens)
        wrong = shown[data.is_wrong[shown]]
        may_hide_badges = data.has_badges and data.radii is None and self._can_overlap
        if may_hide_badges and self.first_id is None and 1 < len(wrong) <= _FEW_MARKS:
            # Mistakes crowd at boundaries, where one would hide another's badge.
            distinct, codes = distinct_colors(colors, wrong)
            parts = list(badge_parts(shape, data[wrong], mark))
            one_by_one = np.arange(len(wrong))
            painter.paint(parts, centers[wrong], Inks(distinct, paper), codes, one_by_one)

    def _draw_labels(self, painter: Painter, shown: Ints, centers: Points, size: GlyphSize) -> None:
        labels, highlighted = self.labels, self.data.highlighted
        if labels is None:
            return
        jobs = [(labels, shown, size)]
        if highlighted is not None:
            bold = replace(labels, forced=True, bold=True, backed=True, named=True)
            readable = size if size.font_size else GlyphSize(size.size, self.style.fontsize, 120)
            rest = (
                shown[:0] if labels.any_side and not labels.forced else shown[~highlighted[shown]]
            )
            jobs = [
                (labels, rest, size),
                (
                    bold,
                    shown[highlighted[shown]],
                    readable._replace(label_width=1.1 * readable.label_width),
                ),
            ]
        for look, glyphs, at_size in jobs:
            if at_size.font_size and len(glyphs):
                muted = highlighted is not None and not look.bold
                # In cells, labels keep to one line whatever their glyphs' sizes.
                extents = self.half_extents(glyphs, sized=not self.sizing.in_cells)
                self._texts += draw_labels(
                    look, self, painter, glyphs, centers[glyphs], extents, at_size, muted
                )

    def _draw_values(self, painter: Painter, shown: Ints, centers: Points) -> None:
        if not self.annotated:
            return
        if self.data.highlighted is not None:
            shown = shown[self.data.highlighted[shown]]
        for center in np.unique(centers[shown]):
            placer = Placer(self._room_for_values())
            placer.avoid(*self._names_around())
            captions, backing = value_captions(self, shown[centers[shown] == center], placer)
            self._paint_plainly(painter, backing, np.array([center]))
            self._draw_captions(painter, captions, center)

    def _room_for_values(self) -> Floats | None:
        """The corners of a glyph's cell above its label, in points from its centre."""
        if not self.sizing.in_cells:
            return None
        across, up = self.axes_sizes()[1].width / 2, self.get_size() / 2 / CELL_FILL
        return np.array([[-across, -up], [across, up]])

    def _names_around(self) -> tuple[Points, Floats]:
        """The boxes of a glyph's texts, in points from its centre. Its label is under it."""
        radius = self.get_size() / 2
        return np.array([-1j * (radius + 20)]), np.array([[4 * radius, 40]])

    def _paint_plainly(self, painter: Painter, parts: list[Part], centers: Points) -> None:
        """Paint parts that have no row's colour, at each of these centres."""
        zeros = np.zeros(len(centers), dtype=np.intp)
        painter.paint(parts, centers, Inks(np.ones((1, 4)), paper_behind(self)), zeros, zeros)

    def _draw_captions(
        self, painter: Painter, captions: Sequence[Caption], center: complex
    ) -> None:
        place = Affine2D().scale(self.pixels_per_point).translate(center.real, center.imag)
        for caption in captions:
            text = caption.artist(self.style.font, transform=place, color=self.style.text_color)
            text.set_figure(self.figure)
            text.set(
                clip_box=self.get_clip_box(), clip_on=self.get_clip_on() and self.sizing.in_cells
            )
            text.draw(painter.renderer)
            self._texts.append(text)

    def _layers(self, painter: Painter, centers: Points, mark: float) -> Ints:
        """A layer for each glyph, such that those in one layer can be painted together."""
        if not self.shortcuts or self.first_id is not None:
            return np.arange(len(centers))
        data = self.data
        if not (self._can_overlap or data.has_rings):
            return np.zeros(len(centers), dtype=np.intp)
        reach = np.array([self.shape.aspect, 1.0])
        if data.has_rings:
            reach[:] = 2 * ring_growth(painter.pixels_per_point / painter.radius)
        elif data.needs_square or data.outside.any():
            reach[:] = overhang(mark)
        # Lines and their soft edges reach a little beyond the geometry.
        widest = max(painter.width, *self._pen_properties().get("width", [0]))
        spill = 1.5 * widest * painter.pixels_per_point + 1
        return layers(centers, *(2 * painter.radius * reach + spill))

    def _mark_radius(self, radius: float) -> float:
        """The radius of a mark, as a share of the glyph's."""
        point = self.pixels_per_point / radius
        usual = min(CORNER_MARK, max(_LARGEST_MARK * point, _SMALLEST_MARK_SHARE))
        # A few marks stay readable however small the glyphs, where there is room around them.
        if self._can_overlap and 0 < np.count_nonzero(self.data.draw_level) <= _FEW_MARKS:
            return max(usual, min(_SMALLEST_MARK * point, _LARGEST_MARK_SHARE))
        return usual


def panels_on(spec: Spec, figure: Figure) -> list[GlyphCollection]:
    """The glyphs in a figure whose scales stem from the same fit as this spec."""
    return [
        each
        for ax in figure.axes
        for each in ax.collections
        if isinstance(each, GlyphCollection) and each.data.spec.origin is spec.origin
    ]
