"""Glyphs in a grid of cells, in blocks with headings."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..algorithms import similar
from ..algorithms.grid import block_tops, grid_lines, grid_positions
from ..algorithms.pca import principal_plane
from ..arrays import Ints, as_pairs
from ..drawing.shape import bind
from ..drawing.sizing import CELL_FILL, CellSize
from ..drawing.style import Style
from ..drawing.text.batch import widths_of
from ..drawing.text.labels import Labels
from ..errors import GlyphError
from ..options import Options
from ..sizes import Margins, Size
from ..summaries.requests import Clusters
from .base import HEADING_HEIGHT, Cells, LayoutInput, Placement, heading, natural_side
from .pages import Block, blocks_of, paginate

# In points: the largest cell, the side of the largest square grid, and the longest side of any.
_LARGEST_CELL = 84.0
_LARGEST_GRID = 860.0
_LONGEST_SIDE = 1500.0
_LABELS_MEASURED = 500
# A cell widens to this many glyph squares to spare its label a wrap.
_WIDEST_CELL = 1.16
_ROOMIER_SUMMARY = 1.15
_NATURAL_ASPECT = 1.15
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.4


class _Plan(NamedTuple):
    ncols: int
    label_lines: int | None


class GridLayout:
    """Every page gets the same columns and the same size of glyph."""

    margins = Margins()

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        self.shape = bind(glyphs.shape, glyphs.data, on_grid=True)
        self._values = glyphs.data.values
        self._options = options
        self._style = style
        blocks = blocks_of(glyphs.order, glyphs.groups)
        is_unordered = options.layout is None and options.sort is None
        self._similar = options.layout == "similar" or (
            isinstance(options.by, Clusters) and is_unordered
        )
        self._details = glyphs.data.detail_lines
        if self._similar and len(glyphs.data) > (options.per_page or math.inf):
            blocks = [self._along_first_component(block) for block in blocks]
        self._pages = paginate(blocks, options, glyphs.data)
        self.page_count = len(self._pages)
        self._counts = {tuple(len(block.glyphs) for block in page) for page in self._pages}
        self._most = max(map(sum, self._counts))
        self._heading = HEADING_HEIGHT * style.text_scale if glyphs.groups else 0.0
        # A classifier's marks need the corners of a whole square.
        aspect = 1.0 if glyphs.data.draw_level.any() or glyphs.data.aggregate else self.shape.aspect
        self._sizing = CellSize(aspect, labelled=options.labelled, text_scale=style.text_scale)
        measured = glyphs.order[:: len(glyphs.order) // _LABELS_MEASURED + 1]
        texts = glyphs.data.names(measured) + [
            t.split("\n")[0] for t in glyphs.data.details(measured)
        ]
        self._label_widths = np.sort(widths_of(texts, style.font))
        self._natural = self._natural_plans()

    @staticmethod
    def check(options: Options, count: int) -> None:
        if options.layout == "similar":
            options.forbid("layout='similar'", ["sort"], "both set the order of the grid")
            if min(count, options.per_page or count) > similar.MAX_ROWS:
                raise GlyphError(
                    f"layout='similar' arranges at most {similar.MAX_ROWS:,} rows, not {count:,}. "
                    "Use per_page=, or layout='pca'."
                )
        if options.dodge:
            raise GlyphError(
                f"dodge and layout={options.layout or 'grid'!r} contradict each other: glyphs in a "
                "grid never overlap. Give x and y, or layout='pca'."
            )

    def natural_sizes(self) -> list[Size]:
        return list(self._natural)

    def score(self, size: Size) -> float:
        return self._best(size)[0]

    def place(self, size: Size, page: int) -> Placement:
        self._check_size(size)
        blocks = self._pages[page - 1]
        ncols, label_lines = self._natural.get(size) or _Plan(self._best(size)[1], None)
        lines, headings = self._depth(ncols)
        heading_height = self._heading_height(size, headings)
        cell = Size(size.width / ncols, (size.height - headings * heading_height) / lines)
        sizing = self._sizing_for(cell, label_lines)
        counts = [len(block.glyphs) for block in blocks]
        gap = heading_height / cell.height
        glyphs = np.concatenate([self._arranged(block.glyphs, ncols) for block in blocks])
        order = glyphs.argsort()
        centers = as_pairs(grid_positions(counts, ncols, gap)[order])

        # A glyph and its label are centred in their cell together.
        label_height = sizing.label_height(sizing.resolve(size, cell).font_size)
        cell_top = 0.5 - label_height / cell.height / 2
        space = Size(size.width, heading_height)
        titles = [
            heading(block.heading, complex(-0.5, y), space, "left", self._style)._replace(
                rule=ncols
            )
            for block, y in zip(
                blocks, block_tops(counts, ncols, gap) + cell_top + 0.2 * gap, strict=True
            )
            if block.heading is not None
        ]
        top = cell_top + gap
        cells = Cells((-0.5, ncols - 0.5), (top - (lines + headings * gap), top), titles)
        labelled = self._options.labelled
        labels = None if labelled is False else Labels(forced=bool(labelled))
        return Placement(glyphs[order], centers, sizing, labels, cells)

    def _check_size(self, size: Size) -> None:
        asked = self._options.size
        possible = self.score(size) * CELL_FILL
        if asked and asked > 1.1 * possible:
            raise GlyphError(
                f"size={asked} is too large for this grid's room; "
                f"{math.floor(possible * 10) / 10} would fit. Leave size out, or use per_page=."
            )

    def _along_first_component(self, block: Block) -> Block:
        """Like glyphs then share a page."""
        scores = principal_plane(self._values[block.glyphs])[0][:, 0]
        return Block(block.heading, block.glyphs[scores.argsort(kind="stable")])

    def _arranged(self, glyphs: Ints, ncols: int) -> Ints:
        if not self._similar:
            return glyphs
        return glyphs[similar.similar_order(self._values[glyphs], ncols)]

    def _natural_plans(self) -> dict[Size, _Plan]:
        """A size for each likely number of columns."""
        across = math.sqrt(self._most)
        # A summary has more to show than a row.
        roomier = _ROOMIER_SUMMARY if self.shape.glyph_context.summary else 1
        square = roomier * min(_LARGEST_CELL, natural_side(self._most, _LARGEST_GRID) / across)
        if self._options.size:
            square = self._options.size / CELL_FILL
        font_size = self._sizing.font_size(square)
        wraps = self._label_widths[-1] * font_size > self._cell(square).width - font_size / 2
        label_lines = 2 if wraps else 1
        cell = self._cell(square, label_lines)
        plans = {}
        for ncols in self._likely_ncols(cell, _NATURAL_ASPECT):
            lines, headings = self._depth(ncols)
            size = Size(ncols * cell.width, lines * cell.height + headings * self._heading)
            size *= min(1, _LONGEST_SIDE / max(size))
            plans[Size(max(size.width, 6 * self._heading), size.height)] = _Plan(ncols, label_lines)
        return plans

    def _sizing_for(self, cell: Size, label_lines: int | None) -> CellSize:
        square = min(cell.width / self._sizing.aspect, cell.height)
        for _ in range(3):
            square *= self._cell(square).scale_into(cell)
        if label_lines is None:
            label_lines = 2 if self._cell(square, 2).height <= cell.height else 1
        return replace(
            self._sizing,
            planned=self._cell(square) * (1 / square),
            label_lines=label_lines + self._details,
            largest=self._options.size,
        )

    def _cell(self, square: float, label_lines: int = 1) -> Size:
        """A cell for a glyph's square and its label. It widens a little to spare a wrap."""
        font_size = self._sizing.font_size(square)
        needs = (self._label_widths + 0.8) * font_size
        widest = _WIDEST_CELL * square
        fitting = int(np.searchsorted(needs, widest))
        usual = needs[max(fitting - 1, len(needs) * 4 // 5)]
        narrowest = square * min(1, 1.1 * self._sizing.aspect)
        label_height = replace(self._sizing, label_lines=label_lines + self._details).label_height(
            font_size
        )
        return Size(max(narrowest, min(usual, widest)), square + label_height)

    def _depth(self, ncols: int) -> tuple[int, int]:
        """The most lines, and the most headings, on any page."""
        lines = max(sum(grid_lines(counts, ncols)) for counts in self._counts)
        return lines, max(map(len, self._counts))

    def _likely_ncols(self, cell: Size, aspect: float) -> list[int]:
        """The numbers of columns worth trying for a grid of about this aspect."""
        if self._options.ncols:
            return [self._options.ncols]
        likely = math.sqrt(self._most * aspect / cell.aspect)
        longest = max(map(max, self._counts))
        # A last line that is partly empty matters only in a small grid, or under each heading.
        factor = 1.7 if self._most <= 150 or self._heading else 1.08
        tries = np.geomspace(likely / factor, likely * factor, 12).round().astype(int)
        one_line = [longest] if longest <= 6 else []
        return sorted({*np.clip(tries, 1, longest).tolist(), *one_line})

    def _heading_height(self, size: Size, headings: int) -> float:
        return min(self._heading, _MOST_FOR_HEADINGS * size.height / headings)

    def _best(self, size: Size) -> tuple[float, int]:
        """The largest square that a glyph can have in this size, and the columns that give it."""
        guess = 0.9 * math.sqrt(size.area / self._most)
        cell = self._cell(guess)
        tries = []
        for ncols in self._likely_ncols(cell, size.aspect):
            lines, headings = self._depth(ncols)
            height = (size.height - headings * self._heading_height(size, headings)) / lines
            tries.append((guess * cell.scale_into(Size(size.width / ncols, height)), ncols))
        return max(tries)
