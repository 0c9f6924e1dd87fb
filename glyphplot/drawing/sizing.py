"""How large glyphs are, which is settled each time that they are drawn, and their labels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Protocol

from ..lengths import Size
from .shape import Shape
from .text.fonts import LINE_HEIGHT

# The share of its cell that a glyph fills.
CELL_FILL = 0.9
# In points.
LABEL_SIZE = 7.0
CAPTION_SIZE = 7.5
_LABEL_WIDTH = 90.0
_SMALLEST_GLYPH = 2.0
_LARGEST_GLYPH = 38.0
_LEAST_IF_SIZED = 12.0
LARGER_IF_SIZED = 1.45
# Between a label and the next line of glyphs, in font sizes.
_LINE_GAP = 0.45
# A glyph that is smaller than this many font sizes has no label, unless that was asked for.
_SQUARE_PER_FONT = 3.9
_MOST_FOR_LABELS = 0.55


class GlyphSize(NamedTuple):
    """In points: the glyph's size, its label's font size (0 for none) and the label's width."""

    size: float
    font_size: float = 0.0
    label_width: float = 0.0
    label_lines: int = 1


@dataclass(frozen=True)
class Labels:
    """How glyphs are labelled.

    ``forced`` labels are all shown. With ``any_side``, each looks for a free side of its glyph
    rather than going under it. ``backed`` ones fade the lines that pass behind them. A summary's
    label has its count, which is ``brief`` in a tight place, under its name if it is ``named``.
    By their ids, glyphs may have ``captions`` under all that, or be ``passed_over``.
    """

    forced: bool
    any_side: bool = False
    backed: bool = False
    named: bool = True
    brief: bool = False
    bold: bool = False
    captions: Mapping[int, str] = field(default_factory=dict)
    passed_over: tuple[int, ...] = ()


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
    shape: Shape
    sized: bool = False

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        return PointSize(size_for(self.shape, self.count, axes, self.sized)).resolve(axes, unit)


@dataclass(frozen=True)
class CellSize:
    """Glyphs that fill cells of one data unit, and so grow on zoom.

    ``planned`` is the cell that was planned, in multiples of its glyph's square. ``labelled`` is
    ``None`` to show labels only when they can be read. That takes a ``label_width`` in font
    sizes. ``largest`` caps the size in points. A glyph is ``lift`` of its cell's height above the
    middle, to make room for the label.
    """

    in_cells: ClassVar[bool] = True
    aspect: float = 1.0
    planned: Size = Size(1, 1)
    labelled: bool | None = False
    label_lines: int = 1
    text_scale: float = 1.0
    label_width: float = 0.0
    largest: float | None = None
    lift: float = 0.5

    def font_size(self, square: float, width: float = math.inf) -> float:
        """The labels' size under a square of this side, in a cell of this width; 0 for none.

        It grows slowly with the square. Labels that were not asked for go rather than shrink.
        """
        size = max(LABEL_SIZE, min(2.5 + square / 10, 7.5 + max(0, square - 76) / 20, 11))
        size = max(LABEL_SIZE * self.text_scale, size * min(self.text_scale, 1))
        if self.labelled:
            return min(size, square / 2.8)
        has_room = square >= _SQUARE_PER_FONT * size and width >= (self.label_width + 0.4) * size
        return size if has_room and self.labelled is None else 0.0

    def label_height(self, font_size: float, lines: int | None = None) -> float:
        """The height under a glyph that its label takes, with the gap to the next."""
        return font_size * ((lines or self.label_lines) * LINE_HEIGHT + _LINE_GAP)

    def cell_top(self, axes: Size, unit: Size) -> float:
        """From a glyph's centre to its cell's top, so that it is centred with its label."""
        return 0.5 - self.label_height(self.resolve(axes, unit).font_size) / unit.height / 2

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        font_size = self.font_size(self.planned.scale_into(unit), unit.width)
        taken = self.label_height(font_size)
        # A label that appears on enlarging has had no room made for it.
        taken = max(taken, 2 * (taken - self.lift * unit.height))
        if taken > _MOST_FOR_LABELS * unit.height and not self.labelled:
            font_size = taken = 0
        square = min(unit.width / self.aspect, unit.height - taken)
        size = min(max(CELL_FILL * square, 1e-3), self.largest or math.inf)
        return GlyphSize(size, font_size, unit.width - font_size / 2, self.label_lines)


@dataclass(frozen=True)
class CaptionedSize(CellSize):
    """Cells that were made to hold their captions, which keep one size as long as they fit."""

    def font_size(self, square: float, width: float = math.inf) -> float:
        return min(CAPTION_SIZE * self.text_scale, 1.001 * width / self.label_width)


@dataclass(frozen=True)
class PlannedSize:
    """Glyphs in a drawing that grows and shrinks as a whole.

    It was planned for a data ``unit`` of this size, and with its texts at this ``scale``.
    """

    in_cells: ClassVar[bool] = True
    size: float
    unit: Size
    scale: float

    def zoom(self, unit: Size) -> float:
        """A figure's size is rounded, which must not take text under its least size."""
        zoom = self.unit.scale_into(unit)
        return 1.0 if math.isclose(zoom, 1, rel_tol=0.01) else zoom

    def resolve(self, axes: Size, unit: Size) -> GlyphSize:
        return GlyphSize(self.size * self.zoom(unit))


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


def size_for(shape: Shape, count: int, axes: Size, sized: bool) -> float:
    """The default for a shape. If glyphs are ``sized`` by a column, it is that of the largest."""
    size = default_size(count, axes, shape.aspect)
    if sized:
        return max(LARGER_IF_SIZED * size, _LEAST_IF_SIZED)
    return min(shape.natural_size, 0.7 * size) if shape.natural_size else size


def default_size(count: int, axes: Size, aspect: float) -> float:
    """A size in points at which so many glyphs cover a modest share of an Axes."""
    area_each = 0.68 * axes.area / aspect**0.7 / count
    # Crowds overlap by chance, so they get a little less.
    crowding = min(1, (60 / count) ** 0.1)
    return min(max(math.sqrt(area_each) * crowding, _SMALLEST_GLYPH), _LARGEST_GLYPH)
