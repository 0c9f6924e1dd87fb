"""A few large circles with names around them: stars or segments close up, or a spider's webs."""

import math

import numpy as np

from ..algorithms.grid import grid_positions
from ..arrays import as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.named import NamedCollection
from ..drawing.shape import Shape, bind
from ..drawing.sizing import CellSize
from ..drawing.style import Style
from ..lengths import Margins, Size
from ..options import Options
from .base import HEADING_HEIGHT, Cells, LayoutInput, Placement, heading
from .grid import GridLayout
from .pages import Block

MOST_CLOSE_UP = 4
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.2
# In points: the radius for one, two, and three or four glyphs.
_RADII = (100, 82, 72, 72)
_NARROWEST = 150.0


class CloseUpLayout:
    margins = Margins()
    collection: type[GlyphCollection] = NamedCollection

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        names = [None] * len(glyphs.data) if options.labelled is False else glyphs.data.names()
        if glyphs.data.frame.names.are_row_numbers and len(names) == 1:
            names = [None]
        self._pages = [[Block(names[i], np.array([i])) for i in glyphs.data.frame.order]]
        shape = bind(glyphs.shape, glyphs.data, on_grid=True)
        self._arrange(shape, glyphs, options, style)

    def _arrange(self, shape: Shape, glyphs: LayoutInput, options: Options, style: Style) -> None:
        self.shape = shape
        self.key = glyphs.key.close_up or glyphs.key
        self.page_count = len(self._pages)
        self._count = max(map(len, self._pages))
        self._style = style
        has_headings = self._pages[0][0].heading is not None
        self._heading = HEADING_HEIGHT * style.text_scale if has_headings else 0.0
        spec = glyphs.data.spec
        plan = self.collection.spoke_plan(shape, style, options.annotate)  # type: ignore[attr-defined]
        radius = max(self._radius(), min(5 * len(spec), 190))
        self._cell: Size = plan.natural_size(radius) + Size(0, self._heading)
        self._names_height = self._cell.height - 2 * radius
        self._names_width = self._cell.width - 2 * radius
        self._likely_ncols = [options.ncols] if options.ncols else range(1, self._count + 1)

    @staticmethod
    def check(options: Options, count: int) -> None:
        GridLayout.check(options, count)

    def natural_sizes(self) -> list[Size]:
        return [self._size(ncols) for ncols in self._likely_ncols]

    def sizes_at(self, width: float) -> list[Size]:
        roomy = [n for n in self._likely_ncols if width / n >= _NARROWEST] or [
            self._likely_ncols[0]
        ]
        ncols = min(
            reversed(roomy), key=lambda n: abs(math.log(width / n / self._cell.width * 1.25))
        )
        diameter = max(width / ncols - self._names_width, 0.6 * width / ncols)
        height = math.ceil(self._count / ncols) * (diameter + self._names_height)
        return [Size(width, height * taller) for taller in (1, 1.15, 1.4)]

    def score(self, size: Size) -> float:
        return self._best(size)[0]

    def glyph_size(self, size: Size) -> float:
        return math.inf

    def place(self, size: Size, page: int) -> Placement:
        blocks = self._pages[page - 1]
        ncols = self._best(size)[1]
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
        axes = Cells((-0.5, ncols - 0.5), (top - lines * (1 + gap), top), titles)
        return Placement(glyphs[order], as_pairs(centers), CellSize(), None, axes)

    def _radius(self) -> float:
        return _RADII[self._count - 1]

    def _size(self, ncols: int) -> Size:
        return Size(ncols * self._cell.width, math.ceil(self._count / ncols) * self._cell.height)

    def _best(self, size: Size) -> tuple[float, int]:
        """How much of their natural size the circles can have here, and in how many columns."""
        return max((self._size(ncols).scale_into(size), ncols) for ncols in self._likely_ncols)
