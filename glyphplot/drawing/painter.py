"""Paint parts for many glyphs at once, as compound paths."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from matplotlib.typing import CapStyleType, ColorType

from ..arrays import Ints, Points, as_pairs
from .inks import ROW_ROLES, Inks
from .pens import Pen, has_row_line
from .shape import Hairline, Ink, Part

# Each path has a cost of its own, but Agg slows down on one with many pixels, and then refuses it.
# So a path has this many glyphs of the given radius or more, and more of those that are smaller.
_GLYPHS_PER_PATH = 128
_RADIUS_IN_PIXELS = 32
_MOST_TIMES_MORE = 4
# A line that covers less than this share of each pixel that it crosses cannot be seen.
_FAINTEST = 0.08
_THINNEST_PIXELS = 0.5
_HATCHED = ("color", "wash", "light_wash")
_IDENTITY = IdentityTransform()


def line_width(size: float) -> float:
    """The usual line width, in points, for a glyph of ``size`` points."""
    return float(min(0.062 * size**0.68, 1.7))


def is_raster(renderer: RendererBase) -> bool:
    """While it rasterizes, a vector backend's renderer hands its methods over to Agg's."""
    return isinstance(getattr(renderer.draw_path, "__self__", None), RendererAgg)


@dataclass(frozen=True)
class Painter:
    """``radius`` and centres are in the renderer's units, ``width`` in points."""

    renderer: RendererBase
    gc: GraphicsContextBase
    pixels_per_point: float
    radius: float
    width: float
    raster: bool
    shortcuts: bool
    capstyle: CapStyleType = "round"
    hatch_color: ColorType | None = None

    def paint(
        self,
        parts: Sequence[Part],
        centres: Points,
        inks: Inks,
        colors: Ints,
        layers: Ints,
        ids: Sequence[str] = (),
        pens: Sequence[Pen] = (),
    ) -> None:
        """Paint rows that are sorted by layer and then by their entry in ``inks`` and ``pens``."""
        pens = pens or [Pen()] * len(inks["color"])
        strokes = [stroke for part in parts if (stroke := self._stroke(part, centres, inks, pens))]
        # A batch never spans two layers, and a run never two colours.
        new_batch = np.diff(layers, prepend=-1) != 0
        new_batch[:: self.glyphs_per_path] = True
        starts = np.flatnonzero(new_batch | (np.diff(colors, prepend=-1) != 0))
        batches = [*np.flatnonzero(new_batch[starts]).tolist(), len(starts)]
        edges = [*starts.tolist(), len(centres)]
        run_colors = colors[starts].tolist()
        alike = len({(color[3], pen) for color, pen in zip(inks["color"], pens, strict=True)}) == 1
        for first, last in pairwise(batches):
            if ids:
                self.renderer.open_group("row", gid=ids[edges[first]])
            for stroke in strokes:
                if stroke.by_color or not alike:
                    for run in range(first, last):
                        stroke.draw(edges[run], edges[run + 1], run_colors[run])
                else:
                    stroke.draw(edges[first], edges[last], 0)
            if ids:
                self.renderer.close_group("row")

    def hairline(self, inks: Inks, pens: Sequence[Pen]) -> Hairline | None:
        """The usual line, if a shape may paint fills in place of it."""
        pixels = self._usual_width * self.pixels_per_point
        gc = self.gc
        if not self.shortcuts or not isinstance(self.renderer, RendererAgg) or pixels > 1:
            return None
        if gc.get_snap() or gc.get_sketch_params() or not gc.get_antialiased():
            return None
        if any(pen.styles_lines or pen.hatch for pen in pens):
            return None
        if any(color[3] < 1 for color in inks["color"]):
            return None
        return Hairline(pixels / self.radius, inks["edge"] == inks["color"])

    @property
    def glyphs_per_path(self) -> int:
        return int(_GLYPHS_PER_PATH * np.clip(_RADIUS_IN_PIXELS / self.radius, 1, _MOST_TIMES_MORE))

    @property
    def _usual_width(self) -> float:
        thinnest = _THINNEST_PIXELS / self.pixels_per_point if self.raster else 0
        return max(self.width, thinnest)

    def _stroke(
        self, part: Part, centres: Points, inks: Inks, pens: Sequence[Pen]
    ) -> "_Stroke | None":
        if part.where is not None and not part.where.any():
            return None
        pixel = 1 / self.pixels_per_point
        factor = part.width if part.line is not None else 0.0
        if self.raster:
            factor *= min(1, part.detail * self.radius / 2) ** 2
        widths = [factor * self._usual_width] * len(pens)
        if has_row_line(part) and pens[0].width is not None:
            widths = [factor * (pen.width or 0) for pen in pens]
        if part.fill is None:
            faintest = _FAINTEST if self.raster and self.shortcuts else 0
            if part.line is None or not max(widths):
                return None
            if max(widths) / pixel * inks.resolve(part.line)[1] < faintest:
                return None
        return _Stroke(self, part, centres, inks, pens, widths)


