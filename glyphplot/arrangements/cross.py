"""A table of glyphs: a line for each level of one column, and a column for each of another."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ..drawing.shape import bind
from ..drawing.sizing import CELL_FILL, CellSize
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_HEIGHT
from ..errors import GlyphError
from ..lengths import Size
from ..options import Options
from .base import Arrangement, Fit, Glyphs, Placement
from .captions import captions_for, cell_labels
from .cell_axes import CellAxes, Heading

# In points.
_NAME_SIZE = 8.5
_LINE_NAME_WIDTH = 96.0
_LARGEST_CELL = 100.0
_SMALLEST_CELL = 30.0
_NATURAL_SIDE = 520.0
_GAP = 7.0
_MOST_CELLS = 10_000


class CrossTable(Arrangement):
    def __init__(self, glyphs: Glyphs, options: Options, style: Style) -> None:
        super().__init__(glyphs, options, style)
        data = glyphs.data
        assert data.frame.cross is not None
        self.shape = bind(glyphs.shape, data, on_grid=True)
        self._cross = cross = data.frame.cross
        self._font_size = _NAME_SIZE * style.text_scale
        self._cells = Size(len(cross.column_names), len(cross.line_names))
        if self._cells.area > _MOST_CELLS:
            raise GlyphError(
                f"by makes a table of {len(cross.line_names):,} by {len(cross.column_names):,} "
                f"cells; the limit is {_MOST_CELLS:,}. Merge some levels, or use per_page=."
            )
        self._sizing = CellSize(
            labelled=options.labelled,
            label_lines=data.detail_lines,
            text_scale=style.text_scale,
            label_width=max(style.font.width(text, 1) for text in data.details()),
            largest=options.point_size,
        )
        self.entries = glyphs.words.others
        self._captions = captions_for(glyphs, style)
        if self._captions:
            lines = data.detail_lines + self._captions.lines + 1
            self._sizing = replace(self._captions.sizing(1, options, style), label_lines=lines)
        self._line_names = style.bold.wrap_all(
            cross.line_names, self._font_size, _LINE_NAME_WIDTH, 2
        )
        line = LINE_HEIGHT * self._font_size
        widest = max(style.bold.width(name, self._font_size) for name in self._line_names)
        # The titles take a line each, and a column's name may take two.
        longest = max(style.bold.width(name, self._font_size) for name in cross.column_names)
        self._name_lines = 1 if longest < 42 else 2
        self._headings = Size(line + widest + 2 * _GAP, (1 + self._name_lines) * line + _GAP)

    def natural(self) -> Fit:
        square = np.clip(_NATURAL_SIDE / max(self._cells), _SMALLEST_CELL, _LARGEST_CELL)
        if self._options.point_size:
            square = self._options.point_size / CELL_FILL
        cell = self._cell(square)
        table = Size(cell.width * self._cells.width, cell.height * self._cells.height)
        return self.within(table + self._headings)

    def at_width(self, width: float, growth: float) -> Fit:
        square = min(max(width - self._headings.width, 1) / self._cells.width, _LARGEST_CELL)
        height = self._cell(square).height * self._cells.height + self._headings.height
        return self.within(Size(width, height * growth))

    def within(self, size: Size) -> Fit:
        inner = size - self._headings
        square = self._cells.scale_into(inner)
        if self._captions:
            square = min(square, inner.height / self._cells.height - self._cell(0).height)
        return Fit(size, CELL_FILL * square, partial(self._place, size))

    def _place(self, size: Size, page: int) -> Placement:
        cross = self._cross
        headings = self._headings * min(1, 0.5 * self._headings.scale_into(size))
        inner = size - headings
        cell = Size(inner.width / self._cells.width, inner.height / self._cells.height)
        square = min(cell)
        for _ in range(3):
            square *= self._cell(square).scale_into(cell)
        sizing = replace(self._sizing, planned=self._cell(square) * (1 / square))
        top = sizing.cell_top(size, cell)
        xlim = (-0.5 - headings.width / cell.width, self._cells.width - 0.5)
        ylim = (top - self._cells.height, top + headings.height / cell.height)
        font_size = self._font_size * headings.width / self._headings.width
        line = LINE_HEIGHT * font_size
        names = self._style.bold.wrap_all(
            cross.column_names, font_size, cell.width - 3, self._name_lines
        )
        middle = complex(self._cells.width - 1, 1 - self._cells.height) / 2
        lines = 1 + max(name.count("\n") for name in names)
        title_at = complex(middle.real, top + (lines * line + 2) / cell.height)
        texts = [
            *(Heading(name, complex(i, top), font_size, "center") for i, name in enumerate(names)),
            *(
                Heading(
                    name, complex(-0.5 - _GAP / cell.width, -i), font_size, "right", beside=True
                )
                for i, name in enumerate(self._line_names)
            ),
            self._title(cross.column_title, title_at, font_size, inner.width),
            self._title(
                cross.line_title,
                complex(xlim[0] + line / cell.width, middle.imag),
                font_size,
                inner.height,
            )._replace(angle=90),
        ]
        centers = np.column_stack([cross.columns, -cross.lines]).astype(float)
        right = [
            (cross.column_names.index(name) - 0.5, top - 1 - i)
            for i, name in enumerate(cross.line_names)
            if name in cross.column_names
        ]
        return Placement(
            np.arange(len(centers)),
            centers,
            sizing,
            cell_labels(self._options, self._captions, named=False),
            CellAxes(xlim, ylim, texts, right if cross.is_confusion else []),
            min(font_size, sizing.font_size(square, cell.width)) if self._captions else font_size,
        )

    def _title(self, text: str, at: complex, size: float, width: float) -> Heading:
        return Heading(self._style.font.wrap(text, size, width), at, size, "center", bold=False)

    def _cell(self, square: float) -> Size:
        font_size = self._sizing.font_size(square, math.inf if self._captions else square)
        width = max(square, self._captions.width * font_size if self._captions else 0)
        return Size(width, square + self._sizing.label_height(font_size))
