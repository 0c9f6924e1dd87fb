"""One page of a plot: the space for its parts, and then the figure."""

import math
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import BboxTransformTo, TransformedBbox

from ..arrangements.base import Placement
from ..drawing.collection import GlyphCollection
from ..drawing.sizing import PlannedSize
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.mathtext import for_matplotlib
from ..drawing.text.values import VALUE_HEIGHT
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError, warn
from ..guides.boxes import Box
from ..guides.sidebar import Sidebar, sidebar_boxes
from ..lengths import POINTS_PER_INCH, Margins, Size
from ..pipeline import Content
from ..stats.words import about
from .before_draw import BeforeDraw
from .guides import follow_data, share_sizes
from .locator import TITLE_PAD, FigureLocator, MarginLocator, size_of, title_height
from .space import Room, Split, Splitter

_BORDER = 9.0


@dataclass(frozen=True)
class Border:
    """The title, the ticks and the border around a plot.

    On a user's Axes there is no border, and ticks lie outside its place, as on any Axes. So does
    the title, if there are ticks.
    """

    title: str
    own_figure: bool
    wanted_ticks: Margins
    title_size: float

    @property
    def ticks(self) -> Margins:
        return self.wanted_ticks if self.own_figure else Margins()

    @property
    def width(self) -> float:
        return _BORDER if self.own_figure else 0.0

    @property
    def holds_title(self) -> bool:
        return self.own_figure or not any(self.wanted_ticks)

    @property
    def size(self) -> Size:
        """What the border and the title take."""
        title = title_height(self.title, self.title_size) if self.holds_title else 0
        return Size(2 * self.width, 2 * self.width + title)


@dataclass(frozen=True)
class Page:
    """A page's plan. The ``lasting_notes`` hold whatever data the glyphs are given later."""

    border: Border
    split: Split
    placement: Placement
    inches: tuple[float, float]
    lasting_notes: list[str]

    @property
    def smallest_text(self) -> float:
        return min(SMALLEST_TEXT * self.split.scale, self.placement.smallest_text)

    def is_legible(self, style: Style) -> bool:
        return self.smallest_text >= style.fontsize - 1e-6


def draw_page(content: Content) -> tuple[Axes, GlyphCollection]:
    """Draw the page that the options ask for, on their Axes or in a new pyplot figure."""
    ax = content.options.ax
    page = plan_page(content, content.options.page or 1, ax)
    if ax is not None:
        return ax, _draw(content, page, ax)

    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=page.inches, layout="none")
    try:
        ax = figure.add_subplot()
        return ax, _draw(content, page, ax)
    except BaseException:
        plt.close(figure)
        raise


def page_figure(content: Content, number: int) -> Figure:
    """Any page, in a figure that pyplot does not know."""
    page = plan_page(content, number, None)
    figure = Figure(page.inches)
    figure.set_layout_engine("none")
    _draw(content, page, figure.add_subplot())
    return figure


def plan_page(content: Content, number: int, ax: Axes | None) -> Page:
    """Raises every error that there is to raise, and opens no figure."""
    page = tried_page(content, number, ax)
    _check_room_for_values(content, page.split.fit.glyph_size)
    fontsize = content.options.fontsize
    if page.is_legible(content.style):
        return page
    if fontsize is None:
        warn(
            f"Text is {page.smallest_text:.1f} points here, too small to read well. "
            "Give the plot more room, or pass key=False or label=False."
        )
        return page
    for smaller in np.arange(math.ceil(2 * fontsize) / 2 - 0.5, 0.9, -0.5):
        style = Style.current(smaller)
        if tried_page(replace(content, style=style), number, ax).is_legible(style):
            advice = f"fontsize={smaller:g} would. Or give it"
            break
    else:
        advice = "give it"
    raise GlyphError(
        f"fontsize={fontsize:g} does not fit this figure; {advice} more room, or key=False."
    )


def _check_room_for_values(content: Content, glyph_size: float) -> None:
    """In a series, each value needs a column of its own."""
    needed = VALUE_HEIGHT * content.style.fontsize * len(content.data.spec)
    if content.options.annotate and content.arrangement.shape.is_series and glyph_size < needed:
        raise GlyphError(
            f"annotate needs glyphs of {needed:.0f} points for {len(content.data.spec)} values, "
            f"and these have {glyph_size:.0f}. Use fewer columns or rows, or give them more room."
        )


def tried_page(content: Content, number: int, ax: Axes | None) -> Page:
    """A plan, whether or not its text can be read."""
    options = content.options
    arrangement = content.arrangement
    style = content.style
    page_note = [f"Page {number} of {arrangement.page_count}"] * (arrangement.page_count > 1)
    typed = options.typeset(content.title)
    border = Border(typed, ax is None, arrangement.margins, style.title_size)
    width, height = options.figsize or (None, None)

    def split_for(border: Border) -> Split:
        if ax is not None:
            room = Room(*size_of(ax) - border.size)
        else:
            sides = zip((width, height), border.size, strict=True)
            room = Room(*(inches and inches * POINTS_PER_INCH - taken for inches, taken in sides))
        return _split(content, content.data[arrangement.drawn], page_note, border, room)

    split = split_for(border)
    lines = 3 + typed.count("\n")
    title = style.font.wrap(typed, style.title_size, split.fit.size.width, lines)
    if title != typed:
        border = replace(border, title=title)
        split = split_for(border)
    size = split.whole + border.size
    inches = (
        width or round(size.width) / POINTS_PER_INCH,
        height or round(size.height) / POINTS_PER_INCH,
    )
    return Page(border, split, split.fit.place(number), inches, page_note)


