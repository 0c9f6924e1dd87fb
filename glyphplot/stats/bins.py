"""A glyph for each occupied cell of the plane, for any view of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..algorithms.by_group import GroupedRows, code_dtype, renumbered
from ..algorithms.threads import chunks, parallel_map
from ..arrays import Codes, Floats, Ints, finite_range, sample_of
from ..errors import Checked, GlyphError, check_count, counted
from ..lengths import Size
from ..options import Options
from ..rows.rows import Rows
from ..scales.auto import range_without_strays
from .base import Stat
from .each_row import frame_of_rows
from .frame import Frame
from .groups import Statistics, frame_of_groups, typical_values

_MOST_BINS = 200
# In points: a cell in which a glyph and its count can be read, a dot of the cloud, and the Axes.
_READABLE_CELL = 50.0
_DOT = 1.25
_NATURAL = Size(600, 450)
# The data keep this share of a cell away from the frame.
_MARGIN = 0.25
_MOST_DISCRETE = 60
_CHUNK_ROWS = 1 << 20

Limits = tuple[tuple[float, float], tuple[float, float]]


@dataclass(frozen=True)
class Bins(Checked):
    """As ``by``: a glyph for each occupied cell of the plane. Cells are square on the page.

    Parameters
    ----------
    n : int, optional
        The number of cells across. By default, as many as leave the glyphs readable.
    """

    n: int | None = None

    def __post_init__(self) -> None:
        if self.n is not None:
            check_count("n", self.n, most=_MOST_BINS)


class View(NamedTuple):
    """The limits of x and y, and the Axes' size in points. ``scales`` straighten log axes."""

    limits: Limits
    size: Size
    scales: tuple[Callable[[Floats], Floats], ...] = (np.asarray, np.asarray)

    def shares(self, dimension: int, values: Floats) -> Floats:
        """How far along x (0) or y (1) values lie."""
        straighten = self.scales[dimension]
        first, last = straighten(np.array(self.limits[dimension]))
        shares: Floats = (straighten(values) - first) * (1 / (last - first))
        return shares

    def is_like(self, other: "View") -> bool:
        """Whether cells made for this view are still square and in place in the other."""
        sides = zip(self.size, other.size, strict=True)
        same_shape = math.isclose(self.size.aspect, other.size.aspect, rel_tol=0.04)
        same_size = all(math.isclose(a, b, rel_tol=0.15) for a, b in sides)
        # A change between linear and log axes moves the middle.
        middles = np.mean(self.limits, axis=1, keepdims=True)
        same_scales = all(
            np.allclose(self.shares(i, middles[i]), other.shares(i, middles[i])) for i in (0, 1)
        )
        return self.limits == other.limits and same_shape and same_size and same_scales


@dataclass(frozen=True, kw_only=True)
class ViewFrame(Frame):
    """A frame that holds for one view. Its ``stat`` makes those for others.

    ``shares`` are the glyphs' centres as shares of the view. ``cloud`` counts the rows under each
    dot, bottom line first; it is ``None`` once there are so few that each has its own glyph.
    """

    stat: "InBins"
    view: View
    shares: Floats
    cloud: Ints | None


