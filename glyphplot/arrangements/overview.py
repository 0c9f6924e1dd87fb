"""A grid, with the outliers in a strip under it. Lengths are in points."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ..arrays import Ints, as_pairs
from ..drawing.sizing import CellSize
from ..drawing.style import Style
from ..lengths import Size
from ..options import Options
from .base import Arrangement, Fit, Glyphs, Placement
from .cell_axes import CellAxes
from .outlier_strip import Entries, OutlierStrip

_NARROWEST = 390.0
# Under groups, whose size is then free.
_SMALL_OUTLIER = 40.0
# Other outliers grow with the grid, so a glyph takes at most this share of a side,
_LARGEST_GLYPH = 1 / 4
# and the strip this share of a given height.
_MOST_FOR_OUTLIERS = 0.38
_SHARES_TRIED = (1, 0.85, 0.7, 0.6, 0.5, 0.4)


# Arranges the glyphs in this order, or all of them.
Main = Callable[[Glyphs, Options, Style, Ints | None], Arrangement]


class Overview(Arrangement):
    def __init__(self, glyphs: Glyphs, options: Options, style: Style, main: Main) -> None:
        super().__init__(glyphs, options, style)
        frame, words = glyphs.data.frame, glyphs.words
        assert frame.outliers is not None
        others = frame.order[: -len(frame.outliers)]
        own = {glyph: each for glyph, each in words.glyphs.items() if glyph not in frame.outliers}
        glyphs = glyphs._replace(words=words._replace(glyphs=own))
        self._grid = grid = main(glyphs, options, style, others)
        self.key, self.prefers_key_below = grid.key, grid.prefers_key_below
        self._are_small = frame.is_summary and glyphs.data.spec.size is None
        self.shape, self.entries, self.page_count = grid.shape, grid.entries, grid.page_count
        is_named = options.labelled is not False
        self._strip = OutlierStrip(frame, frame.outliers, words.outliers, is_named, style)

    def leaner_forms(self, glyphs: Glyphs) -> list[Glyphs]:
        return self._grid.leaner_forms(glyphs)

    def natural(self) -> Fit:
        grid = self._grid.natural()
        if grid.size.width < _NARROWEST:
            grid = self._grid.within(Size(_NARROWEST, grid.size.height))
        return self._over_strip(grid)

    def at_width(self, width: float, growth: float) -> Fit:
        grid = self._grid.at_width(width, growth)
        if (excess := grid.glyph_size / self._largest(grid, math.inf)) > 1:
            grid = self._grid.at_width(width, growth / excess)
        return self._over_strip(grid)

    def within(self, size: Size) -> Fit:
        figsize = self._options.figsize
        limit = size.height if self._options.ax or (figsize and figsize[1]) else math.inf
        largest = self._largest(self._grid.within(size), limit)
        # The larger the glyphs, the taller the strip, and the less room is left for them.
        fits = []
        for share in (1,) if self._options.point_size or self._are_small else _SHARES_TRIED:
            entries = self._entries(size.width, limit, share * largest)
            grid = self._grid.within(Size(size.width, max(size.height - entries.height, 1)))
            fits.append(self._fit(grid, entries, share * largest)._replace(size=size))
            if grid.glyph_size >= share * largest:
                break
        return max(fits, key=lambda fit: fit.glyph_size)

    def _over_strip(self, grid: Fit) -> Fit:
        largest = self._largest(grid, math.inf)
        return self._fit(grid, self._entries(grid.size.width, math.inf, largest), largest)

    def _fit(self, grid: Fit, entries: Entries, largest: float) -> Fit:
        place = partial(self._place, grid, entries, largest)
        size = grid.size + Size(0, entries.height)
        return grid._replace(size=size, glyph_size=min(grid.glyph_size, largest), place=place)

    def _largest(self, grid: Fit, limit: float) -> float:
        most = _LARGEST_GLYPH * min(grid.size.width, limit)
        return self._options.point_size or min(
            grid.glyph_size, math.inf if self._are_small else most
        )

    def _entries(self, width: float, limit: float, glyph_size: float) -> Entries:
        side = min(glyph_size / 2, _SMALL_OUTLIER) if self._are_small else glyph_size
        return self._strip.entries(Size(width, _MOST_FOR_OUTLIERS * limit), side)

    def _place(self, grid: Fit, entries: Entries, largest: float, page: int) -> Placement:
        above = grid.place(page)
        axes, sizing = above.draw, above.sizing
        assert isinstance(axes, CellAxes)
        if isinstance(sizing, CellSize):
            sizing = replace(sizing, largest=largest)
        (left, right), (bottom, top) = axes.xlim, axes.ylim
        unit = Size(grid.size.width / (right - left), grid.size.height / (top - bottom))
        axes = replace(axes, ylim=(bottom - entries.height / unit.height, top))
        above = replace(above, sizing=sizing, draw=axes)
        if page < self.page_count:
            return above
        corner = complex(left, bottom)
        outliers, centers, texts = self._strip.place(entries, corner, grid.size.width, unit)
        glyphs = np.append(above.glyphs, outliers)
        order = glyphs.argsort()
        blocks = radii = None
        if axes.blocks is not None:
            # Each is a block of its own, so that sorting leaves it by its words.
            blocks = np.append(axes.blocks, -1 - np.arange(len(outliers)))[order]
        if self._are_small:
            size = sizing.resolve(grid.size, unit).size
            radii = np.where(np.isin(glyphs[order], outliers), min(entries.side / size, 1), 1)
        return replace(
            above,
            glyphs=glyphs[order],
            centers=np.vstack([above.centers, as_pairs(centers)])[order],
            labels=above.labels and replace(above.labels, passed_over=tuple(outliers)),
            draw=replace(axes, headings=[*axes.headings, *texts], blocks=blocks),
            radii=radii,
        )