def _split(
    content: Content, data: GlyphData, lasting_notes: list[str], border: Border, room: Room
) -> Split:
    options, arrangement = content.options, content.arrangement
    key = arrangement.key if options.key else None
    notes, headline, entries = lasting_notes, data.frame.note, arrangement.entries[:0]
    if data.frame.rows.table is content.data.frame.rows.table:
        explained = about(content.glyphs.words, data.frame) if key else []
        notes = [*explained, *content.notes, *arrangement.notes, *lasting_notes]
        headline, entries = f"{content.headline} {headline}".strip(), arrangement.entries

    def boxes(style: Style) -> list[Box]:
        return sidebar_boxes(
            arrangement.shape, key, [data], style, options.legend, notes, headline, entries
        )

    side = options.key if isinstance(options.key, str) else None
    clearance = arrangement.margins.bottom - border.ticks.bottom
    return Splitter(
        arrangement, room, boxes, content.style, border.ticks.total, clearance, side
    ).split()


def _draw(content: Content, page: Page, ax: Axes) -> GlyphCollection:
    border = page.border
    if border.title:
        plain = content.style.font.plain(border.title)
        ax.set_title(
            for_matplotlib(border.title),
            fontsize=border.title_size,
            pad=TITLE_PAD + border.ticks.top,
            loc="center",
            **plain,
        )
    locator_type = FigureLocator if border.own_figure else MarginLocator
    locator = locator_type(ax, _margins(page.split, border), border.holds_title)

    def apply_margins() -> None:
        ax.set_axes_locator(locator)  # type: ignore[arg-type]
        ax.set_position(locator(ax, None), which="active")
        ax.set_in_layout(True)

    if any(locator.margins) or border.holds_title:
        apply_margins()
    glyphs = _artist(content, page.placement)
    page.placement.draw(ax, glyphs)

    def add_sidebar(split: Split) -> Sidebar:
        area = BboxTransformTo(TransformedBbox(locator.area, ax.figure.transSubfigure))
        anchor, shift = _sidebar_corner(split, border.ticks)
        locator.sidebar = Sidebar(ax, split.packing.box, glyphs, area, anchor, shift, split.scale)
        return locator.sidebar

    def make_again() -> Sidebar:
        locator.sidebar = None
        room = Room(*locator.whole_size() - border.size)
        split = _split(content, glyphs.data, page.lasting_notes, border, room)
        locator.margins = _margins(split, border)
        apply_margins()
        return add_sidebar(split)

    # Bins are made again to suit the Axes, and their key must then count those.
    is_as_planned = glyphs.data.frame is content.data.frame
    follow_data([glyphs], make_again, add_sidebar(page.split) if is_as_planned else make_again())
    if not border.own_figure:
        share_sizes(glyphs)
    BeforeDraw(glyphs, locator.follow_divider, glyphs.refresh)
    return glyphs


def _artist(content: Content, placement: Placement) -> GlyphCollection:
    data, options, arrangement = content.data, content.options, content.arrangement
    if len(placement.glyphs) < len(data):
        data = data[placement.glyphs]
    if placement.radii is not None:
        data = replace(data, radii=placement.radii)
    glyphs = arrangement.collection(
        arrangement.shape,
        data,
        placement.centers,
        placement.sizing,
        content.style,
        placement.labels,
    )
    # Planned glyphs have their values beside them already.
    glyphs.annotated = options.annotate and not isinstance(placement.sizing, PlannedSize)
    names = ["linewidth", "alpha", "zorder"]
    if not isinstance(options.linestyle, dict):
        names.append("linestyle")
    glyphs.set(**{name: getattr(options, name) for name in filter(options.is_given, names)})
    return glyphs


def _margins(split: Split, border: Border) -> Margins:
    spare = split.whole - split.plot
    extra = Margins(0, spare.height, spare.width, 0)
    if split.below:
        extra = Margins(spare.width / 2, spare.height, spare.width / 2, 0)
    return Margins(*(a + b + border.width for a, b in zip(border.ticks, extra, strict=True)))


def _sidebar_corner(split: Split, ticks: Margins) -> tuple[tuple[float, float], complex]:
    """A point of the Axes, and how far the sidebar's top left corner is from it, in points."""
    sidebar = split.sidebar
    spare = split.whole - split.plot
    if not split.below:
        return (1, 1), complex(spare.width - sidebar.width + ticks.right, ticks.top)
    across = (ticks.right - ticks.left - sidebar.width) / 2
    return (0.5, 0), complex(across, sidebar.height - spare.height - ticks.bottom)
