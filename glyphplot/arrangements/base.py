"""What every layout is given, and what it answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ..arrays import Floats, Ints
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape
from ..drawing.sizing import Sizing
from ..drawing.style import Style
from ..drawing.text.labels import Labels
from ..encoding.glyph_data import GlyphData
from ..encoding.plane import Plane
from ..guides.key import Key
from ..lengths import Margins, Size
from ..options import Options
from .dodging import Dodge

# In points.
HEADING_SIZE = 9.5
HEADING_HEIGHT = 24.0
NATURAL_ASPECT = 1.15


class LayoutInput(NamedTuple):
    """The glyphs of all pages, their reading order, and each one's group or coordinates."""

    shape: Shape
    key: Key
    data: GlyphData
    plane: Plane | None


class Heading(NamedTuple):
    """A text above a point in data coordinates. ``rule`` is the length of a line under it.

    A text ``beside`` its point is centred on it in height.
    """

    text: str
    at: complex
    size: float
    align: str
    rule: float = 0.0
    beside: bool = False
    bold: bool = True
    angle: float = 0.0


class Cells(NamedTuple):
    """Axes without a frame that show cells: their limits, headings, and shaded cells' corners."""

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    headings: Sequence[Heading] = ()
    shaded: Sequence[tuple[float, float]] = ()


class PlaneAxes(NamedTuple):
    """Ordinary axes that show a plane. Font sizes are in points."""

    plane: Plane
    size: Size
    tick_size: float
    label_size: float
    dodge: Dodge | None


@dataclass(frozen=True)
class Placement:
    """One page: its glyphs in the table's order, their centres in data coordinates, their axes."""

    glyphs: Ints
    centers: Floats
    sizing: Sizing
    labels: Labels | None
    axes: Cells | PlaneAxes
    smallest_text: float = math.inf


class Fit(NamedTuple):
    """An Axes' size, about how large a glyph is in it, and what places a page, counting from 1."""

    size: Size
    glyph_size: float
    place: Callable[[int], Placement]


class Arrangement:
    """How glyphs fill an Axes. Sizes are in points.

    ``shape`` is the glyph in this context. ``margins`` are what ticks and the names of axes take
    around the Axes, and ``notes`` what a reader must be told about the drawing.
    """

    collection: ClassVar[type[GlyphCollection]] = GlyphCollection
    shape: Shape
    margins = Margins()
    page_count = 1
    notes: Sequence[str] = ()

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None:
        self.key = glyphs.key
        self.can_grow = options.point_size is None
        self._data = glyphs.data
        self._options = options
        self._style = style

    def natural(self) -> Fit:
        """For a figure that is made to suit the glyphs."""
        raise NotImplementedError

    def at_width(self, width: float, growth: float) -> Fit:
        """As tall as it takes, or with ``growth`` above 1, taller."""
        raise NotImplementedError

    def within(self, size: Size) -> Fit:
        raise NotImplementedError


def awkwardness(size: Size) -> float:
    """The room that a grid takes, counted as more if it is a strip, or taller than it is wide."""
    wideness = math.log(size.aspect / NATURAL_ASPECT)
    return size.area * (1 + (0.2 if wideness > 0 else 0.6) * wideness**2)


def heading(text: str, at: complex, space: Size, align: str, style: Style) -> Heading:
    """A heading that fits in a ``space``."""
    size = max(
        HEADING_SIZE * space.height / HEADING_HEIGHT, min(style.fontsize, space.height / 1.4)
    )
    return Heading(style.bold.wrap(text, size, space.width), at, size, align)


def natural_side(count: int, largest: float) -> float:
    """The side, in points, of a figure's plot for so many glyphs. It grows slowly with them."""
    return min(300 + 22 * math.sqrt(count), largest)
