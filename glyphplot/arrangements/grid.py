"""Glyphs in a grid of cells, in blocks with headings."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..algorithms import similar
from ..algorithms.grid import grid_positions
from ..algorithms.pca import principal_plane
from ..arrays import Ints, as_pairs
from ..drawing.collection import GlyphCollection
from ..drawing.shape import bind
from ..drawing.sizing import CELL_FILL, CellSize
from ..drawing.style import Style
from ..drawing.text.batch import widths_of
from ..drawing.text.labels import Labels
from ..errors import GlyphError
from ..lengths import Margins, Size
from ..options import Options
from .base import HEADING_HEIGHT, Cells, LayoutInput, Placement, heading, natural_side
from .pages import Block, blocks_of, paginate

# In points: the largest cell, the side of the largest square grid, and the longest side of any.
_LARGEST_CELL = 84.0
_LARGEST_GRID = 860.0
_LONGEST_SIDE = 1500.0
# Of a given width: the cells that are large enough, and the height that suits a printed page.
_PRINTED_CELL = 62.0
_PRINTED_HEIGHT = 470.0
_ANNOTATED_CELL = 130.0
_LABELS_MEASURED = 500
_MOST_TYPED_LINES = 3
# A cell widens to this many glyph squares to spare its label a wrap.
_WIDEST_CELL = 1.16
_ROOMIER_SUMMARY = 1.15
_NATURAL_ASPECT = 1.15
# Headings take at most this share of the height.
_MOST_FOR_HEADINGS = 0.4
# From this many blocks, small ones may sit side by side, this many cells apart.
_FEWEST_SIDE_BY_SIDE = 5
_SMALL_BLOCK = 12
_BLOCK_GAP = 0.4


class _Plan(NamedTuple):
    """Blocks of ``ncols`` glyphs across, in shelves of ``abreast`` blocks."""

    ncols: int
    abreast: int = 1

    @property
    def width(self) -> float:
        return self.abreast * (self.ncols + _BLOCK_GAP) - _BLOCK_GAP


class GridLayout:
    """Every page gets the same columns and the same size of glyph."""

    margins = Margins()
    collection = GlyphCollection

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        data = glyphs.data
        self.shape = bind(glyphs.shape, data, on_grid=True)
        self._values = data.values
        self.key = glyphs.key
        self._options = options
        self._style = style
        frame = data.frame
        self._similar = options.layout == "similar" or (frame.is_unordered and not options.layout)
        if self._similar and not data.spec:
            self._values = frame.rows.spec.scaled(frame.center, len(frame))[0]
        blocks = blocks_of(frame.order, frame.blocks)
        if self._similar and len(data) > (options.per_page or math.inf):
            blocks = [self._along_first_component(block) for block in blocks]
        self._pages = paginate(blocks, options, data)
        self.page_count = len(self._pages)
        self._counts = {tuple(len(block.glyphs) for block in page) for page in self._pages}
        self._most = max(map(sum, self._counts))
        self._heading = HEADING_HEIGHT * style.text_scale if frame.blocks else 0.0
        self._details = data.detail_lines
        measured = frame.order[:: len(frame.order) // _LABELS_MEASURED + 1]
        names = data.names(measured)
        self._typed_lines = min(1 + max(name.count("\n") for name in names), _MOST_TYPED_LINES)
        lines = "\n".join([*names, *data.details(measured)]).split("\n")
        self._label_widths = np.sort(widths_of(lines, style.font))
        self._sizing = CellSize(
            # A classifier's marks, and a summary's bars, need a whole square.
            aspect=1.0 if data.needs_square else self.shape.aspect,
            labelled=options.labelled,
            text_scale=style.text_scale,
            label_width=self._narrowest_label(lines),
            largest=options.point_size,
        )
        self._depths: dict[_Plan, tuple[int, int]] = {}
        self._planned: dict[Size, tuple[_Plan, int]] = {}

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
        """A size for each likely number of columns."""
        square = min(_LARGEST_CELL, natural_side(self._most, _LARGEST_GRID) / math.sqrt(self._most))
        if self.shape.glyph_context.summary:
            square *= _ROOMIER_SUMMARY
        if self._options.annotate:
            square = _ANNOTATED_CELL
        if self._options.point_size:
            square = self._options.point_size / CELL_FILL
        sizes = []
        for plan in self._likely_plans(self._cell(square), _NATURAL_ASPECT):
            size = self._size(plan, square)
            size *= min(1, _LONGEST_SIDE / max(size))
            sizes.append(Size(max(size.width, 6 * self._heading), size.height))
            self._planned[sizes[-1]] = plan, self._label_lines(square)
        return sizes

    def sizes_at(self, width: float) -> list[Size]:
        largest = _ANNOTATED_CELL if self._options.annotate else _PRINTED_CELL
        wanted = min(largest, math.sqrt(width * min(_PRINTED_HEIGHT, 1.7 * width) / self._most))
        wanted = self._options.point_size / CELL_FILL if self._options.point_size else wanted
        found = []
        aspect = width**2 / (self._most * self._cell(wanted).area)
        for plan in self._likely_plans(self._cell(wanted), aspect, wide_search=True):
            square = self._square_in(Size(width / plan.width, math.inf))
            square = min(square, wanted if self._options.point_size else 2 * largest)
            size = Size(width, self._size(plan, square).height)
            self._planned[size] = plan, self._label_lines(square)
            unlabelled = not self._sizing.font_size(square, width / plan.width)
            too_small = self._options.point_size and square < wanted
            found.append(
                (abs(math.log(square / wanted)) + 0.2 * unlabelled + 9 * bool(too_small), size)
            )
        return [size for _, size in sorted(found, key=lambda each: each[0])]

    def score(self, size: Size) -> float:
        return self._best(size)[0]

    def glyph_size(self, size: Size) -> float:
        return CELL_FILL * self.score(size)

    def place(self, size: Size, page: int) -> Placement:
        self._check_size(size)
        plan, label_lines = self._planned.get(size) or (self._best(size)[1], 0)
        lines, shelves = self._depth(plan)
        heading_height = self._heading_height(size, shelves)
        cell = Size(size.width / plan.width, (size.height - shelves * heading_height) / lines)
        sizing = self._sizing_for(cell, label_lines)
        font_size = sizing.resolve(size, cell).font_size
        gap = heading_height / cell.height
        cell_top = sizing.cell_top(size, cell)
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
                    title = heading(block.heading, at, space, "left", self._style)
                    titles.append(title._replace(rule=plan.ncols))
            top -= math.ceil(max(len(block.glyphs) for block in shelf) / plan.ncols) + gap
        glyphs = np.concatenate([self._arranged(block.glyphs, plan.ncols) for block in blocks])
        order = glyphs.argsort()
        top = cell_top + gap
        cells = Cells((-0.5, plan.width - 0.5), (top - (lines + shelves * gap), top), titles)
        labelled = self._options.labelled
        return Placement(
            glyphs[order],
            as_pairs(np.concatenate(centers)[order]),
            replace(sizing, lift=0.5 - cell_top),
            None if labelled is False else Labels(forced=bool(labelled)),
            cells,
            smallest_text=min([font_size or math.inf, *(title.size for title in titles)]),
        )

    def _narrowest_label(self, lines: list[str]) -> float:
        """The width in font sizes that most labels need, if they may wrap once."""
        wholes = widths_of(lines, self._style.font)
        words = [max(line.split(" "), key=len) for line in lines]
        needs = np.maximum(
            widths_of(words, self._style.font), np.minimum(wholes, 0.58 * wholes + 0.5)
        )
        # Longer ones are shortened at any size.
        return float(min(np.quantile(needs, 0.8), 7))

    def _check_size(self, size: Size) -> None:
        asked = self._options.point_size
        if asked and size not in self._planned and asked > 1.1 * self.glyph_size(size):
            raise GlyphError(
                f"size={asked} is too large for this grid's room; "
                f"{math.floor(self.glyph_size(size) * 10) / 10} would fit. "
                "Leave size out, or use per_page=."
            )

    def _along_first_component(self, block: Block) -> Block:
        """Like glyphs then share a page."""
        scores = principal_plane(self._values[block.glyphs])[0][:, 0]
        return Block(block.heading, block.glyphs[scores.argsort(kind="stable")])

    def _arranged(self, glyphs: Ints, ncols: int) -> Ints:
        if not self._similar:
            return glyphs
        return glyphs[similar.similar_order(self._values[glyphs], ncols)]

    def _size(self, plan: _Plan, square: float) -> Size:
        cell = self._cell(square, self._label_lines(square))
        lines, shelves = self._depth(plan)
        return Size(plan.width * cell.width, lines * cell.height + shelves * self._heading)

    def _label_lines(self, square: float) -> int:
        font_size = self._sizing.font_size(square)
        wraps = self._label_widths[-1] * font_size > self._cell(square).width - font_size / 2
        return 2 if wraps else 1

    def _square_in(self, cell: Size) -> float:
        """The largest square whose cell fits in this one."""
        low, high = 0.0, min(cell.width / self._sizing.aspect, cell.height)
        for _ in range(14):
            middle = (low + high) / 2
            if self._cell(middle, self._lines_needed(middle)).scale_into(cell) >= 0.9999:
                low = middle
            else:
                high = middle
        return max(low, 1e-3)

    def _lines_needed(self, square: float) -> int:
        """Two if many labels would be shortened on one."""
        font_size = self._sizing.font_size(square)
        usual = self._label_widths[len(self._label_widths) * 4 // 5]
        return 2 if (usual + 0.5) * font_size > _WIDEST_CELL * square else 1

    def _sizing_for(self, cell: Size, label_lines: int) -> CellSize:
        square = self._square_in(cell)
        if not label_lines:
            label_lines = 2 if self._cell(square, 2).height <= 1.001 * cell.height else 1
        planned = self._cell(square, self._lines_needed(square)) * (1 / square)
        return replace(self._sizing, planned=planned, label_lines=self._all_lines(label_lines))

    def _all_lines(self, label_lines: int) -> int:
        return max(label_lines, self._typed_lines) + self._details

    def _cell(self, square: float, label_lines: int = 1) -> Size:
        """A cell for a glyph's square and its label. It widens a little to spare a wrap."""
        widest = _WIDEST_CELL * square
        font_size = self._sizing.font_size(square, widest)
        needs = (self._label_widths + 0.8) * font_size
        fitting = int(np.searchsorted(needs, widest))
        usual = needs[max(fitting - 1, len(needs) * 4 // 5)]
        narrowest = square * min(1, 1.1 * self._sizing.aspect)
        label_height = self._sizing.label_height(font_size, self._all_lines(label_lines))
        return Size(max(narrowest, min(usual, widest)), square + label_height)

    def _depth(self, plan: _Plan) -> tuple[int, int]:
        """The most lines, and the most shelves, on any page."""
        if plan not in self._depths:
            pages = [
                [max(counts[i : i + plan.abreast]) for i in range(0, len(counts), plan.abreast)]
                for counts in self._counts
            ]
            lines = max(sum(math.ceil(count / plan.ncols) for count in page) for page in pages)
            self._depths[plan] = lines, max(map(len, pages))
        return self._depths[plan]

    def _likely_plans(self, cell: Size, aspect: float, wide_search: bool = False) -> list[_Plan]:
        """The plans worth trying for a grid of about this aspect."""
        if self._options.ncols:
            return [_Plan(self._options.ncols)]
        likely = math.sqrt(self._most * aspect / cell.aspect)
        longest = max(map(max, self._counts))
        # A last line that is partly empty matters only in a small grid, or under each heading.
        factor = 1.7 if self._most <= 150 or self._heading or wide_search else 1.08
        widths = set(
            np.geomspace(likely / factor, likely * factor, 12).round().astype(int).tolist()
        )
        one_line = [longest] if longest <= 6 else []
        plans = {_Plan(min(max(ncols, 1), longest)) for ncols in [*widths, *one_line]}
        blocks = max(map(len, self._counts))
        if blocks >= _FEWEST_SIDE_BY_SIDE and self._most <= _SMALL_BLOCK * blocks:
            for ncols in {
                min(longest, _SMALL_BLOCK),
                math.ceil(min(longest, _SMALL_BLOCK) / 2) + 1,
            }:
                ncols = min(ncols, longest)
                plans |= {_Plan(ncols, min(max(round(w / ncols), 1), blocks)) for w in widths}
        return sorted(plans)

    def _heading_height(self, size: Size, shelves: int) -> float:
        return min(self._heading, _MOST_FOR_HEADINGS * size.height / shelves)

    def _best(self, size: Size) -> tuple[float, _Plan]:
        """About the largest square that a glyph can have in this size, and the plan for it."""
        guess = 0.9 * math.sqrt(size.area / self._most)
        cell = self._cell(guess, self._lines_needed(guess))
        tries = []
        for plan in self._likely_plans(cell, size.aspect):
            lines, shelves = self._depth(plan)
            height = (size.height - shelves * self._heading_height(size, shelves)) / lines
            tries.append((guess * cell.scale_into(Size(size.width / plan.width, height)), plan))
        return max(tries)
