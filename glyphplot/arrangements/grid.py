"""Glyphs in a grid of cells, in blocks with headings."""

import itertools
import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..algorithms import similar
from ..algorithms.pca import principal_plane
from ..arrays import Ints, as_pairs, grid_positions
from ..drawing.shape import bind
from ..drawing.sizing import CELL_FILL
from ..drawing.style import Style
from ..errors import GlyphError
from ..lengths import Size
from ..options import Options
from .base import NATURAL_ASPECT, Arrangement, Fit, Glyphs, Placement, awkwardness, natural_side
from .captions import captions_for, cell_labels
from .cell_axes import DESCRIPTION_HEIGHT, HEADING_HEIGHT, CellAxes, Heading, description, heading
from .grid_cell import CaptionedCell, GridCell
from .pages import Block, blocks_of, paginate
from .portraits import MOST_PORTRAITS

# In points: the largest cell, the side of the largest square grid, and the longest side of any.
_LARGEST_CELL = 84.0
_LARGEST_GRID = 860.0
_LONGEST_SIDE = 1500.0
# An overview is read by its words, which must be legible when all of it is on a screen.
_LARGEST_OVERVIEW = 540.0
_WIDEST_OVERVIEW = 720.0
# Of a given width: the cells that are large enough, and the height that suits a printed page.
_PRINTED_CELL = 62.0
_PRINTED_HEIGHT = 470.0
_ANNOTATED_CELL = 130.0
_VALUE_PITCH = 14.0
# For many groups, and for a few.
_ROOMIER_SUMMARY = (1.15, 1.5)
# Labels are worth glyphs that are this much further from their wanted size, as a logarithm.
_COST_OF_NO_LABELS = 0.2
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.4
# From this many blocks, small ones may sit side by side, this many cells apart.
_FEWEST_SIDE_BY_SIDE = 5
_SMALL_BLOCK = 12
_BLOCK_GAP = 0.4
_MOST_CAPTIONS_ABREAST = 10
# In font sizes: a glyph that its caption dwarfs.
_CRAMPED = 4.5


class _Plan(NamedTuple):
    """Blocks of ``ncols`` glyphs across, in shelves of ``abreast`` blocks."""

    ncols: int
    abreast: int = 1

    @property
    def width(self) -> float:
        return self.abreast * (self.ncols + _BLOCK_GAP) - _BLOCK_GAP


