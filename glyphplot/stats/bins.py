"""Groups of rows by the cell of the plane that they lie in, for any view of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..algorithms.by_group import code_dtype, renumbered
from ..algorithms.threads import chunks, parallel_map
from ..arrays import Floats, finite_range, sample_of
from ..encoding.aggregate import Grouping
from ..encoding.glyph_data import GlyphData, glyph_per_group, glyph_per_row, with_sizes
from ..errors import counted
from ..lengths import Size
from ..options import Options
from ..rows.rows import Rows
from ..tables.labels import RowNames
from .requests import Bins
from .statistics import GroupStatistics

# In points: a cell in which a glyph and its count can be read, and a dot of the cloud.
_READABLE_CELL = 50.0
_DOT = 1.25
# The data keep this share of a cell away from the frame.
_MARGIN = 0.25
_MOST_DISCRETE = 60
_CHUNK_ROWS = 1 << 20


class View(NamedTuple):
    """The limits of x and y, and the Axes' size in points. ``scales`` straighten log axes."""

    limits: tuple[tuple[float, float], tuple[float, float]]
    size: Size
    scales: tuple[Callable[[Floats], Floats], ...] = (np.asarray, np.asarray)


class Binned(NamedTuple):
    """The glyphs in a view, and their centres as shares of it.

    ``cloud`` counts the rows under each dot, bottom line first. ``cell`` is a cell's side in
    points. Both are ``None`` once there are so few rows that each has its own glyph.
    """

    view: View
    data: GlyphData
    centers: Floats
    cloud: Any
    cell: float | None
    note: str


@dataclass(frozen=True)
class Binner:
    """``xy`` has each row's coordinates, and ``chosen`` masks the rows to draw, if not all."""

    rows: Rows
    xy: tuple[Floats, Floats]
    chosen: Any
    options: Options
    request: Bins
    reference: tuple[Floats | None, str] = (None, "")

    def cells(self, size: Size) -> tuple[int, int]:
        side = _READABLE_CELL if self.options.point_size is None else 1.3 * self.options.point_size
        across = self.request.n or max(1, round(size.width / side))
        return across, max(1, round(across / size.aspect))

    def whole_view(self, size: Size) -> View:
        limits = []
        for values, cells in zip(self.xy, self.cells(size), strict=True):
            low, high = finite_range(values if self.chosen is None else values[self.chosen])
            margin = (high - low) * _MARGIN / max(cells - 2 * _MARGIN, 1) or abs(low) / 20 or 0.5
            limits.append((low - margin, high + margin))
        return View((limits[0], limits[1]), size)

    def bin(self, view: View, zoomed: bool = False) -> Binned:
        across, up = self.cells(view.size)
        side = min(view.size.width / across, view.size.height / up)
        dots = max(1, round(side / _DOT))
        codes, cloud = self._locate(view, across, up, dots)
        counts = cloud.reshape(up, dots, across, dots).sum(axis=(1, 3)).ravel()
        total = int(counts.sum())
        if total == 0 or (zoomed and 2 * total <= across * up):
            ids = np.flatnonzero(codes >= 0)
            centers = np.column_stack([self._shares(view, i, ids) for i in (0, 1)])
            data = self._finished(
                glyph_per_row(self.rows, ids), np.ones(len(ids)), lambda numbers, _: numbers[ids]
            )
            return Binned(view, data, centers, None, None, f"{counted(total)}, each as a glyph.")
        used = np.flatnonzero(counts)
        line, column = np.divmod(used, across)
        centers = np.column_stack([(column + 0.5) / across, (line + 0.5) / up])
        index = pd.MultiIndex.from_arrays([column, line], names=["across", "up"])
        note = f"{counted(total)} in {counted(len(used), 'cell')}."
        names = RowNames(pd.Index([""] * len(used)))
        grouping = Grouping(renumbered(codes, used), counts[used], index, names, note)
        statistics = GroupStatistics(grouping, self.options)
        for dimension in (0, 1):
            # Where an axis has only a few values, a glyph between two would be of neither.
            if len(pd.unique(sample_of(self.xy[dimension], 5000))) <= min(
                _MOST_DISCRETE, (across, up)[dimension]
            ):
                typical = statistics.center(self.xy[dimension])
                centers[:, dimension] = _share_of(view, dimension, typical)
        data = self._finished(
            glyph_per_group(self.rows, statistics.aggregate(self.rows)),
            grouping.counts,
            statistics.center,
        )
        return Binned(view, data, centers, cloud, side, note)

    def _finished(
        self, data: GlyphData, counts: Any, of_glyphs: Callable[[Floats, Any], Floats]
    ) -> GlyphData:
        data = with_sizes(data, self.options.size_column, counts, of_glyphs)
        return replace(data, reference=self.reference[0], reference_name=self.reference[1])

    def _shares(self, view: View, dimension: int, rows: Any) -> Floats:
        return _share_of(view, dimension, self.xy[dimension][rows])

    def _locate(self, view: View, across: int, up: int, dots: int) -> tuple[Any, Any]:
        """Each row's cell or -1, and the number of rows under each dot."""
        width, height = across * dots, up * dots
        line, column = np.divmod(np.arange(width * height), width)
        cell_of_dot = np.append(line // dots * across + column // dots, -1)
        cell_of_dot = cell_of_dot.astype(code_dtype(across * up))
        codes = np.empty(len(self.rows), dtype=cell_of_dot.dtype)

        def locate(chunk: slice) -> Any:
            found = np.empty(chunk.stop - chunk.start, dtype=np.intp)
            for piece in chunks(len(found)):
                rows = slice(chunk.start + piece.start, chunk.start + piece.stop)
                x, y = (self._shares(view, i, rows) for i in (0, 1))
                inside = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
                if self.chosen is not None:
                    inside &= self.chosen[rows]
                with np.errstate(invalid="ignore", over="ignore"):
                    dot = np.floor(y * height) * width + np.floor(x * width)
                found[piece] = np.where(inside, dot, width * height)
            codes[chunk] = cell_of_dot[found]
            return np.bincount(found, minlength=width * height + 1).astype(np.int32)

        counts = parallel_map(locate, chunks(len(codes), _CHUNK_ROWS), len(codes))
        return codes, np.sum(counts, axis=0)[:-1].reshape(height, width)


def _share_of(view: View, dimension: int, values: Floats) -> Floats:
    straighten = view.scales[dimension]
    first, last = straighten(np.array(view.limits[dimension]))
    shares: Floats = (straighten(values) - first) * (1 / (last - first))
    return shares


def is_same_view(one: View, other: View) -> bool:
    """Whether cells made for one view are still square and in place in the other."""
    sides = zip(one.size, other.size, strict=True)
    same_shape = math.isclose(one.size.aspect, other.size.aspect, rel_tol=0.04)
    same_size = all(math.isclose(a, b, rel_tol=0.15) for a, b in sides)
    # A change between linear and log axes moves the middle.
    middles = np.mean(one.limits, axis=1, keepdims=True)
    same_scales = all(
        np.allclose(_share_of(one, i, middles[i]), _share_of(other, i, middles[i])) for i in (0, 1)
    )
    return one.limits == other.limits and same_shape and same_size and same_scales
