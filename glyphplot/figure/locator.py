"""Keeping an Axes inside its place, with margins in points for the sidebar and the title."""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ..drawing.text.fonts import text_height
from ..sizes import POINTS_PER_INCH, Margins, Size

TITLE_PAD = 8.0


def own_locator(ax: Axes) -> Any:
    """The locator that an Axes had before any plot, as an inset has."""
    locator = ax.get_axes_locator()
    return locator.earlier if isinstance(locator, MarginLocator) else locator


def place_of(ax: Axes) -> Bbox:
    """An Axes' whole place, in figure coordinates."""
    locator = own_locator(ax)
    place: Bbox = locator(ax, None) if locator else ax.get_position(original=True)
    return place


def size_of(ax: Axes) -> Size:
    """The size of an Axes' whole place, in points."""
    figure: Any = ax.figure
    return Size(*(place_of(ax).size * figure.bbox.size * POINTS_PER_INCH / figure.dpi))


def title_height(title: str, size: float) -> float:
    return text_height(title, size) + TITLE_PAD if title else 0.0


@dataclass(frozen=True)
class MarginLocator:
    """An Axes locator that keeps margins, in points, inside the Axes' own place.

    The place itself is left alone, so layout engines and resized windows keep working.
    """

    ax: Axes
    margins: Margins
    holds_title: bool
    earlier: Any

    def __call__(self, ax: Axes, renderer: object) -> Bbox:
        place = place_of(ax)
        size = size_of(ax)
        left, bottom, right, top = self.margins
        if self.holds_title:
            top += title_height(ax.get_title(), float(ax.title.get_fontsize()))
        across = place.width / max(size.width, 1.1 * (left + right))
        up = place.height / max(size.height, 1.1 * (bottom + top))
        return Bbox.from_extents(
            place.x0 + left * across, place.y0 + bottom * up,
            place.x1 - right * across, place.y1 - top * up,
        )  # fmt: skip

    def get_subplotspec(self) -> Any:
        """tight_layout asks a locator for this."""
        return self.ax.get_subplotspec()
