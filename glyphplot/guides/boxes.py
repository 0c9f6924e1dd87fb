"""The rectangles that make up a sidebar.

Lengths are in points. Positions are from a box's top left corner, so their y is negative.
"""

import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from ..arrays import Points
from ..drawing.collection import GlyphCollection
from ..drawing.patches import Patch
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import Caption, text_height
from ..encoding.glyph_data import GlyphData
from ..lengths import Size

TEXT_SIZE = 8.0
SMALL_SIZE = 7.2
TEXT_WIDTH = 160.0
_COMPACT_WIDTH = 106.0


class Examples(NamedTuple):
    """Example glyphs of one size, drawn by the plot's own shape.

    Without a ``color``, they have the plot's own, or the plain one if the plot has several.
    """

    at: Points
    size: float
    data: GlyphData
    color: str | None = None


class Site(NamedTuple):
    """Where a sidebar stands: its Axes, its transform, that one's scale, and its glyphs."""

    ax: Axes
    transform: Transform
    scale: float
    glyphs: GlyphCollection


# Makes an artist of its own at a point: a legend, a colorbar or the circles for sizes.
Guide = Callable[[complex, Site], Artist]


@dataclass(frozen=True)
class Box:
    """Boxes of one ``section`` share lines."""

    size: Size
    captions: Sequence[Caption] = ()
    examples: Sequence[Examples] = ()
    guides: Sequence[tuple[complex, Guide]] = ()
    section: str = ""
    patches: Sequence[Patch] = ()


def merged(size: Size, placed: Iterable[tuple[complex, Box]], section: str = "") -> Box:
    """One box that holds others, each with its top left corner at a point."""
    pairs = list(placed)
    return Box(
        size,
        [each.moved(at) for at, box in pairs for each in box.captions],
        [each._replace(at=each.at + at) for at, box in pairs for each in box.examples],
        [(place + at, each) for at, box in pairs for place, each in box.guides],
        section,
        [each.moved(at) for at, box in pairs for each in box.patches],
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


def beside(left: Box, right: Box, gap: float = 5) -> Box:
    """Two boxes whose middles are level."""
    height = max(left.size.height, right.size.height)
    starts = ((0, left), (left.size.width + gap, right))
    placed = [(complex(x, (box.size.height - height) / 2), box) for x, box in starts]
    return merged(Size(left.size.width + gap + right.size.width, height), placed)


def equal_widths(boxes: list[Box]) -> list[Box]:
    """Give boxes of about one width the same, so that they form columns."""
    widths = sorted(box.size.width for box in boxes)
    usual = max(width for width in widths if width <= 1.5 * statistics.median(widths))
    return [replace(box, size=Size(max(box.size.width, usual), box.size.height)) for box in boxes]


def text_size(style: Style) -> float:
    return SMALLEST_TEXT if style.compact else TEXT_SIZE


def note_width(style: Style) -> float:
    return _COMPACT_WIDTH if style.compact and not style.wide else TEXT_WIDTH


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
    return _as_box(text, size, style, "left", bold, muted)


def text_box(
    text: str, size: float, style: Style, align: str, bold: bool = False, muted: bool = False
) -> Box:
    """For a text that is wrapped already. An empty one takes no room."""
    return _as_box(text, size, style, align, bold, muted) if text else Box(Size())


def _as_box(text: str, size: float, style: Style, align: str, bold: bool, muted: bool) -> Box:
    width = (style.bold if bold else style.font).width(text, size)
    at = width / 2 if align == "center" else 0
    caption = Caption(text, at, size, align, top=True, bold=bold, muted=muted)
    return Box(Size(width, text_height(text, size)), [caption])
