"""Axes without a frame that show cells, with their headings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from ..arrays import Codes
from ..drawing.artists import figure_of
from ..drawing.collection import GlyphCollection
from ..drawing.sizing import PlannedSize
from ..drawing.style import Style
from ..drawing.text.mathtext import for_matplotlib
from ..findings.descriptions import Phrases
from ..guides.box_artists import BoxOnCells
from ..guides.boxes import Box
from ..lengths import Size
from ..mpl_private import stop_sharing
from .captions import in_one_line

# In points.
_THICKEST_PLANNED = 1.3
_HEADING_SIZE = 9.5
HEADING_HEIGHT = 24.0
_DESCRIPTION_SIZE = 8.0
DESCRIPTION_HEIGHT = 11.5


class Heading(NamedTuple):
    """A text above a point in data coordinates. ``rule`` is the length of a line under it.

    A text ``beside`` its point is centred on it in height. One that ``tells_of_values`` goes when
    the glyphs are given other data.
    """

    text: str
    at: complex
    size: float
    align: str
    rule: float = 0.0
    beside: bool = False
    bold: bool = True
    angle: float = 0.0
    tells_of_values: bool = False


def heading(text: str, at: complex, space: Size, align: str, style: Style) -> Heading:
    """A heading that fits in a ``space``."""
    size = max(
        _HEADING_SIZE * space.height / HEADING_HEIGHT, min(style.fontsize, space.height / 1.4)
    )
    return Heading(style.bold.wrap(text, size, space.width), at, size, align)


def description(phrases: Phrases, at: complex, space: Size, style: Style) -> Heading:
    """One line, with as many of the phrases as fit in a ``space``."""
    size = _DESCRIPTION_SIZE * space.height / DESCRIPTION_HEIGHT
    text = in_one_line(phrases, style.font, size, space.width)
    return Heading(text, at, size, "left", bold=False, tells_of_values=True)


@dataclass(frozen=True)
class CellAxes:
    """``shaded`` has cells' corners. ``blocks`` has each glyph's, if a reader may sort them.

    A ``box`` is drawn around glyphs that have a ``PlannedSize``.
    """

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    headings: Sequence[Heading] = ()
    shaded: Sequence[tuple[float, float]] = ()
    blocks: Codes | None = None
    box: Box | None = None

    def __call__(self, ax: Axes, glyphs: GlyphCollection) -> None:
        # Cells are no coordinates that another Axes could share, and its limits would cut them.
        stop_sharing(ax)
        ax.set_axis_off()
        ax.set(aspect="auto", xlim=self.xlim, ylim=self.ylim)
        ax.add_collection(glyphs, autolim=False)
        glyphs.blocks = self.blocks
        if self.box is not None:
            assert isinstance(glyphs.sizing, PlannedSize)
            ax.set_aspect(1 / glyphs.sizing.unit.aspect, adjustable="box", anchor="N")
            glyphs.thickest_line = _THICKEST_PLANNED * glyphs.sizing.scale
            ax.add_artist(BoxOnCells(self.box, glyphs, glyphs.sizing))
        for corner in self.shaded:
            shade = Rectangle(corner, 1, 1, color=glyphs.style.text_color, alpha=0.06)
            ax.add_artist(shade).set(linewidth=0, zorder=0.5)
        table = glyphs.data.frame.rows.table
        texts = [(each, _draw_heading(ax, each, glyphs.style)) for each in self.headings]

        def hide_outdated(_: object) -> None:
            for heading, text in texts:
                if heading.tells_of_values and glyphs.data.frame.rows.table is not table:
                    text.set_visible(False)

        glyphs.add_callback(hide_outdated)


def _draw_heading(ax: Axes, heading: Heading, style: Style) -> Text:
    lifted = offset_copy(ax.transData, figure_of(ax), y=2, units="points")
    at = heading.at
    text = ax.text(
        at.real,
        at.imag,
        for_matplotlib(heading.text),
        ha=heading.align,
        va="center" if heading.beside else "bottom",
        transform=ax.transData if heading.beside or heading.angle else lifted,
        rotation=heading.angle,
        rotation_mode="anchor",
        fontsize=heading.size,
        fontweight="bold" if heading.bold else "normal",
        clip_on=True,
        **style.font.plain(heading.text),
    )
    if heading.rule:
        xs, ys = [at.real, at.real + heading.rule], [at.imag, at.imag]
        ax.add_artist(Line2D(xs, ys, color="0.6", linewidth=0.6, marker=""))
    return text
