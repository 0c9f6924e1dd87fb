"""Paint parts for many glyphs at once, as compound paths."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from ..arrays import Ints, Points, as_pairs
from .inks import ROW_ROLES, Inks
from .shape import Part

# Agg is fastest with about this many glyphs in a path, and refuses paths with too many pixels.
GLYPHS_PER_PATH = 128
# A line that covers less than this share of each pixel that it crosses cannot be seen.
_FAINTEST = 0.08
_THINNEST_PIXELS = 0.5
_IDENTITY = IdentityTransform()


def line_width(size: float) -> float:
    """The usual line width, in points, for a glyph of ``size`` points."""
    return float(min(0.062 * size**0.68, 1.7))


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

    def paint(
        self,
        parts: Sequence[Part],
        centres: Points,
        inks: Inks,
        colors: Ints,
        layers: Ints,
        ids: Sequence[str] = (),
    ) -> None:
        """Paint rows that are sorted by layer and then by their entry in ``inks``."""
        strokes = [stroke for part in parts if (stroke := self._stroke(part, centres, inks))]
        # A batch never spans two layers, and a run never two colours.
        new_batch = np.diff(layers, prepend=-1) != 0
        new_batch[::GLYPHS_PER_PATH] = True
        starts = np.flatnonzero(new_batch | (np.diff(colors, prepend=-1) != 0))
        batches = [*np.flatnonzero(new_batch[starts]).tolist(), len(starts)]
        edges = [*starts.tolist(), len(centres)]
        run_colors = colors[starts].tolist()
        one_opacity = len({color[3] for color in inks["color"]}) == 1
        for first, last in pairwise(batches):
            if ids:
                self.renderer.open_group("row", gid=ids[edges[first]])
            for stroke in strokes:
                if stroke.by_color or not one_opacity:
                    for run in range(first, last):
                        stroke.draw(edges[run], edges[run + 1], run_colors[run])
                else:
                    stroke.draw(edges[first], edges[last], 0)
            if ids:
                self.renderer.close_group("row")

    def _stroke(self, part: Part, centres: Points, inks: Inks) -> "_Stroke | None":
        pixel = 1 / self.pixels_per_point
        usual = max(self.width, _THINNEST_PIXELS * pixel) if self.raster else self.width
        width = usual * part.width if part.line is not None else 0.0
        if self.raster:
            width *= min(1, part.detail * self.radius / 2) ** 2
        if self.raster and self.shortcuts:
            opacity = inks.resolve(part.line)[1] if width else 0
            if part.fill is None and width / pixel * opacity < _FAINTEST:
                return None
        if (part.where is not None and not part.where.any()) or (part.fill is None and not width):
            return None
        return _Stroke(self, part, centres, inks, width)


class _Stroke:
    """One part's vertices for all rows, ready to draw for any stretch of them."""

    def __init__(self, painter: Painter, part: Part, centres: Points, inks: Inks, width: float):
        self.renderer = painter.renderer
        self.gc = painter.gc
        self.width = width
        points = part.points
        pieces, length = points.shape[1:]
        counts: Any = np.full(len(centres), pieces)
        if part.where is None:
            origins = centres[:, None, None]
        else:
            where = np.broadcast_to(part.where.reshape(len(centres), -1), (len(centres), pieces))
            points = np.broadcast_to(points, (*where.shape, length))[where][:, None]
            counts = where.sum(axis=1)
            origins = centres.repeat(counts)[:, None, None]
        placed = np.empty((len(origins), points.shape[1], length + part.closed), dtype=complex)
        np.add(origins, points * painter.radius, out=placed[:, :, :length])
        placed[:, :, length:] = placed[:, :, :1]
        # A hundredth of a point is invisible, and shortens PDF and SVG files by a third.
        self.vertices = as_pairs(placed) if painter.raster else as_pairs(placed).round(2)
        codes = [Path.MOVETO, *[Path.CURVE4 if part.curved else Path.LINETO] * (length - 1)]
        codes += [Path.CLOSEPOLY] * part.closed
        self.codes = np.tile(np.array(codes, np.uint8), min(len(centres), GLYPHS_PER_PATH) * pieces)
        self.bounds = (np.append(0, counts.cumsum()) * len(codes)).tolist()
        self.fills = None if part.fill is None else inks[part.fill]
        self.lines = inks[part.line] if width else None
        self.dashes = [2.2 * width + 0.5, 1.5 * width + 0.4] if part.dashed else None
        self.by_color = any(isinstance(r, str) and r in ROW_ROLES for r in (part.fill, part.line))

    def draw(self, first_row: int, end_row: int, color: int) -> None:
        start, stop = self.bounds[first_row], self.bounds[end_row]
        if start == stop:
            return
        self.gc.set_linewidth(self.width)
        if self.lines:
            self.gc.set_foreground(self.lines[color], isRGBA=True)
            self.gc.set_dashes(0, self.dashes)
            self.gc.set_capstyle("butt" if self.dashes else "round")
        path = Path(self.vertices[start:stop], self.codes[: stop - start])
        path.should_simplify = False
        self.renderer.draw_path(self.gc, path, _IDENTITY, self.fills[color] if self.fills else None)
