"""What every layout is given, and what it answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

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


class Layout(Protocol):
    """Plans where glyphs go. Sizes are those of the Axes, in points.

    ``shape`` is the glyph in the context of this layout. ``margins`` are what ticks and the names
    of axes take around the Axes.
    """

    shape: Shape
    key: Key
    page_count: int
    margins: Margins

    @property
    def collection(self) -> type[GlyphCollection]: ...

    def __init__(self, glyphs: LayoutInput, options: Options, style: Style) -> None: ...

    @staticmethod
    def check(options: Options, count: int) -> None:
        """Refuse options that have no meaning here, and more glyphs than can be placed."""

    def natural_sizes(self) -> list[Size]:
        """The sizes that would suit the glyphs, for a figure that is made to fit."""
        ...

    def sizes_at(self, width: float) -> list[Size]:
        """Sizes of this width that would suit the glyphs, the best first."""
        ...

    def glyph_size(self, size: Size) -> float:
        """About how large a glyph would be; infinite if it is its own key."""
        ...

    def score(self, size: Size) -> float:
        """How well a size suits the glyphs, in proportion to how large they would be."""
        ...

    def place(self, size: Size, page: int) -> Placement:
        """Place one page, counting from 1."""
        ...


def heading(text: str, at: complex, space: Size, align: str, style: Style) -> Heading:
    """A heading that fits in a ``space``."""
    size = max(
        HEADING_SIZE * space.height / HEADING_HEIGHT, min(style.fontsize, space.height / 1.4)
    )
    return Heading(style.bold.wrap(text, size, space.width), at, size, align)


def natural_side(count: int, largest: float) -> float:
    """The side, in points, of a figure's plot for so many glyphs. It grows slowly with them."""
    return min(300 + 22 * math.sqrt(count), largest)
