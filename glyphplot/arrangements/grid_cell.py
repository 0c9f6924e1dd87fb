"""A grid's cell: a square for the glyph, and room under it for its label. Lengths are in points."""

from dataclasses import replace

import numpy as np

from ..drawing.sizing import CellSize
from ..drawing.style import Style
from ..drawing.text.batch import widths_of
from ..drawing.text.fonts import Font
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from ..options import Options
from .captions import Captions

_LABELS_MEASURED = 500
_MOST_TYPED_LINES = 3
# A cell widens to this many glyph squares to spare its label a wrap.
_WIDEST_CELL = 1.16
# In font sizes: labels that are wider are shortened at any size.
_WIDEST_LABEL = 7
_UNDER_A_CAPTION = 0.8
_WIDEST_CAPTIONED_NAME = 12
_BOLDER = 1.15


class GridCell:
    def __init__(self, data: GlyphData, aspect: float, options: Options, style: Style) -> None:
        measured = data.frame.order[:: len(data) // _LABELS_MEASURED + 1]
        names = data.names(measured)
        lines = "\n".join([*names, *data.details(measured)]).split("\n")
        self._typed_lines = min(1 + max(name.count("\n") for name in names), _MOST_TYPED_LINES)
        self._detail_lines = data.detail_lines
        self._label_widths = np.sort(widths_of(lines, style.font))
        self._sizing = CellSize(
            aspect=1.0 if data.needs_square else aspect,
            labelled=options.labelled,
            text_scale=style.text_scale,
            label_width=_narrowest_label(lines, style.font),
            largest=options.point_size,
        )

    def around(self, square: float, label_lines: int = 1) -> Size:
        """The cell for a square of this side. It widens a little to spare a wrap."""
        widest = _WIDEST_CELL * square
        font_size = self._sizing.font_size(square, widest)
        needs = (self._label_widths + 0.8) * font_size
        fitting = int(np.searchsorted(needs, widest))
        usual = needs[max(fitting - 1, len(needs) * 4 // 5)]
        narrowest = square * min(1, 1.1 * self._sizing.aspect)
        label_height = self._sizing.label_height(font_size, self._all_lines(label_lines))
        return Size(max(narrowest, min(usual, widest)), square + label_height)

    def tight(self, square: float) -> Size:
        """A cell that has a second line only if many labels would be shortened on one."""
        usual = self._label_widths[len(self._label_widths) * 4 // 5]
        many_wrap = (usual + 0.5) * self._sizing.font_size(square) > _WIDEST_CELL * square
        return self.around(square, 2 if many_wrap else 1)

    def label_lines(self, square: float) -> int:
        """Two if any label would be shortened on one."""
        font_size = self._sizing.font_size(square)
        wraps = self._label_widths[-1] * font_size > self.around(square).width - font_size / 2
        return 2 if wraps else 1

    def is_labelled(self, square: float, width: float) -> bool:
        return self._sizing.font_size(square, width) > 0

    def square_in(self, cell: Size) -> float:
        """The largest square whose tight cell fits in this one."""
        low, high = 0.0, min(cell.width / self._sizing.aspect, cell.height)
        for _ in range(14):
            middle = (low + high) / 2
            if self.tight(middle).scale_into(cell) >= 0.9999:
                low = middle
            else:
                high = middle
        return max(low, 1e-3)

    def sizing(self, cell: Size, label_lines: int | None) -> CellSize:
        """Unless their lines were planned, labels get a second where there is room to spare."""
        square = self.square_in(cell)
        if label_lines is None:
            label_lines = 2 if self.around(square, 2).height <= 1.001 * cell.height else 1
        planned = self.tight(square) * (1 / square)
        return replace(self._sizing, planned=planned, label_lines=self._all_lines(label_lines))

    def _all_lines(self, label_lines: int) -> int:
        return max(label_lines, self._typed_lines) + self._detail_lines


class CaptionedCell(GridCell):
    """It is as wide as the captions, whatever the size of its glyph."""

    def __init__(
        self, data: GlyphData, aspect: float, options: Options, style: Style, captions: Captions
    ) -> None:
        super().__init__(data, aspect, options, style)
        # Names are bold here.
        self._label_widths *= _BOLDER
        self._detail_lines += captions.lines
        self._sizing = captions.sizing(self._sizing.aspect, options, style)

    def around(self, square: float, label_lines: int = 1) -> Size:
        font_size = self._sizing.font_size(square)
        name_width = min(self._label_widths[-1] + 1, _WIDEST_CAPTIONED_NAME)
        width = max(self._sizing.label_width, name_width) * font_size
        text_height = self._sizing.label_height(font_size, self._all_lines(label_lines))
        return Size(max(square, width), square + text_height + _UNDER_A_CAPTION * font_size)

    def tight(self, square: float) -> Size:
        return self.around(square, self.label_lines(square))


def _narrowest_label(lines: list[str], font: Font) -> float:
    """The width in font sizes that most labels need, if they may wrap once."""
    wholes = widths_of(lines, font)
    longest_words = widths_of([max(line.split(" "), key=len) for line in lines], font)
    needs = np.maximum(longest_words, np.minimum(wholes, 0.58 * wholes + 0.5))
    return float(min(np.quantile(needs, 0.8), _WIDEST_LABEL))
