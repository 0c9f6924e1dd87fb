"""A few large circles with names around them: stars or segments close up, or a spider's webs."""

import math
from functools import partial
from typing import ClassVar

import numpy as np

from ..arrays import as_pairs, grid_positions
from ..drawing.named import NamedCollection
from ..drawing.shape import bind
from ..drawing.sizing import CellSize, Labels
from ..drawing.style import Style
from ..lengths import Size
from ..options import Options
from .base import Arrangement, Fit, Glyphs, Placement, awkwardness
from .cell_axes import HEADING_HEIGHT, CellAxes, heading
from .pages import Block

MOST_CLOSE_UP = 4
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.2
# In points: the radius for one, two, and three or four glyphs.
_RADII = (100, 82, 72, 72)
_NARROWEST = 150.0


class CloseUp(Arrangement):
    collection: ClassVar[type[NamedCollection]] = NamedCollection

    def __init__(self, glyphs: Glyphs, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        self.key = glyphs.key.close_up or glyphs.key
        self._pages = self._deal()
        self.page_count = len(self._pages)
        self._count = max(map(len, self._pages))
        overlaid = max(len(block.glyphs) for page in self._pages for block in page)
        self.shape = bind(glyphs.shape, glyphs.data, on_grid=True, overlaid=overlaid)
        has_headings = self._pages[0][0].heading is not None
        self._heading = HEADING_HEIGHT * style.text_scale if has_headings else 0.0
        plan = self.collection.spoke_plan(self.shape, style, options.annotate)
        radius = max(self._radius(), min(5 * len(glyphs.data.spec), 190))
        self._cell = plan.natural_size(radius) + Size(0, self._heading)
        self._names = self._cell - Size(2, 2) * radius
        self._likely_ncols = [options.ncols] if options.ncols else range(1, self._count + 1)

    def natural(self) -> Fit:
        return self.within(min(map(self._size, self._likely_ncols), key=awkwardness))

    def at_width(self, width: float, growth: float) -> Fit:
        roomy = [ncols for ncols in self._likely_ncols if width / ncols >= _NARROWEST]
        wanted = 0.8 * growth * self._cell.width
        ncols = min(
            reversed(roomy or self._likely_ncols[:1]),
            key=lambda ncols: abs(math.log(width / ncols / wanted)),
        )
        diameter = max(width / ncols - self._names.width, 0.6 * width / ncols)
        lines = math.ceil(self._count / ncols)
        return self.within(Size(width, lines * (diameter + self._names.height)))

    def within(self, size: Size) -> Fit:
        _, ncols = max((self._size(n).scale_into(size), n) for n in self._likely_ncols)
        # Each glyph is its own key, so no example can outgrow it.
        return Fit(size, math.inf, partial(self._place, size, ncols))

    def _deal(self) -> list[list[Block]]:
        """The pages, with a block for each circle."""
        frame = self._data.frame
        is_lone_number = frame.names.are_row_numbers and len(frame) == 1
        is_named = self._options.labelled is not False and not is_lone_number
        names = self._data.names()
        return [[Block(names[i] if is_named else None, np.array([i])) for i in frame.order]]

    def _place(self, size: Size, ncols: int, page: int) -> Placement:
        blocks = self._pages[page - 1]
        lines = math.ceil(self._count / ncols)
        heading_height = min(self._heading, _MOST_FOR_HEADINGS * size.height / lines)
        gap = heading_height / (size.height / lines - heading_height)
        cells = grid_positions(len(blocks), ncols)
        hubs = cells + 1j * cells.imag * gap
        glyphs = np.concatenate([block.glyphs for block in blocks])
        order = glyphs.argsort()
        centers = hubs.repeat([len(block.glyphs) for block in blocks])[order]
        space = Size(size.width / ncols - 6, heading_height)
        titles = [
            heading(block.heading, hub + 0.5j, space, "center", self._style)
            for block, hub in zip(blocks, hubs, strict=True)
            if block.heading is not None
        ]
        top = 0.5 + gap
        axes = CellAxes((-0.5, ncols - 0.5), (top - lines * (1 + gap), top), titles)
        return Placement(glyphs[order], as_pairs(centers), CellSize(), self._labels(), axes)

    def _labels(self) -> Labels | None:
        """None, since each glyph has its name as a heading."""
        return None

    def _radius(self) -> float:
        return _RADII[self._count - 1]

    def _size(self, ncols: int) -> Size:
        return Size(ncols * self._cell.width, math.ceil(self._count / ncols) * self._cell.height)
