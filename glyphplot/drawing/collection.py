"""The one artist that draws every shape."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import MouseEvent, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import Collection
from matplotlib.path import Path
from matplotlib.patheffects import PathEffectRenderer
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, BboxBase, Transform

from ..algorithms.layers import layers
from ..arrays import Floats, Ints, Points, as_pairs, as_points
from ..encoding.colors import Colors
from ..encoding.coordinates import Coordinate, Offsets, as_offsets, on_axis
from ..encoding.glyph_data import GlyphData
from ..encoding.update import with_table
from ..errors import GlyphError
from ..mpl_private import clipped_gc, copy_hatch_width, hatch_color, is_on_other_canvas
from ..options import check_size
from ..sizes import POINTS_PER_INCH, Size
from .autoscale import MarginKeeper, Padding
from .inks import Inks, distinct_colors, paper_behind
from .marks import CORNER_MARK, all_parts, badge_parts, overhang
from .painter import Painter, line_width
from .pens import distinct_pens
from .shape import Part, Shape, in_context, shape_arguments
from .sizing import AutoSize, GlyphSize, PointSize, Sizing
from .style import Style
from .text.fonts import Caption
from .text.labels import Labels
from .text.values import value_captions

# Geometry is made for this many values at a time, which bounds memory and suits the cache.
_VALUES_PER_CHUNK = 100_000
_GLYPHS_PER_CHUNK = (64, 16_384)
# Radii of marks: the first two in points, the others as shares of the glyph's.
_LARGEST_MARK = 5.5
_SMALLEST_MARK = 3.6
_SMALLEST_MARK_SHARE = 0.14
_LARGEST_MARK_SHARE = 0.5
_FEW_MARKS = 120
# Over the lines and areas of a map, even one that is drawn afterwards.
_ZORDER = 2.2
# Beside a highlight: the opacity of the other glyphs, and how much thicker its own lines are.
_RECEDED = 0.33
_BOLD = 1.3
# A glyph can be picked within this many pixels, however small it is.
_LEAST_PICK_RADIUS = 2


class GlyphCollection(Collection):
    """Glyphs as one matplotlib artist, which behaves like the result of ``scatter``.

    Make one with a glyph's ``artist`` method. Row colours are its face colours, or its array
    through its colormap. Where glyphs overlap, each is painted whole and in row order, except
    that a classifier's doubtful and wrong rows come last.
    """

    def __init__(
        self,
        shape: Shape,
        data: GlyphData,
        offsets: Any,
        sizing: Sizing,
        style: Style,
        labels: Labels | None = None,
    ) -> None:
        self.shape = shape
        self.data = data
        self.sizing = sizing
        self.style = style
        self.labels = labels
        # The columns that gave the offsets, which ``set_data`` reads from the next table,
        # and the transform that took those to data coordinates.
        self.coordinates: tuple[Coordinate, ...] = ()
        self.projection: Transform | None = None
        # Off, every glyph is drawn alone and in full. Tests compare the two.
        self.shortcuts = True
        # If set, each glyph is an SVG group, "row-" and a number that counts up from this.
        self.first_id: int | None = None
        self._texts: list[Text] = []
        self._unconverted: Offsets | None = None
        self._keeper: MarginKeeper | None = None
        # Panels that share a key: all take the size of the smallest.
        self.same_size_as: list[GlyphCollection] = []
        self.thickest_line = math.inf
        self.annotated = False
        # In a grid that may be sorted: each glyph's block.
        self.blocks: Ints | None = None
        # What was done to the rows, for the guides to say.
        self.note = data.note
        self._given: set[str] = set()
        super().__init__(linewidths=1, linestyles="solid", zorder=_ZORDER)
        # The properties that the user has set. The shape decides the others.
        self._given = set()
        self.set_offsets(offsets)
        if data.rows is not None:
            self._set_colors(data.colors)

    def set_data(self, data: Any, *, offsets: Any = None, color: Any = None) -> None:
        """Draw another table on the same scales.

        Positions and colours that came from columns follow those columns; others stay.
        """
        from_columns = offsets is None
        glyphs, offsets = with_table(self.data, data, self.coordinates, offsets, color)
        self.data = glyphs
        self._set_colors(glyphs.colors)
        if offsets is not None:
            if self.projection is not None and from_columns:
                offsets = _transformed(self.projection, np.column_stack(offsets))
            self.set_offsets(offsets)
            self._leave_cells()
        self.stale = True
        self.pchanged()

    def refresh(self) -> None:
        """Bring glyphs that depend on the view up to date, and their guides too."""

    def set_offsets(self, offsets: Any) -> None:
        """Set the centres: an n x 2 array, in any units that axes take."""
        x, y = given = as_offsets(offsets, len(self.data))
        ax: Any = self.axes
        self._unconverted = None
        if not given.are_numbers and ax is None:
            self._unconverted = given
            x = y = np.full(len(self.data), np.nan)
        elif not given.are_numbers:
            # Converted once: a collection that keeps units converts them on every draw.
            x, y = on_axis(ax.xaxis, x), on_axis(ax.yaxis, y)
        super().set_offsets(np.column_stack([x, y]).astype(float))

    def get_offset_transform(self) -> Transform:
        """As in ``scatter``, ``transform`` places the centres and leaves the shapes alone."""
        return self.get_transform()

    def set_offset_transform(self, offset_transform: Transform) -> None:
        self.set_transform(offset_transform)

    def get_paths(self) -> list[Path]:
        return []

    def set_paths(self, paths: Any) -> None:
        raise GlyphError("Glyphs take their outlines from their values. Use set_data.")

    def set_edgecolor(self, c: Any) -> None:
        super().set_edgecolor(c)
        self._note("edge", c is not None and not (isinstance(c, str) and c == "face"))

    def set_linewidth(self, lw: Any) -> None:
        super().set_linewidth(lw)
        self._note("width", lw is not None)

    def take_look_of(self, other: "GlyphCollection") -> None:
        """Look like the first glyph of another collection."""
        color = other.glyph_colors()[:1]
        self.set(facecolor=color, hatch=other.get_hatch())
        pen = {name: values[0] for name, values in other._pen_properties().items()}
        if other._is_hollow:
            self.set(facecolor="none", edgecolor=color)
        if pen["dashes"]:
            self.set_linestyle((0, pen["dashes"]))
        if "edge" in pen:
            self.set_edgecolor(pen["edge"])
        self.set_linewidth(pen.get("width", 1))
        self._note("width", "width" in pen)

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
        figure: Any = self.figure
        return float(figure.dpi / POINTS_PER_INCH)

    def centers(self) -> Points:
        """Each glyph's centre in pixels."""
        return as_points(_transformed(self.get_transform(), np.asarray(self.get_offsets())))

    def glyph_colors(self) -> Floats:
        """RGBA for each glyph, or one row for all."""
        self.update_scalarmappable()
        if not self._is_hollow:
            return np.asarray(self.get_facecolor(), dtype=float)
        if self._given & {"edge"} or self.get_array() is not None or self.data.rows is None:
            edges = np.asarray(self.get_edgecolor(), dtype=float)
            return edges if len(edges) else np.zeros((1, 4))
        return self.data.colors.rgba()

    def half_extents(self, glyphs: Any = slice(None), sized: bool = True) -> Floats:
        """How far these glyphs extend from their centres, in pixels (n or 1, by 2)."""
        radius: Floats = np.full((1, 1), self._radius())
        if sized and self.data.radii is not None:
            radius = radius * self.data.radii[glyphs, None]
        if self.data.aggregate is not None:
            return np.repeat(radius, 2, axis=1)
        mapped = self.data.values[glyphs if self.shape.feature_names else slice(1)]
        extents: Floats = self.shape.half_extents(shape_arguments(self.shape, mapped)[0]) * radius
        return extents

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
        self._draw_values(painter, shown, centers)
        renderer.open_group("labels")
        self._draw_labels(painter, shown, centers, size)
        renderer.close_group("labels")
        painter.gc.restore()
        renderer.close_group("glyphs")
        self.stale = False

    def contains(self, mouseevent: MouseEvent) -> tuple[bool, dict[str, Any]]:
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

    def get_children(self) -> list[Artist]:
        return list(self._texts)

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
        ax: Any = self.axes
        if ax is None or not self.get_transform().contains_branch(transData):
            return box
        if self._unconverted is not None:
            self.set_offsets(self._unconverted)
        box.update_from_data_xy(self._in_data())
        if self._keeper is None or self._keeper.ax is not ax:
            self._keeper = MarginKeeper(ax, self._padding)
        # Before matplotlib 3.11, add_collection leaves the view as it was.
        ax.autoscale(enable=None)
        return box.padded(0.5) if self.sizing.in_cells else box

    def _in_data(self) -> Floats:
        """The centres in the Axes' data coordinates, which a map's projection changes."""
        ax: Any = self.axes
        return _transformed(self.get_transform() - ax.transData, np.asarray(self.get_offsets()))

    def _note(self, name: str, is_given: bool) -> None:
        self._given = self._given | {name} if is_given else self._given - {name}

    @property
    def _is_hollow(self) -> bool:
        return not len(self.get_facecolor())

    def _pen_properties(self) -> dict[str, Sequence[Any]]:
        """The values that the setters have given to each field of ``Pen``."""
        widths: Any = self.get_linewidth()
        styles: Any = self.get_linestyle()
        found: dict[str, Sequence[Any]] = {
            "dashes": [
                tuple(np.divide(pattern, width or 1)) if pattern else None
                for (_, pattern), width in zip(styles, widths, strict=True)
            ],
            "hatch": [self.get_hatch()],
            "url": [url or self.get_url() for url in self.get_urls()],
        }
        if self.data.rows is not None and (colors := self.data.colors).codes is not None:
            for name, by_class in (("dashes", colors.dashes), ("hatch", colors.hatches)):
                if by_class and found[name] == [None]:
                    found[name] = [by_class[code] for code in colors.codes.tolist()]
        if "width" in self._given:
            found["width"] = list(widths)
        if "edge" in self._given:
            found["edge"] = [*map(tuple, self.get_edgecolor())] or [(0, 0, 0, 0)]  # type: ignore[arg-type]
        return found

    def _own_size(self) -> GlyphSize:
        return self.sizing.resolve(*self._axes_sizes())

    def _set_colors(self, colors: Colors) -> None:
        gradient = colors.gradient
        if gradient is None or colors.numbers is None:
            self.set_array(None)
            self.set_facecolor(colors.rgba())  # type: ignore[arg-type]
            return
        if self.get_cmap() is not gradient.cmap:
            self.set_cmap(gradient.cmap)
            self.set_norm(gradient.norm())
        # Such values take the colour of their end; matplotlib would mask them as missing.
        numbers = colors.numbers
        unplottable = np.isinf(numbers) | ((numbers <= 0) & (gradient.scale.kind == "log"))
        self.set_array(np.where(unplottable, numbers.clip(*self.get_clim()), numbers))

    def _leave_cells(self) -> None:
        """Glyphs that were given offsets no longer have a cell each."""
        if self.sizing.in_cells or isinstance(self.sizing, AutoSize):
            self.sizing = AutoSize(len(self.data), self.shape, self.data.radii is not None)

    def _axes_sizes(self) -> tuple[Size, Size]:
        """The sizes in points of the Axes and of one data unit."""
        ax: Any = self.axes
        if ax is None:
            return Size(), Size()
        points = ax.bbox.size / self.pixels_per_point
        return Size(*points), Size(*(points / np.abs(ax.viewLim.size)))

    def _radius(self) -> float:
        return self.get_size() / 2 * self.pixels_per_point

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
            # While it rasterizes, a vector backend's renderer hands its methods over to Agg's.
            raster=isinstance(getattr(renderer.draw_path, "__self__", None), RendererAgg),
            shortcuts=self.shortcuts,
            capstyle=self.get_capstyle() or "round",
            hatch_color=hatch_color(self),
        )

    @property
    def _can_overlap(self) -> bool:
        return not self.sizing.in_cells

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
        shown = self._in_paint_order(shown)
        step = int(np.clip(_VALUES_PER_CHUNK // max(data.values.shape[1], 1), *_GLYPHS_PER_CHUNK))
        for start in range(0, len(shown), step):
            glyphs = shown[start : start + step]
            layer = self._layers(painter, centers[glyphs], mark)
            distinct, codes = distinct_colors(colors, glyphs)
            pens, color_of_pen, codes = distinct_pens(properties, glyphs, codes)
            order = (layer * len(pens) + codes).argsort(kind="stable")
            glyphs = glyphs[order]
            ids = [] if self.first_id is None else [f"row-{self.first_id + i}" for i in glyphs]
            parts = all_parts(shape, data[glyphs], mark, pens, self._is_hollow)
            inks = Inks(distinct[color_of_pen], paper)
            painter.paint(parts, centers[glyphs], inks, codes[order], layer[order], ids, pens)
        wrong = shown[data.is_wrong[shown]]
        has_badges = shape.shows_values and data.radii is None
        if (
            has_badges
            and self._can_overlap
            and self.first_id is None
            and 1 < len(wrong) <= _FEW_MARKS
        ):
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
            if at_size.font_size and look.can_show(len(glyphs)):
                muted = highlighted is not None and not look.bold
                # In cells, labels keep to one line whatever their glyphs' sizes.
                extents = self.half_extents(glyphs, sized=not self.sizing.in_cells)
                self._texts += look.draw(
                    self, painter, glyphs, centers[glyphs], extents, at_size, muted
                )

    def _draw_values(self, painter: Painter, shown: Ints, centers: Points) -> None:
        if self.annotated:
            if self.data.highlighted is not None:
                shown = shown[self.data.highlighted[shown]]
            for center in np.unique(centers[shown]):
                captions, backing = value_captions(
                    self, shown[centers[shown] == center], self._obstacles()
                )
                self._paint_plainly(painter, [backing], np.array([center]))
                self._draw_captions(painter, captions, center)

    def _obstacles(self) -> list[tuple[complex, Any]]:
        """The centres and sizes of what printed values must keep clear of, around a glyph."""
        return []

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

    def _in_paint_order(self, shown: Ints) -> Ints:
        shown = self._back_to_front(shown)
        if self._can_overlap and self.data.draw_level.any():
            shown = shown[self.data.draw_level[shown].argsort(kind="stable")]
        return shown

    def _back_to_front(self, shown: Ints) -> Ints:
        """Small glyphs go over large ones, which would hide them."""
        radii = self.data.radii
        return shown if radii is None else shown[(-radii[shown]).argsort(kind="stable")]

    def _layers(self, painter: Painter, centers: Points, mark: float) -> Ints:
        """A layer for each glyph, such that those in one layer can be painted together."""
        if not self.shortcuts or self.first_id is not None:
            return np.arange(len(centers))
        if not self._can_overlap:
            return np.zeros(len(centers), dtype=np.intp)
        half = (
            np.full(2, overhang(mark))
            if self.data.has_marks or self.data.aggregate
            else [self.shape.aspect, 1]
        )
        if self.data.has_marks and not self.shape.shows_values:
            half = [2, 2]
        # Lines and their soft edges reach a little beyond the geometry.
        spill = (
            1.5
            * max(painter.width, *self._pen_properties().get("width", [0]))
            * painter.pixels_per_point
            + 1
        )
        return layers(centers, *(2 * painter.radius * np.array(half) + spill))

    def _mark_radius(self, radius: float) -> float:
        """The radius of a mark, as a share of the glyph's."""
        point = self.pixels_per_point / radius
        usual = min(CORNER_MARK, max(_LARGEST_MARK * point, _SMALLEST_MARK_SHARE))
        # A few marks stay readable however small the glyphs, where there is room around them.
        if self._can_overlap and 0 < np.count_nonzero(self.data.draw_level) <= _FEW_MARKS:
            return max(usual, min(_SMALLEST_MARK * point, _LARGEST_MARK_SHARE))
        return usual

    @property
    def _view(self) -> BboxBase | None:
        return self.get_clip_box() if self.get_clip_on() else None

    def _in_view(self, centers: Points, reach: float) -> Ints:
        inside = np.isfinite(centers)
        if self.shortcuts and self._view is not None:
            box = self._view.padded(reach + 2)
            x, y = centers.real, centers.imag
            inside &= (x > box.xmin) & (x < box.xmax) & (y > box.ymin) & (y < box.ymax)
        return np.flatnonzero(inside)

    def _padding(self, dimension: int) -> Padding | None:
        if self.axes is None or self.sizing.in_cells:
            return None
        before: Any = self._radius() * (1 if dimension else self.shape.aspect)
        before = after = before if self.data.radii is None else before * self.data.radii
        if self.labels and self.labels.forced and dimension:
            before = before + 1.3 * self.glyph_size().font_size * self.pixels_per_point
        return Padding(self._in_data()[:, dimension], before, after)


def _transformed(transform: Transform, points: Floats) -> Floats:
    """A projection gives infinity for a point that it cannot show."""
    with np.errstate(invalid="ignore"):
        found: Floats = transform.transform(points)
    return found
