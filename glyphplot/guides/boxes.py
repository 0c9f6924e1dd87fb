"""The rectangles that make up a sidebar, and the ways to pack them.

Lengths are in points. Positions are from a box's top left corner, so their y is negative.
"""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from ..arrays import Points
from ..drawing.collection import GlyphCollection
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import Caption, text_height
from ..encoding.glyph_data import GlyphData
from ..lengths import Size

TEXT_SIZE = 8.0
SMALL_SIZE = 7.2
TEXT_WIDTH = 160.0
# Between boxes, and between the plot and the sidebar: in a roomy key, and in a compact one.
_GAPS = (Size(18, 8), Size(9, 4))
_SIDEBAR_GAPS = (22.0, 9.0)
_COMPACT_WIDTH = 106.0
# Small text is drawn a little wider or narrower, depending on the dpi.
_SPARE_WIDTH = 5.0
# Each width that is tried is this much more than the last, up to this many points more.
_WIDTH_STEP = 1.06
_MOST_EXTRA_WIDTH = 1500.0


class Examples(NamedTuple):
    """Example glyphs of one size, drawn by the plot's own shape.

    Without a ``color``, they have the plot's own, or the plain one if the plot has several.
    """

    at: Points
    size: float
    data: GlyphData
    color: str | None = None


class NativeGuide(Protocol):
    """A guide that matplotlib draws: a legend or a colorbar."""

    def add(
        self, ax: Axes, at: complex, transform: Transform, scale: float, glyphs: GlyphCollection
    ) -> Artist: ...


@dataclass(frozen=True)
class Box:
    """Boxes of one ``section`` share lines."""

    size: Size
    captions: Sequence[Caption] = ()
    examples: Sequence[Examples] = ()
    guides: Sequence[tuple[complex, NativeGuide]] = ()
    section: str = ""


def merged(size: Size, placed: Iterable[tuple[complex, Box]], section: str = "") -> Box:
    """One box that holds others, each with its top left corner at a point."""
    pairs = list(placed)
    return Box(
        size,
        [each.moved(at) for at, box in pairs for each in box.captions],
        [each._replace(at=each.at + at) for at, box in pairs for each in box.examples],
        [(place + at, each) for at, box in pairs for place, each in box.guides],
        section,
    )


def stacked(boxes: Sequence[Box], gap: float, section: str = "", centered: bool = False) -> Box:
    width = max(box.size.width for box in boxes)
    placed = []
    depth = 0.0
    for box in boxes:
        left = (width - box.size.width) / 2 if centered else 0
        placed.append((complex(left, -depth), box))
        depth += box.size.height + gap
    return merged(Size(width, depth - gap), placed, section)


def equal_widths(boxes: list[Box]) -> list[Box]:
    """Give boxes of about one width the same, so that they form columns."""
    widths = sorted(box.size.width for box in boxes)
    usual = max(width for width in widths if width <= 1.5 * statistics.median(widths))
    return [replace(box, size=Size(max(box.size.width, usual), box.size.height)) for box in boxes]


def text_size(style: Style) -> float:
    return SMALLEST_TEXT if style.compact else TEXT_SIZE


def note_width(style: Style) -> float:
    return _COMPACT_WIDTH if style.compact else TEXT_WIDTH


def paragraph(
    text: str,
    style: Style,
    size: float | None = None,
    width: float | None = None,
    lines: int = 8,
    bold: bool = False,
    muted: bool = False,
) -> Box:
    font = style.bold if bold else style.font
    size = size or (SMALLEST_TEXT if style.compact else SMALL_SIZE)
    text = font.wrap(text, size, width or note_width(style), lines)
    caption = Caption(text, 0, size, "left", top=True, bold=bold, muted=muted)
    return Box(Size(font.width(text, size), text_height(text, size)), [caption])


@dataclass(frozen=True)
class Packing:
    """Boxes set in lines, like words. In a ``tidy`` one, each section starts a line.

    ``gap`` is how far it stands from the plot.
    """

    size: Size = Size()
    placed: list[tuple[complex, Box]] = field(default_factory=list)
    tidy: bool = True
    gap: float = 0.0

    @cached_property
    def example_size(self) -> float:
        """The size of the examples that stand for a glyph of the plot, if there are any."""
        examples = [each for _, box in self.placed for each in box.examples]
        return max((each.size for each in examples if each.data.pointed_out is not None), default=0)


def packings(boxes: Sequence[Box], compact: bool = False) -> list[Packing]:
    """The distinct ways to set the boxes, from one narrow column to one long line."""
    if not boxes:
        return [Packing()]
    found: dict[Size, Packing] = {}
    narrowest = max(box.size.width for box in boxes)
    one_line = sum(box.size.width + _GAPS[compact].width for box in boxes)
    for tidy in (True, False):
        width = narrowest
        while width < min(_WIDTH_STEP * one_line, narrowest + _MOST_EXTRA_WIDTH):
            packing = _pack(boxes, width, tidy, compact)
            found.setdefault(packing.size, packing)
            width *= _WIDTH_STEP
    return list(found.values())


def _pack(boxes: Sequence[Box], width: float, tidy: bool, compact: bool) -> Packing:
    """Unless the packing is tidy, a first box that is a section by itself stands to the left."""
    gap = _GAPS[compact]
    placed = []
    section = boxes[0].section
    indent = top = bottom = 0.0
    if not tidy and len(boxes) > 1 and boxes[1].section != section:
        first, *boxes = boxes
        placed.append((0j, first))
        indent = first.size.width + gap.width
    x = indent
    for box in boxes:
        too_wide = x + box.size.width > width + 1e-6
        new_section = box.section != section
        if x > indent and (too_wide or (tidy and new_section)):
            x = indent
            top = bottom + gap.height * (1.4 if new_section else 1)
        placed.append((complex(x, -top), box))
        bottom = max(bottom, top + box.size.height)
        x += box.size.width + gap.width
        section = box.section
    right = max(at.real + box.size.width for at, box in placed)
    depth = max(box.size.height - at.imag for at, box in placed)
    return Packing(Size(right + _SPARE_WIDTH, depth), placed, tidy, _SIDEBAR_GAPS[compact])
