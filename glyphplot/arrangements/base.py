"""What every arrangement is given, and what it answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from matplotlib.axes import Axes

from ..arrays import Floats, Ints, Selection
from ..drawing.collection import GlyphCollection
from ..drawing.shape import Shape
from ..drawing.sizing import Labels, Sizing
from ..drawing.style import Style
from ..encoding.finish import Encoding
from ..encoding.glyph_data import GlyphData
from ..guides.key import Key
from ..lengths import Margins, Size
from ..options import Options
from ..stats.contrast import Contrast
from ..stats.words import NO_WORDS, Entry, Words

NATURAL_ASPECT = 1.15


class Glyphs(NamedTuple):
    """The glyphs of all pages, with their key, and the ``encoding`` that would make more.

    Captions are wrapped to ``caption_width`` font sizes. It is 0 where there is no room for any.
    A few groups have their columns' names around them if the plot ``has_room_for_names``,
    and a table lists only the ``most_outliers``. Those two ask for the ``contrasts``.
    """

    shape: Shape
    key: Key
    data: GlyphData
    encoding: Encoding
    contrasts: Callable[[bool], list[Contrast]]
    words: Words = NO_WORDS
    caption_width: float = 0
    has_room_for_names: bool = True
    most_outliers: int | None = None


@dataclass(frozen=True)
class Placement:
    """One page: its glyphs in the table's order, and their centres in data coordinates.

    ``draw`` puts their artist on an Axes, with the headings or the ticks that go with them.
    ``radii`` replace the glyphs' own.
    """

    glyphs: Ints
    centers: Floats
    sizing: Sizing
    labels: Labels | None
    draw: Callable[[Axes, GlyphCollection], None]
    smallest_text: float = math.inf
    radii: Floats | None = None


class Fit(NamedTuple):
    """An Axes' size, about how large a glyph is in it, and what places a page, counting from 1.

    It ``is_shrunk`` if its text had to get smaller, and ``is_cramped`` if a leaner form is better.
    """

    size: Size
    glyph_size: float
    place: Callable[[int], Placement]
    is_shrunk: bool = False
    is_cramped: bool = False


class Arrangement:
    """How glyphs fill an Axes. Sizes are in points.

    ``shape`` is the glyph in this context. ``margins`` are what ticks and the names of axes take
    around the Axes, and ``notes`` what a reader must be told about the drawing. ``entries`` are
    the descriptions that it has no place for, and ``drawn`` the glyphs that are on some page.
    """

    collection: ClassVar[type[GlyphCollection]] = GlyphCollection
    shape: Shape
    margins = Margins()
    page_count = 1
    drawn: Selection = slice(None)
    prefers_key_below = False
    notes: Sequence[str] = ()

    def __init__(self, glyphs: Glyphs, options: Options, style: Style) -> None:
        self.key = glyphs.key
        self.entries: Sequence[Entry] = glyphs.words.entries(glyphs.data.frame)
        self.can_grow = options.point_size is None
        self._data = glyphs.data
        self._options = options
        self._style = style

    def leaner_forms(self, glyphs: Glyphs) -> list[Glyphs]:
        """What to try in turn where the room is too small."""
        return []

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


def natural_side(count: int, largest: float) -> float:
    """The side, in points, of a figure's plot for so many glyphs. It grows slowly with them."""
    return min(300 + 22 * math.sqrt(count), largest)
