"""How large glyphs and their labels are. A width and a height are one complex number."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from .fonts import LINE_HEIGHT

SMALLEST_READABLE = 5.0
CELL_FILL = 0.9
FREE_LABEL_SIZE = 7.0
FREE_LABEL_ROOM = 90.0


class Fit(NamedTuple):
    """In points: the glyph's size, its label's font size (0 for none) and the label's width."""

    size: float
    font: float = 0.0
    room: float = 0.0
    lines: int = 1


@dataclass(frozen=True)
class PointSize:
    """Glyphs of a fixed size.

    ``least_axes`` is the size of the Axes for which they were moved apart. In a smaller one they
    shrink with it, so that they stay apart.
    """

    size: float
    font: float = FREE_LABEL_SIZE
    least_axes: complex | None = None

    def fit(self, axes: complex) -> Fit:
        scale = 1.0
        if self.least_axes:
            scale = min(1, axes.real / self.least_axes.real, axes.imag / self.least_axes.imag)
        return Fit(self.size * scale, self.font * scale, FREE_LABEL_ROOM * scale)


@dataclass(frozen=True)
class CellSize:
    """Glyphs that fill cells of one data unit, and so grow on zoom.

    ``shape`` is the cell that was planned, relative to the square of its glyph. ``labels`` is
    ``None`` to show them only when they can be read. ``most`` caps the size in points.
    """

    aspect: float = 1.0
    shape: complex = 1 + 1j
    labels: bool | None = False
    lines: int = 1
    text_scale: float = 1.0
    most: float | None = None

    def font_for(self, square: float) -> float:
        font = min(2.5 + square / 10, square / 4.5, 7.5 + max(0, square - 76) / 20, 11)
        shown = self.labels or (self.labels is None and font >= SMALLEST_READABLE)
        return font * self.text_scale if shown else 0.0

    def band(self, font: float) -> float:
        """The height under a glyph that its label takes, with the gap to the next."""
        return font * (self.lines * LINE_HEIGHT + 0.45)

    def fit(self, cell: complex) -> Fit:
        font = self.font_for(min(cell.real / self.shape.real, cell.imag / self.shape.imag))
        square = min(cell.real / self.aspect, cell.imag - self.band(font))
        size = min(max(CELL_FILL * square, 1e-3), self.most or math.inf)
        return Fit(size, font, cell.real - 0.5 * font, self.lines)


def default_size(rows: int, room: complex, aspect: float) -> float:
    """A size in points at which ``rows`` glyphs cover a modest share of the ``room``."""
    area = room.real * room.imag / aspect**0.7
    return min(max(math.sqrt(0.68 * area / rows) * min(1, (60 / rows) ** 0.1), 2.0), 38.0)
