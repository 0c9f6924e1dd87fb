"""One page of a plot: the space for its parts, and then the figure."""

from dataclasses import dataclass, replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import BboxTransformTo, TransformedBbox

from ..drawing.collection import GlyphCollection
from ..encoding.glyph_data import GlyphData
from ..errors import warn
from ..guides.boxes import Packing, packings
from ..guides.sidebar import Sidebar, sidebar_boxes
from ..layouts.base import Placement
from ..sizes import POINTS_PER_INCH, Margins, Size
from ..tables.formatting import text_of
from .axes import draw_placement
from .guides import follow_data
from .locator import TITLE_PAD, FigureLocator, MarginLocator, size_of, title_height
from .pipeline import Content
from .space import Split, split_to_fit, split_within

_BORDER = 9.0
_LEAST_LEGIBLE_SCALE = 0.45


@dataclass(frozen=True)
class Surround:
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
    def border(self) -> float:
        return _BORDER if self.own_figure else 0.0

    @property
    def holds_title(self) -> bool:
        return self.own_figure or not any(self.wanted_ticks)

    @property
    def size(self) -> Size:
        """What the border and the title take."""
        title = title_height(self.title, self.title_size) if self.holds_title else 0
        return Size(2 * self.border, 2 * self.border + title)


@dataclass(frozen=True)
class Page:
    """A page's plan. The ``lasting_notes`` hold whatever data the glyphs are given later."""

    surround: Surround
    split: Split
    placement: Placement
    inches: tuple[float, float]
    lasting_notes: list[str]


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
    options = content.options
    layout = content.layout
    style = content.style
    given = None if ax is None else size_of(ax)
    if ax is None and options.figsize is not None:
        given = Size(*options.figsize) * POINTS_PER_INCH
    page_note = [f"Page {number} of {layout.page_count}"] * (layout.page_count > 1)
    surround = Surround(text_of(options.title), ax is None, layout.margins, style.title_size)
    ways = _packings(content, content.data, [*content.notes, *page_note], content.data.note)
    split = _split(content, ways, surround, given)
    lines = surround.title.split("\n")
    title = "\n".join(
        style.font.wrap(each, style.title_size, split.axes.width, 3) for each in lines
    )
    if title != surround.title:
        surround = replace(surround, title=title)
        split = _split(content, ways, surround, given)
    placement = layout.place(split.axes, number)
    if split.scale < _LEAST_LEGIBLE_SCALE:
        warn("The key is too small to read here. Give the plot more room, or pass key=False.")
    width, height = (round(side) / POINTS_PER_INCH for side in split.whole + surround.size)
    return Page(surround, split, placement, options.figsize or (width, height), page_note)


def _packings(content: Content, data: GlyphData, notes: list[str], headline: str) -> list[Packing]:
    options = content.options
    shape = content.layout.shape
    return packings(
        sidebar_boxes(shape, [data], content.style, options.key, options.legend, notes, headline)
    )


def _split(content: Content, ways: list[Packing], surround: Surround, given: Size | None) -> Split:
    layout = content.layout
    ticks = surround.ticks
    scale = content.style.text_scale
    if given is not None:
        clearance = layout.margins.bottom - ticks.bottom
        return split_within(
            given - surround.size, layout.score, ways, ticks.total, scale, clearance
        )
    split = split_to_fit(layout.natural_sizes(), ways, ticks.total, scale)
    if any(ticks) and not split.below and not content.bins:
        # Beside a tall sidebar, axes may as well be tall too.
        height = split.whole.height - ticks.total.height
        return split._replace(axes=replace(split.axes, height=height))
    return split


def _draw(content: Content, page: Page, ax: Axes) -> GlyphCollection:
    surround = page.surround
    if surround.title:
        plain = content.style.font.plain(surround.title)
        ax.set_title(surround.title, pad=TITLE_PAD + surround.ticks.top, loc="center", **plain)
    locator_type = FigureLocator if surround.own_figure else MarginLocator
    locator = locator_type(ax, _margins(page.split, surround), surround.holds_title)

    def apply_margins() -> None:
        ax.set_axes_locator(locator)  # type: ignore[arg-type]
        ax.set_position(locator(ax, None), which="active")
        ax.set_in_layout(True)

    if any(locator.margins) or surround.holds_title:
        apply_margins()
    glyphs = draw_placement(ax, content, page.placement, surround.own_figure)

    def add_sidebar(split: Split) -> Sidebar:
        area = BboxTransformTo(TransformedBbox(locator.area, ax.figure.transSubfigure))
        anchor, shift = _sidebar_corner(split, surround.ticks)
        locator.tenant = Sidebar(ax, split.packing, glyphs, area, anchor, shift, split.scale)
        return locator.tenant

    def make_again() -> Sidebar:
        ways = _packings(content, glyphs.data, page.lasting_notes, glyphs.note)
        locator.tenant = None
        split = _split(content, ways, surround, locator.whole_size())
        locator.margins = _margins(split, surround)
        apply_margins()
        return add_sidebar(split)

    follow_data([glyphs], make_again, add_sidebar(page.split))
    return glyphs


def _margins(split: Split, surround: Surround) -> Margins:
    spare = split.whole - split.axes - surround.ticks.total
    extra = Margins(0, spare.height, spare.width, 0)
    if split.below:
        extra = Margins(spare.width / 2, spare.height, spare.width / 2, 0)
    return Margins(*(a + b + surround.border for a, b in zip(surround.ticks, extra, strict=True)))


def _sidebar_corner(split: Split, ticks: Margins) -> tuple[tuple[float, float], complex]:
    """A point of the Axes, and how far the sidebar's top left corner is from it, in points."""
    sidebar = split.sidebar
    spare = split.whole - split.axes - ticks.total
    if not split.below:
        return (1, 1), complex(spare.width - sidebar.width + ticks.right, ticks.top)
    across = (ticks.right - ticks.left - sidebar.width) / 2
    return (0.5, 0), complex(across, sidebar.height - spare.height - ticks.bottom)