class _Stroke:
    """One part's vertices for all rows, ready to draw for any stretch of them."""

    def __init__(
        self,
        painter: Painter,
        part: Part,
        centres: Points,
        inks: Inks,
        pens: Sequence[Pen],
        widths: list[float],
    ) -> None:
        self.painter = painter
        self.part = part
        self.inks = inks
        self.pens = pens
        self.widths = widths
        points = part.points
        pieces, length = points.shape[1:]
        counts: Ints = np.full(len(centres), pieces)
        if part.where is None:
            origins = centres[:, None, None]
        else:
            where = np.broadcast_to(part.where.reshape(len(centres), -1), (len(centres), pieces))
            points = np.broadcast_to(points, (*where.shape, length))[where][:, None]
            counts = where.sum(axis=1)
            origins = centres.repeat(counts)[:, None, None]
        # Agg closes a fill by itself, so only a line needs the extra vertex.
        closed = part.closed and not (painter.raster and part.line is None)
        placed = np.empty((len(origins), points.shape[1], length + closed), dtype=complex)
        np.add(origins, points * painter.radius, out=placed[:, :, :length])
        placed[:, :, length:] = placed[:, :, :1]
        # A hundredth of a point is invisible, and shortens PDF and SVG files by a third.
        self.vertices = as_pairs(placed) if painter.raster else as_pairs(placed).round(2)
        codes = [Path.MOVETO, *[Path.CURVE4 if part.curved else Path.LINETO] * (length - 1)]
        codes += [Path.CLOSEPOLY] * closed
        longest_path = min(len(centres), painter.glyphs_per_path)
        self.codes = np.tile(np.array(codes, np.uint8), longest_path * pieces)
        self.bounds = (np.append(0, counts.cumsum()) * len(codes)).tolist()
        self.fills = None if part.fill is None else inks[part.fill]
        self.lines = None if part.line is None else inks[part.line]
        self.takes_pen = has_row_line(part) and not part.dashed
        self.takes_hatch = part.fill in _HATCHED or (part.line is None and _is_own_color(part.fill))
        self.by_color = any(isinstance(r, str) and r in ROW_ROLES for r in (part.fill, part.line))

    def draw(self, first_row: int, end_row: int, color: int) -> None:
        start, stop = self.bounds[first_row], self.bounds[end_row]
        if start == stop:
            return
        gc = self.painter.gc
        pen = self.pens[color]
        width = self.widths[color]
        gc.set_linewidth(width)
        if width and self.lines:
            dashes = None
            if self.part.dashed:
                dashes = [2.2 * width + 0.5, 1.5 * width + 0.4]
            elif self.takes_pen and pen.dashes:
                dashes = [length * width for length in pen.dashes]
            line = (self.takes_pen and pen.edge) or self.lines[color]
            gc.set_foreground(line, isRGBA=True)
            gc.set_dashes(0, dashes)
            gc.set_capstyle("butt" if dashes else self.painter.capstyle)
        gc.set_url(pen.url)
        gc.set_hatch(pen.hatch if self.takes_hatch else None)
        if pen.hatch:
            on_solid = "paper" if self.part.fill == "color" else "edge"
            gc.set_hatch_color(self.painter.hatch_color or pen.edge or self.inks[on_solid][color])
        path = Path(self.vertices[start:stop], self.codes[: stop - start])
        path.should_simplify = False
        fill = self.fills[color] if self.fills else None
        self.painter.renderer.draw_path(gc, path, _IDENTITY, fill)


def _is_own_color(fill: Ink) -> bool:
    return isinstance(fill, str) and fill.startswith("#")