class Grid(Arrangement):
    """Every page gets the same columns and the same size of glyph."""

    def __init__(
        self, glyphs: Glyphs, options: Options, style: Style, order: Ints | None, alike: bool
    ) -> None:
        """With ``alike``, like glyphs are neighbours. ``order`` has the glyphs, if not all."""
        super().__init__(glyphs, options, style)
        data, frame = glyphs.data, glyphs.data.frame
        self.shape = bind(glyphs.shape, data, on_grid=True)
        self._likeness = None
        if alike:
            values = frame.rows.spec.scaled(frame.center, len(frame))[0]
            self._likeness = frame.rows.for_distances(values)
        order = frame.order if order is None else order
        blocks = blocks_of(order, frame.blocks, glyphs.words.blocks)
        self.entries = glyphs.words.others
        if len(data) > (options.per_page or math.inf):
            blocks = [self._for_pages(block) for block in blocks]
        self._pages = paginate(blocks, options, frame)
        self.page_count = len(self._pages)
        # The sizes of the blocks on each distinct page.
        self._counts = {tuple(len(block.glyphs) for block in page) for page in self._pages}
        self._most = max(map(sum, self._counts))
        has_headings = any(block.heading for block in blocks)
        self._heading = HEADING_HEIGHT * style.text_scale if has_headings else 0.0
        self._description = DESCRIPTION_HEIGHT * style.text_scale if glyphs.words.blocks else 0.0
        self._heading += self._description
        self._values_abreast = style.text_scale * _VALUE_PITCH * len(data.spec)
        self._annotated_cell = max(style.text_scale * _ANNOTATED_CELL, self._values_abreast)
        self._captions = captions = captions_for(glyphs, style)
        make_cell = partial(CaptionedCell, captions=captions) if captions else GridCell
        self._cell = make_cell(data, self.shape.aspect, options, style)

    def natural(self) -> Fit:
        is_overview = self._data.frame.rows.outliers is not None
        side = natural_side(self._most, _LARGEST_OVERVIEW if is_overview else _LARGEST_GRID)
        square = min(_LARGEST_CELL, side / math.sqrt(self._most))
        if self._data.is_summary:
            square *= _ROOMIER_SUMMARY[self._most <= MOST_PORTRAITS]
        if self._options.annotate:
            square = self._annotated_cell
        if self._options.point_size:
            square = self._options.point_size / CELL_FILL
        cell = self._cell.around(square)
        plans = self._likely_plans(cell, NATURAL_ASPECT)
        plan = min(plans, key=lambda plan: awkwardness(self._size(plan, square)))
        if is_overview and self._captions and not self._options.has_any("ncols", "group"):
            # The outliers below take height, so the groups stand in few lines.
            lines = math.ceil(self._most / max(_WIDEST_OVERVIEW // cell.width, self._most**0.5))
            plan = _Plan(math.ceil(self._most / lines))
        size = self._size(plan, square)
        size *= 1 if self._captions else min(1, _LONGEST_SIDE / max(size))
        return self._planned(Size(max(size.width, 6 * self._heading), size.height), plan, square)

    def at_width(self, width: float, growth: float) -> Fit:
        largest = self._annotated_cell if self._options.annotate else _PRINTED_CELL
        area = width * min(_PRINTED_HEIGHT, 1.7 * width)
        wanted = growth * min(largest, math.sqrt(area / self._most))
        if self._options.annotate:
            wanted = max(wanted, self._values_abreast)
        # A cell that is wide for its caption's sake should not make its glyph huge.
        most = 1.3 * wanted if self._captions else 2 * largest
        if self._options.point_size:
            wanted = most = self._options.point_size / CELL_FILL
        cell = self._cell.around(wanted)
        plans = self._likely_plans(cell, width**2 / (self._most * cell.area), wide_search=True)
        squares = {
            plan: min(self._cell.square_in(Size(width / plan.width, math.inf)), most)
            for plan in plans
        }

        def misfit(plan: _Plan) -> float:
            square = squares[plan]
            off_size = abs(math.log(square / wanted))
            too_tall = 2 * max(0, math.log(self._size(plan, square).height / _PRINTED_HEIGHT))
            is_labelled = self._cell.is_labelled(square, width / plan.width)
            return off_size + too_tall + (0 if is_labelled else _COST_OF_NO_LABELS)

        if self._options.point_size:
            # The most columns that leave the glyphs the size that was asked for.
            plan = max(plans, key=lambda plan: (squares[plan], plan.width))
        else:
            plan = min(plans, key=misfit)
        square = squares[plan]
        return self._planned(Size(width, self._size(plan, square).height), plan, square)

    def within(self, size: Size) -> Fit:
        guess = 0.9 * math.sqrt(size.area / self._most)
        cell = self._cell.tight(guess)
        plans = self._likely_plans(cell, size.aspect)
        scale, plan = max((cell.scale_into(self._cell_in(size, plan)), plan) for plan in plans)
        glyph_size = CELL_FILL * guess * scale
        if self._captions:
            # Captions do not shrink with their cells.
            squares = {plan: self._cell.square_in(self._cell_in(size, plan)) for plan in plans}
            plan = max(plans, key=lambda plan: round(squares[plan]))
            glyph_size = CELL_FILL * squares[plan]

        def place(page: int) -> Placement:
            self._check_size(glyph_size)
            return self._place(size, plan, None, page)

        is_cramped = bool(self._captions) and glyph_size < _CRAMPED * self._style.fontsize
        return Fit(size, glyph_size, place, is_cramped=is_cramped and not self._options.point_size)

    def _planned(self, size: Size, plan: _Plan, square: float) -> Fit:
        label_lines = self._cell.label_lines(square)
        return Fit(size, CELL_FILL * square, partial(self._place, size, plan, label_lines))

    def _place(self, size: Size, plan: _Plan, label_lines: int | None, page: int) -> Placement:
        lines, shelves = self._depth(plan)
        cell = self._cell_in(size, plan)
        sizing = self._cell.sizing(cell, label_lines)
        cell_top = sizing.cell_top(size, cell)
        heading_height = self._heading_height(size, shelves)
        gap = heading_height / cell.height
        space = Size(plan.ncols * cell.width, heading_height * (0.9 if plan.abreast > 1 else 1))

        blocks = self._pages[page - 1]
        centers, titles = [], []
        top = 0.0
        for start in range(0, len(blocks), plan.abreast):
            shelf = blocks[start : start + plan.abreast]
            for i, block in enumerate(shelf):
                corner = complex(i * (plan.ncols + _BLOCK_GAP), top)
                centers.append(corner + grid_positions(len(block.glyphs), plan.ncols))
                if block.heading is not None:
                    at = corner + complex(-0.5, cell_top + 0.2 * gap)
                    titles += self._titles(block, at, space, cell, plan.ncols)
            top -= math.ceil(max(len(block.glyphs) for block in shelf) / plan.ncols) + gap
        glyphs = np.concatenate([self._arranged(block.glyphs, plan.ncols) for block in blocks])
        order = glyphs.argsort()
        top = cell_top + gap
        ylim = (top - (lines + shelves * gap), top)
        frame = self._data.frame
        block_codes = frame.blocks.codes if frame.blocks else np.zeros(len(frame), int)
        axes = CellAxes((-0.5, plan.width - 0.5), ylim, titles, blocks=block_codes[glyphs[order]])
        font_size = sizing.resolve(size, cell).font_size
        return Placement(
            glyphs=glyphs[order],
            centers=as_pairs(np.concatenate(centers)[order]),
            sizing=replace(sizing, lift=0.5 - cell_top),
            labels=cell_labels(self._options, self._captions),
            draw=axes,
            smallest_text=min([font_size or math.inf, *(title.size for title in titles)]),
        )

    def _titles(
        self, block: Block, at: complex, space: Size, cell: Size, rule: int
    ) -> list[Heading]:
        """The heading, over the description if there is one, and a rule under both."""
        taken = self._description / self._heading * space.height
        above = at + 1j * taken / cell.height
        title = heading(block.heading or "", above, space - Size(0, taken), "left", self._style)
        if not taken:
            return [title._replace(rule=rule)]
        line = description(block.description, at, Size(space.width, taken), self._style)
        return [title, line._replace(rule=rule)]

    def _check_size(self, fitting: float) -> None:
        asked = self._options.point_size
        if asked and asked > 1.1 * fitting:
            raise GlyphError(
                f"size={asked} is too large for this grid's room; "
                f"{math.floor(fitting * 10) / 10} would fit. Leave size out, or use per_page=."
            )

    def _for_pages(self, block: Block) -> Block:
        """Like glyphs share a page if they are dealt along their first principal component."""
        if self._likeness is None:
            return block
        scores = principal_plane(self._likeness[block.glyphs])[0][:, 0]
        return block._replace(glyphs=block.glyphs[scores.argsort(kind="stable")])

    def _arranged(self, glyphs: Ints, ncols: int) -> Ints:
        if self._likeness is None:
            return glyphs
        return glyphs[similar.similar_order(self._likeness[glyphs], ncols)]

    def _size(self, plan: _Plan, square: float) -> Size:
        cell = self._cell.around(square, self._cell.label_lines(square))
        lines, shelves = self._depth(plan)
        return Size(plan.width * cell.width, lines * cell.height + shelves * self._heading)

    def _cell_in(self, size: Size, plan: _Plan) -> Size:
        lines, shelves = self._depth(plan)
        height = size.height - shelves * self._heading_height(size, shelves)
        return Size(size.width / plan.width, height / lines)

    def _heading_height(self, size: Size, shelves: int) -> float:
        return min(self._heading, _MOST_FOR_HEADINGS * size.height / shelves)

    def _depth(self, plan: _Plan) -> tuple[int, int]:
        """The most lines, and the most shelves, on any page."""
        pages = [
            [max(counts[i : i + plan.abreast]) for i in range(0, len(counts), plan.abreast)]
            for counts in self._counts
        ]
        lines = max(sum(math.ceil(count / plan.ncols) for count in page) for page in pages)
        return lines, max(map(len, pages))

    def _likely_plans(self, cell: Size, aspect: float, wide_search: bool = False) -> list[_Plan]:
        """The plans worth trying for a grid of about this aspect."""
        if self._options.ncols:
            return [_Plan(self._options.ncols)]
        likely = math.sqrt(self._most * aspect / cell.aspect)
        longest = max(map(max, self._counts))
        # A last line that is partly empty matters only in a small grid, or under each heading.
        factor = 1.7 if self._most <= 150 or self._heading or wide_search else 1.08
        widths = [round(each) for each in np.geomspace(likely / factor, likely * factor, 12)]
        if self._captions:
            widths += range(1, _MOST_CAPTIONS_ABREAST)
        one_line = [longest] if longest <= 6 else []
        plans = {_Plan(min(max(ncols, 1), longest)) for ncols in [*widths, *one_line]}
        blocks = max(map(len, self._counts))
        if blocks >= _FEWEST_SIDE_BY_SIDE and self._most <= _SMALL_BLOCK * blocks:
            in_one_line = min(longest, _SMALL_BLOCK)
            in_two_lines = min(math.ceil(in_one_line / 2) + 1, longest)
            for ncols, width in itertools.product((in_one_line, in_two_lines), widths):
                plans.add(_Plan(ncols, min(max(round(width / ncols), 1), blocks)))
        return sorted(plans)