class InBins(Stat):
    has_fixed_groups = False

    def __init__(self, request: Bins, statistics: Statistics, glyph_size: float | None) -> None:
        self._across = request.n
        self._statistics = statistics
        self._side = 1.3 * glyph_size if glyph_size else _READABLE_CELL

    def check(self, options: Options, on_plane: bool) -> None:
        if not on_plane:
            raise GlyphError("gp.Bins() needs a plane: x and y, or layout='pca' or 'discriminant'.")
        options.forbid("gp.Bins()", ["dodge"], "cells never overlap")
        options.forbid("gp.Bins()", ["annotate"], "cells change with the view")
        if options.describe:
            options.forbid("gp.Bins()", ["describe"], "cells change with the view")
        super().check(options, on_plane)

    def frame(self, rows: Rows) -> ViewFrame:
        """For Axes that hold a whole number of square cells."""
        across = self._across or 12
        up = max(1, round(across / _NATURAL.aspect))
        size = Size(_NATURAL.width, _NATURAL.width * up / across)
        return self.in_view(rows, View(self.limits(rows, _xy(rows), size), size))

    def cells(self, size: Size) -> tuple[int, int]:
        across = self._across or max(1, round(size.width / self._side))
        return across, max(1, round(across / size.aspect))

    def limits(self, rows: Rows, xy: Sequence[Floats], size: Size) -> Limits:
        """Those of a view that holds the chosen rows at these coordinates, but for strays."""

        def extent(values: Floats) -> tuple[float, float]:
            ends = range_without_strays(values if rows.chosen is None else values[rows.chosen])
            return (
                ends
                if rows.singled is None
                else finite_range(np.append(ends, values[rows.singled]))
            )

        limits = []
        extents = parallel_map(extent, xy, len(rows))
        for (low, high), cells in zip(extents, self.cells(size), strict=True):
            margin = (high - low) * _MARGIN / max(cells - 2 * _MARGIN, 1)
            margin = margin or abs(low) / 20 or 0.5
            limits.append((low - margin, high + margin))
        return limits[0], limits[1]

    def in_view(self, rows: Rows, view: View, zoomed: bool = False) -> ViewFrame:
        across, up = self.cells(view.size)
        side = min(view.size.width / across, view.size.height / up)
        dots = max(1, round(side / _DOT))
        codes, cloud = _locate(rows, view, across, up, dots)
        counts = cloud.reshape(up, dots, across, dots).sum(axis=(1, 3)).ravel()
        total = int(counts.sum())
        unseen = rows.chosen_count - total
        beyond = f" {unseen:,} more outside the plot." if unseen else ""
        if total == 0 or (zoomed and 2 * total <= across * up):
            inside = np.flatnonzero(codes >= 0)
            frame = frame_of_rows(rows, inside)
            frame = replace(frame, note=f"{counted(total)}, one glyph each.{beyond}")
            return self._for_view(frame, rows, view, _shares_of(rows, inside, view), None)
        used = np.flatnonzero(counts)
        line, column = np.divmod(used, across)
        groups = GroupedRows(renumbered(codes, used), counts[used])
        frame = frame_of_groups(
            # The glyphs stand in their cells, so their rows' centres are not worked out.
            replace(rows, xy=None),
            groups,
            self._statistics,
            index=pd.MultiIndex.from_arrays([column, line], names=["across", "up"]),
            names=[""] * len(used),
            note=f"{counted(total)} in {counted(len(used), 'cell')}.{beyond}",
        )
        shares = np.column_stack([(column + 0.5) / across, (line + 0.5) / up])
        for dimension, cells in enumerate((across, up)):
            values = _xy(rows)[dimension]
            # Where an axis has only a few values, a glyph between two would be of neither.
            if len(pd.unique(sample_of(values, 5000))) <= min(_MOST_DISCRETE, cells):
                typical = typical_values(groups, values, self._statistics)
                shares[:, dimension] = view.shares(dimension, typical)
        if rows.singled is not None:
            singled = rows.singled[codes[rows.singled] >= 0]
            shares = np.vstack([shares, _shares_of(rows, singled, view)])
        return self._for_view(frame, rows, view, shares, cloud)

    def _for_view(
        self, frame: Frame, rows: Rows, view: View, shares: Floats, cloud: Ints | None
    ) -> ViewFrame:
        low, high = np.transpose(view.limits)
        # Scales that followed the cells would change with the view.
        frame = replace(frame, rows=rows, xy=low + shares * (high - low), reach=None)
        return ViewFrame(**vars(frame), stat=self, view=view, shares=shares, cloud=cloud)


def _xy(rows: Rows) -> list[Floats]:
    return [along.numbers for along in rows.xy or ()]


def _shares_of(rows: Rows, some: Ints, view: View) -> Floats:
    return np.column_stack([view.shares(i, _xy(rows)[i][some]) for i in (0, 1)])


def _locate(rows: Rows, view: View, across: int, up: int, dots: int) -> tuple[Codes, Ints]:
    """Each row's cell or -1, and the number of rows under each dot."""
    width, height = across * dots, up * dots
    line, column = np.divmod(np.arange(width * height), width)
    cell_of_dot = np.append(line // dots * across + column // dots, -1)
    cell_of_dot = cell_of_dot.astype(code_dtype(across * up))
    codes = np.empty(len(rows), dtype=cell_of_dot.dtype)
    xy, chosen = _xy(rows), rows.chosen_mask

    def locate(chunk: slice) -> NDArray[np.int32]:
        found = np.empty(chunk.stop - chunk.start, dtype=np.intp)
        for piece in chunks(len(found)):
            some = slice(chunk.start + piece.start, chunk.start + piece.stop)
            x, y = (view.shares(i, xy[i][some]) for i in (0, 1))
            inside = (x >= 0) & (x < 1) & (y >= 0) & (y < 1)
            if chosen is not None:
                inside &= chosen[some]
            with np.errstate(invalid="ignore", over="ignore"):
                dot = np.floor(y * height) * width + np.floor(x * width)
            found[piece] = np.where(inside, dot, width * height)
        codes[chunk] = cell_of_dot[found]
        return np.bincount(found, minlength=width * height + 1).astype(np.int32)

    counts = parallel_map(locate, chunks(len(codes), _CHUNK_ROWS), len(codes))
    return codes, np.sum(counts, axis=0)[:-1].reshape(height, width)
