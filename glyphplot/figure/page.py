"""One page of a plot: the space for its parts, and then the figure."""

from dataclasses import dataclass, replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..drawing.collection import GlyphCollection
from ..errors import warn
from ..guides.boxes import Packing, packings
from ..guides.sidebar import add_sidebar, sidebar_boxes
from ..layouts.base import Placement
from ..sizes import POINTS_PER_INCH, Margins, Size
from ..tables.formatting import text_of
from .axes import draw_placement
from .locator import TITLE_PAD, MarginLocator, own_locator, size_of, title_height
from .pipeline import Content
from .space import Split, split_to_fit, split_within

_BORDER = 9.0
_LEAST_LEGIBLE_SCALE = 0.45


@dataclass(frozen=True)
class Page:
    """A page's plan.

    ``ticks`` and ``border`` are the space around the Axes that is ours to provide. On a user's Axes
    there is none, and with a frame the title too goes where any Axes has it.
    """

    title: str
    holds_title: bool
    ticks: Margins
    border: float
    split: Split
    placement: Placement
    inches: tuple[float, float]


def draw_page(content: Content) -> tuple[Axes, GlyphCollection]:
    """Draw the page that the options ask for, on their Axes or in a new pyplot figure."""
    ax = content.options.ax
    page = plan_page(content, content.options.page or 1, ax)
    if ax is not None:
        return ax, _draw_on_axes(content, page, ax)

    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=page.inches, layout="none")
    try:
        return _draw_on_figure(content, page, figure)
    except BaseException:
        plt.close(figure)
        raise


def page_figure(content: Content, number: int) -> Figure:
    """Any page, in a figure that pyplot does not know."""
    page = plan_page(content, number, None)
    figure = Figure(page.inches)
    figure.set_layout_engine("none")
    _draw_on_figure(content, page, figure)
    return figure


def draw_key(content: Content, glyphs: GlyphCollection, ax: Axes) -> None:
    """Fill an Axes with a plot's key and legend alone."""
    ways = packings(sidebar_boxes(glyphs.shape, content.data, content.style, True, True, []))
    ax.set_axis_off()
    if not ways[0].placed:
        return

    def scale_of(packing: Packing) -> float:
        return min(content.style.text_scale, packing.size.scale_into(size_of(ax)))

    best = max(ways, key=scale_of)
    size = best.size * scale_of(best)
    add_sidebar(ax, best, glyphs, (0.5, 0.5), complex(-size.width, size.height) / 2, scale_of(best))


def plan_page(content: Content, number: int, ax: Axes | None) -> Page:
    """Raises every error that there is to raise, and opens no figure."""
    options = content.options
    layout = content.layout
    style = content.style
    notes = list(content.notes)
    if layout.page_count > 1:
        notes.append(f"Page {number} of {layout.page_count}")
    boxes = sidebar_boxes(layout.shape, content.data, style, options.key, options.legend, notes)
    ways = packings(boxes)
    framed = any(layout.margins)
    holds_title = ax is None or not framed
    ticks = layout.margins if ax is None else Margins()
    border = _BORDER if ax is None else 0.0

    def around(title: str) -> Size:
        height = title_height(title, style.title_size) if holds_title else 0
        return Size(2 * border, 2 * border + height)

    def split_for(title: str) -> Split:
        if ax is None and options.figsize is None:
            split = split_to_fit(layout.natural_sizes(), ways, ticks.total, style.text_scale)
            if framed and not split.below:
                # Beside a tall sidebar, axes may as well be tall too.
                height = split.whole.height - ticks.total.height
                return split._replace(axes=replace(split.axes, height=height))
            return split
        given = size_of(ax) if ax is not None else Size(*options.figsize or ()) * POINTS_PER_INCH
        clearance = layout.margins.bottom - ticks.bottom
        whole = given - around(title)
        return split_within(whole, layout.score, ways, ticks.total, style.text_scale, clearance)

    typed = text_of(options.title)
    split = split_for(typed)
    lines = typed.split("\n")
    title = "\n".join(
        style.font.wrap(each, style.title_size, split.axes.width, 3) for each in lines
    )
    if title != typed:
        split = split_for(title)
    placement = layout.place(split.axes, number)
    if split.scale < _LEAST_LEGIBLE_SCALE:
        warn("The key is too small to read here. Give the plot more room, or pass key=False.")
    width, height = (round(side) / POINTS_PER_INCH for side in split.whole + around(title))
    return Page(
        title, holds_title, ticks, border, split, placement, options.figsize or (width, height)
    )


def _draw_on_figure(content: Content, page: Page, figure: Figure) -> tuple[Axes, GlyphCollection]:
    ax = figure.add_subplot(figure.add_gridspec(left=0, bottom=0, right=1, top=1)[0])
    return ax, _draw_on_axes(content, page, ax)


def _draw_on_axes(content: Content, page: Page, ax: Axes) -> GlyphCollection:
    split = page.split
    ticks = page.ticks
    sidebar = split.sidebar
    spare = split.whole - split.axes - ticks.total
    if split.below:
        anchor = (0.5, 0.0)
        across = (ticks.right - ticks.left - sidebar.width) / 2
        shift = complex(across, sidebar.height - spare.height - ticks.bottom)
        extra = Margins(spare.width / 2, spare.height, spare.width / 2, 0)
    else:
        anchor = (1.0, 1.0)
        shift = complex(spare.width - sidebar.width + ticks.right, ticks.top)
        extra = Margins(0, spare.height, spare.width, 0)
    margins = Margins(*(a + b + page.border for a, b in zip(ticks, extra, strict=True)))
    if page.title:
        plain = content.style.font.plain(page.title)
        ax.set_title(page.title, pad=TITLE_PAD + ticks.top, loc="center", **plain)
    if any(margins) or page.holds_title:
        locator = MarginLocator(ax, margins, page.holds_title, own_locator(ax))
        ax.set_axes_locator(locator)  # type: ignore[arg-type]
        ax.set_position(locator(ax, None), which="active")
        ax.set_in_layout(True)
    glyphs = draw_placement(ax, content, page.placement, own_figure=page.border > 0)
    add_sidebar(ax, split.packing, glyphs, anchor, shift, split.scale)
    return glyphs
