"""The one artist that draws every shape."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import MouseEvent, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import Collection
from matplotlib.patheffects import PathEffectRenderer
from matplotlib.transforms import Bbox, BboxBase, Transform

from ..arrays import Floats, Ints, Points, as_pairs, as_points
from ..errors import GlyphError, check_number
from . import overlap
from .autoscale import Needs, RoomKeeper
from .inks import Inks, distinct_colors, paper_behind
from .labels import Labels
from .marks import CORNER_MARK, Rows, all_parts, badges, overhang
from .painter import Painter, line_width
from .shape import Shape
from .sizing import CellSize, Fit, PointSize, default_size

# Geometry is made for this many values at a time, which bounds memory and suits the cache.
_VALUES_PER_CHUNK = 100_000
_MOST_ROWS_PER_CHUNK = 16_384
# Radii of marks, in points.
_LARGEST_MARK = 5.5
_SMALLEST_MARK = 3.6
_FEW_MARKS = 120


class Columns(NamedTuple):
    """Offsets as two arrays, which may differ in type."""

    x: Any
    y: Any


class Feed(Protocol):
    def update(self, artist: "GlyphCollection", data: Any, offsets: Any, color: Any) -> None: ...


class GlyphCollection(Collection):
    """Glyphs as one matplotlib artist, which behaves like the result of ``scatter``.

    Make one with a glyph's ``artist`` method. Row colours are its face colours, or its array
    through its colormap. Where glyphs overlap, each is painted whole and in row order, except
    that a classifier's doubtful and wrong rows come last.
    """

    _on_web = False

    def __init__(
        self,
        shape: Shape,
        rows: Rows,
        offsets: Any,
        sizing: PointSize | CellSize | None,
        **properties: Any,
    ) -> None:
        self.shape, self.rows, self.sizing = shape, rows, sizing
        self.labels: Labels | None = None
        self.feed: Feed | None = None
        # Off, every glyph is drawn alone and in full. Tests compare the two.
        self.shortcuts = True
        # If set, each glyph is an SVG group whose id is this and its row's position.
        self.row_id_prefix = ""
        self._unconverted: Any = None
        self._keeper: RoomKeeper | None = None
        super().__init__(**{"linewidths": 0, **properties})
        self._paths: list[Any] = []
        self.set_offsets(offsets)

    def set_data(self, data: Any, *, offsets: Any = None, color: Any = None) -> None:
        """Draw another table on the same scales.

        Positions and colours that came from columns follow those columns; others stay.
        """
        if self.feed is None:
            raise GlyphError("This collection was not made from a table.")
        self.feed.update(self, data, offsets, color)
        self.stale = True

    def set_offsets(self, offsets: Any) -> None:
        """Set the centres: an n x 2 array, in any units that axes take."""
        columns: Any = offsets
        if not isinstance(offsets, Columns):
            pairs = np.ma.filled(offsets, np.nan) if np.ma.isMA(offsets) else np.asarray(offsets)
            pairs = pairs if pairs.dtype.kind in "fiub" else np.array(offsets, dtype=object)
            if pairs.shape == (2,):
                pairs = np.tile(pairs, (len(self.rows), 1))
            columns = [
                np.array(list(each)) if each.dtype == object else each
                for each in np.atleast_2d(pairs).T
            ]
        if [np.shape(column) for column in columns] != [(len(self.rows),)] * 2:
            raise GlyphError(f"offsets must hold an x and a y for each of {len(self.rows):,} rows.")
        self._unconverted = None
        if any(column.dtype.kind not in "fiub" for column in columns):
            ax: Any = self.axes
            if ax is None:
                self._unconverted, columns = Columns(*columns), np.zeros((2, len(self.rows)))
            else:
                # Converted once: a collection that keeps units converts them on every draw.
                ax.xaxis.update_units(columns[0])
                ax.yaxis.update_units(columns[1])
                columns = ax.convert_xunits(columns[0]), ax.convert_yunits(columns[1])
        self._offsets = np.column_stack(columns).astype(float)
        self.stale = True

    def get_offset_transform(self) -> Transform:
        if self._offset_transform is None and self.axes is not None:  # type: ignore[attr-defined]
            return self.axes.transData
        return super().get_offset_transform()

    def get_size(self) -> float:
        """The glyphs' present size in points."""
        return self.fit().size

    def set_size(self, size: float) -> None:
        """Fix the glyphs' size, in points."""
        check_number("size", size, 0.1, 2000)
        self.sizing, self.stale = PointSize(size), True

    def fit(self) -> Fit:
        ax: Any = self.axes
        if ax is None:
            if not isinstance(self.sizing, PointSize):
                raise GlyphError(
                    "These glyphs take their size from an Axes. Add them to one first."
                )
            return Fit(self.sizing.size)
        room = complex(*ax.bbox.size) / self.pixels_per_point
        if isinstance(self.sizing, CellSize):
            view = ax.viewLim
            return self.sizing.fit(
                complex(room.real / abs(view.width), room.imag / abs(view.height))
            )
        sizing = self.sizing or PointSize(default_size(len(self.rows), room, self.shape.aspect))
        return sizing.fit(room)

    @property
    def pixels_per_point(self) -> float:
        figure: Any = self.figure
        return float(figure.dpi / 72)

    def centres(self) -> Points:
        """Each glyph's centre in pixels."""
        return as_points(self.get_offset_transform().transform(self._offsets))

    def row_colors(self) -> Floats:
        self.update_scalarmappable()
        colors = np.asarray(self.get_facecolor(), dtype=float)
        return colors if len(colors) else np.zeros((1, 4))

    def reach(self, rows: Any = slice(None)) -> Floats:
        """How far these glyphs extend from their centres, in pixels (n or 1, by 2)."""
        values = self.rows.values[rows if self.shape.feature_names else slice(1)]
        return self.shape.reach(self.shape.prepare(values)[0]) * self._radius(self.fit())

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        if self._unconverted is not None:
            self.set_offsets(self._unconverted)
        # While it rasterizes, a vector backend's renderer hands its methods over to Agg's.
        raster = isinstance(getattr(renderer.draw_path, "__self__", None), RendererAgg)
        renderer.open_group("glyphs", gid=self.get_gid())
        gc = renderer.new_gc()
        self._set_gc_clip(gc)  # type: ignore[attr-defined]
        gc.set_snap(False)
        gc.set_joinstyle("round")
        fit, centres = self.fit(), self.centres()
        width = float(np.max(self.get_linewidth())) or line_width(fit.size)
        effects = self.get_path_effects()
        target = PathEffectRenderer(effects, renderer) if effects else renderer
        painter = Painter(
            target, gc, self.pixels_per_point, self._radius(fit), width, raster, self.shortcuts
        )
        outermost = painter.radius * (0.1 + overhang(self._mark_radius(painter.radius)))
        shown = self._in_view(centres, outermost + 3 * fit.font * self.pixels_per_point)
        self._draw_rows(painter, shown, centres)
        if self.labels and fit.font:
            reach = self.reach(shown)
            self.labels.draw(self, painter, shown, centres[shown], reach, fit)
        elif self.labels:
            self.labels.texts = []
        gc.restore()
        renderer.close_group("glyphs")
        self.stale = False

    def _draw_rows(self, painter: Painter, shown: Ints, centres: Points) -> None:
        colors, paper = self.row_colors(), paper_behind(self)
        apart = isinstance(self.sizing, CellSize) and not self._on_web
        if not apart and (urgency := self.rows.urgency[shown]).any():
            shown = shown[urgency.argsort(kind="stable")]
        mark, pixel = self._mark_radius(painter.radius), self.pixels_per_point
        # Lines and their soft edges reach a little beyond the geometry.
        spill = 1.5 * painter.width * pixel + 1
        marked = self.rows.urgency.any() or np.any(self.rows.outside)
        box = np.full(2, overhang(mark)) if marked else np.array([self.shape.aspect, 1])
        step = min(_MOST_ROWS_PER_CHUNK, max(64, _VALUES_PER_CHUNK // self.rows.values.shape[1]))
        for start in range(0, len(shown), step):
            rows = shown[start : start + step]
            if not self.shortcuts or self.row_id_prefix or self._on_web:
                layers = np.arange(len(rows))
            elif apart:
                layers = np.zeros(len(rows), dtype=np.intp)
            else:
                layers = overlap.layers(centres[rows], *(2 * box * painter.radius + spill))
            distinct, codes = distinct_colors(colors, rows)
            order = (layers * len(distinct) + codes).argsort(kind="stable")
            rows = rows[order]
            ids = [f"{self.row_id_prefix}{row}" for row in rows] if self.row_id_prefix else []
            parts = all_parts(self.shape, self.rows[rows], mark, rows)
            inks = Inks(distinct, paper)
            painter.paint(parts, centres[rows], inks, codes[order], layers[order], ids)
        wrong = shown[self.rows.urgency[shown] == 2]
        if not apart and not self.row_id_prefix and 1 < len(wrong) <= _FEW_MARKS:
            # Mistakes crowd at boundaries, where one would hide another's badge.
            distinct, codes = distinct_colors(colors, wrong)
            parts = list(badges(self.shape, self.rows[wrong], mark, wrong))
            painter.paint(
                parts, centres[wrong], Inks(distinct, paper), codes, np.arange(len(wrong))
            )

    def _radius(self, fit: Fit) -> float:
        return fit.size / 2 * self.pixels_per_point

    def _mark_radius(self, radius: float) -> float:
        """The radius of a mark, as a share of the glyph's."""
        points = self.pixels_per_point / radius
        usual = min(CORNER_MARK, max(_LARGEST_MARK * points, 0.14))
        # A few marks stay readable however small the glyphs, where there is room around them.
        if (
            not isinstance(self.sizing, CellSize)
            and 0 < np.count_nonzero(self.rows.urgency) <= _FEW_MARKS
        ):
            usual = max(usual, _SMALLEST_MARK * points)
        return self.shape.mark_share or usual

    @property
    def _view(self) -> BboxBase | None:
        return self.get_clip_box() if self.get_clip_on() else None

    def _in_view(self, centres: Points, reach: float) -> Ints:
        view = self._view
        inside = np.isfinite(centres)
        if self.shortcuts and view is not None:
            box, x, y = view.padded(reach + 2), centres.real, centres.imag
            inside &= (x > box.xmin) & (x < box.xmax) & (y > box.ymin) & (y < box.ymax)
        return np.flatnonzero(inside)

    def contains(self, mouseevent: MouseEvent) -> tuple[bool, dict[str, Any]]:
        """Whether the event is on a glyph. ``ind`` has the positions of those rows."""
        if self._different_canvas(mouseevent) or not self.get_visible():  # type: ignore[attr-defined]
            return False, {}
        found = self.rows_at(complex(mouseevent.x, mouseevent.y))
        if self._view is not None and not self._view.contains(mouseevent.x, mouseevent.y):
            found = found[:0]
        return bool(len(found)), {"ind": found}

    def rows_at(self, point: complex) -> Ints:
        gaps = np.abs(as_pairs(self.centres() - point))
        near = np.flatnonzero((gaps <= max(self._radius(self.fit()), 2)).all(axis=1))
        if not len(near):
            return near
        shares = gaps[near] / np.maximum(self.reach(near), 2)
        return near.compress((shares**4).sum(axis=1) <= 1)

    def foremost(self, rows: Ints, point: complex) -> int:
        """Of several rows at a point, the one that a reader means."""
        return int(rows[self.rows.urgency[rows].argsort(kind="stable")[-1]])

    def get_children(self) -> list[Artist]:
        return list(self.labels.texts) if self.labels else []

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        centres = as_pairs(self.centres())
        centres = centres[np.isfinite(centres).all(axis=1)]
        if not len(centres):
            return Bbox.null()
        reach = self._radius(self.fit()) * np.array([self.shape.aspect, 1]) + self.pixels_per_point
        return Bbox([centres.min(axis=0) - reach, centres.max(axis=0) + reach])

    def get_datalim(self, transData: Transform) -> Bbox:
        """The centres' limits. Asking for them also makes the Axes leave room for the glyphs."""
        box = Bbox.null()
        ax: Any = self.axes
        if ax is None or not self.get_offset_transform().contains_branch(transData):
            return box
        if self._unconverted is not None:
            self.set_offsets(self._unconverted)
        box.update_from_data_xy(self._offsets)
        if self._keeper is None or self._keeper.ax is not ax:
            self._keeper = RoomKeeper(ax, self._needs)
        # Before matplotlib 3.11, add_collection leaves the view as it was.
        ax.autoscale(enable=None)
        return box.padded(0.5) if isinstance(self.sizing, CellSize) else box

    def _needs(self, dimension: int) -> Needs | None:
        if self.axes is None or isinstance(self.sizing, CellSize):
            return None
        fit = self.fit()
        before = after = self._radius(fit) * (1 if dimension else self.shape.aspect)
        if self.labels and self.labels.forced and dimension:
            before += 1.3 * fit.font * self.pixels_per_point
        return Needs(self._offsets[:, dimension], before, after)
