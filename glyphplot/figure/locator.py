"""Axes locators that keep margins, in points, for the sidebar and the title."""

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import Bbox

from ..drawing.artists import AxesLocator, locator_of
from ..drawing.text.fonts import text_height
from ..lengths import POINTS_PER_INCH, Margins, Size

TITLE_PAD = 8.0
_SIDES = ("left", "bottom", "right", "top")


def title_height(title: str, size: float) -> float:
    return text_height(title, size) + TITLE_PAD if title else 0.0


def size_of(ax: Axes) -> Size:
    """The size of an Axes' whole place, in points."""
    return _points(_place(ax, _earlier_locator(ax)), ax)


class MarginLocator:
    """Keeps an Axes inside its own place, which layout engines stay free to move.

    ``area`` is where the Axes then is, in figure coordinates. The margins hold for as long as the
    ``sidebar`` that they are for is on the Axes.
    """

    sidebar: Artist | None = None

    def __init__(self, ax: Axes, margins: Margins, holds_title: bool) -> None:
        self.ax = ax
        self.margins = margins
        self.holds_title = holds_title
        self.earlier = _earlier_locator(ax)
        self.area = Bbox.unit()

    def __call__(self, ax: Axes, renderer: object) -> Bbox:
        place = _place(self.ax, self.earlier)
        if self._is_vacated():
            return place
        self.area.set_points(self._inside(place, self._title_height()).get_points())
        for twin in self._twins():
            twin.set_axes_locator(self)  # type: ignore[arg-type]
        return self.area.frozen()

    def whole_size(self) -> Size:
        return size_of(self.ax)

    def get_subplotspec(self) -> SubplotSpec | None:
        """tight_layout asks a locator for this."""
        return self.ax.get_subplotspec()

    def _is_vacated(self) -> bool:
        return self.sidebar is not None and self.sidebar not in self.ax.artists

    def _title_height(self) -> float:
        size = float(self.ax.title.get_fontsize())
        return title_height(self.ax.get_title(), size) if self.holds_title else 0.0

    def _inside(self, place: Bbox, more_on_top: float) -> Bbox:
        size = _points(place, self.ax)
        left, bottom, right, top = self.margins
        top += more_on_top
        across = place.width / max(size.width, 1.1 * (left + right))
        up = place.height / max(size.height, 1.1 * (bottom + top))
        return Bbox.from_extents(
            place.x0 + left * across, place.y0 + bottom * up,
            place.x1 - right * across, place.y1 - top * up,
        )  # fmt: skip

    def _twins(self) -> list[Axes]:
        ax = self.ax
        joined = [
            *ax.get_shared_x_axes().get_siblings(ax),
            *ax.get_shared_y_axes().get_siblings(ax),
        ]
        place = ax.get_subplotspec()
        return [
            other
            for other in joined
            if place and other.get_subplotspec() == place and other.get_axes_locator() is None
        ]


class FigureLocator(MarginLocator):
    """For a figure of our own: keeps the margins as its subplot parameters.

    Twins, dividers and colorbars then find the Axes where it really is.
    """

    _applied: tuple[float, ...] = ()

    def __call__(self, ax: Axes, renderer: object) -> Bbox:
        if self._is_vacated():
            extents = tuple(mpl.rcParams[f"figure.subplot.{side}"] for side in _SIDES)  # type: ignore[index]
        else:
            above = self._title_height() + self._suptitle_height()
            self.area.set_points(self._inside(Bbox.unit(), above).get_points())
            extents = tuple(self.area.extents)
        # Only on a change, so that the user's own adjustments stay.
        if extents != self._applied and self.ax.figure.figure.get_layout_engine() is None:
            self._applied = extents
            self.ax.figure.subplots_adjust(*extents)
        return self.ax.get_position(original=True)

    def whole_size(self) -> Size:
        return _points(Bbox.unit(), self.ax)

    def _suptitle_height(self) -> float:
        figure = self.ax.figure
        title = figure.get_suptitle()
        for text in figure.texts:
            if title and text.get_text() == title:
                gap = (1 - text.get_position()[1]) * self.whole_size().height
                return float(max(0, gap + text_height(title, float(text.get_fontsize()))))
        return 0.0


def _earlier_locator(ax: Axes) -> AxesLocator | None:
    """The locator that an Axes had before any plot, as an inset has."""
    locator = locator_of(ax)
    return locator.earlier if type(locator) is MarginLocator else locator


def _place(ax: Axes, locator: AxesLocator | None) -> Bbox:
    return locator(ax, None) if locator else ax.get_position(original=True)


def _points(box: Bbox, ax: Axes) -> Size:
    figure = ax.figure
    return Size(*(np.asarray(box.size) * figure.bbox.size * POINTS_PER_INCH / figure.dpi))
