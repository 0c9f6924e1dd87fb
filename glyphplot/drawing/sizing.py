"""How large glyphs and their labels are. The size is settled each time that they are drawn."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from ..sizes import Size
from .text.fonts import LINE_HEIGHT

# The share of its cell that a glyph fills.
CELL_FILL = 0.9
# In points.
LABEL_SIZE = 7.0
_SMALLEST_READABLE = 5.0
_LABEL_WIDTH = 90.0
_SMALLEST_GLYPH = 2.0
_LARGEST_GLYPH = 38.0
# Between a label and the next line of glyphs, in font sizes.
_LINE_GAP = 0.45


class GlyphSize(NamedTuple):
    """In points: the glyph's size, its label's font size (0 for none) and the label's width."""

    size: float
    font_size: float = 0.0
    label_width: float = 0.0
    label_lines: int = 1


class Sizing(Protocol):
    """A rule for the size. Glyphs ``in_cells`` have a data unit each, and so never overlap."""

    in_cells: ClassVar[bool]

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        """The size in an Axes of this size, in which one data unit has the size ``unit``."""
        ...


@dataclass(frozen=True)
class PointSize:
    """Glyphs of a fixed size.

    ``dodged_in`` is the size of the Axes for which they were moved apart. In a smaller one they
    shrink with it, so that they stay apart.
    """

    in_cells: ClassVar[bool] = False
    size: float
    font_size: float = LABEL_SIZE
    dodged_in: Size | None = None

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        scale = min(1, self.dodged_in.scale_into(axes)) if self.dodged_in else 1
        return GlyphSize(self.size * scale, self.font_size * scale, _LABEL_WIDTH * scale)


@dataclass(frozen=True)
class AutoSize:
    """Glyphs whose size suits their number and their Axes."""

    in_cells: ClassVar[bool] = False
    count: int
    aspect: float

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        return PointSize(default_size(self.count, axes, self.aspect)).resolve(axes, unit)


@dataclass(frozen=True)
class CellSize:
    """Glyphs that fill cells of one data unit, and so grow on zoom.

    ``planned`` is the cell that was planned, in multiples of its glyph's square. ``labelled`` is
    ``None`` to show labels only when they can be read. ``largest`` caps the size in points.
    """

    in_cells: ClassVar[bool] = True
    aspect: float = 1.0
    planned: Size = Size(1, 1)
    labelled: bool | None = False
    label_lines: int = 1
    text_scale: float = 1.0
    largest: float | None = None

    def font_size(self, square: float) -> float:
        """The labels' size under a square of this side: it grows ever more slowly with it."""
        size = min(square / 4.5, 2.5 + square / 10, 7.5 + max(0, square - 76) / 20, 11)
        shown = self.labelled or (self.labelled is None and size >= _SMALLEST_READABLE)
        return size * self.text_scale if shown else 0.0

    def label_height(self, font_size: float) -> float:
        """The height under a glyph that its label takes, with the gap to the next."""
        return font_size * (self.label_lines * LINE_HEIGHT + _LINE_GAP)

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        font_size = self.font_size(self.planned.scale_into(unit))
        square = min(unit.width / self.aspect, unit.height - self.label_height(font_size))
        size = min(max(CELL_FILL * square, 1e-3), self.largest or math.inf)
        return GlyphSize(size, font_size, unit.width - font_size / 2, self.label_lines)


@dataclass(frozen=True)
class BinSize:
    """Glyphs that each fill one of so many cells across and up, over some lines of label."""

    in_cells: ClassVar[bool] = True
    cells: tuple[int, int]
    font_size: float
    label_lines: int
    largest: float | None

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        side = Size(*self.cells).scale_into(axes)
        label_height = self.font_size * LINE_HEIGHT * self.label_lines
        # A label goes only where it leaves the glyph most of the cell.
        font_size = self.font_size if 0 < label_height < 0.36 * side else 0
        size = min(0.96 * side - (label_height if font_size else 0), self.largest or math.inf)
        return GlyphSize(size, font_size, 1.1 * side)


def default_size(count: int, axes: Size, aspect: float) -> float:
    """A size in points at which so many glyphs cover a modest share of an Axes."""
    area_each = 0.68 * axes.area / aspect**0.7 / count
    # Crowds overlap by chance, so they get a little less.
    crowding = min(1, (60 / count) ** 0.1)
    return min(max(math.sqrt(area_each) * crowding, _SMALLEST_GLYPH), _LARGEST_GLYPH)
