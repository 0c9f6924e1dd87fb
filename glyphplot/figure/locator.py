"""Axes locators that keep margins, in points, for the sidebar and the title."""

from collections.abc import Iterator

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import Bbox

from ..drawing.artists import AxesLocator, locator_of
from ..drawing.text.fonts import text_height
from ..lengths import POINTS_PER_INCH, Margins, Size
from ..mpl_private import divider_of

# In points.
TITLE_PAD = 8.0
_RIGHT_LABELS = 40.0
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
        box = self._own_box(place)
        if locator_of(self.ax) is not self:
            return box
        # Axes that share an axis and were in line stay so, whichever of them has a key.
        corners = box.get_points()
        for dimension, other in self._in_line(place):
            locator = locator_of(other)
            if not isinstance(locator, MarginLocator):
                locator = MarginLocator(other, Margins(), holds_title=False)
                other.set_axes_locator(locator)  # type: ignore[arg-type]
            low, high = locator._own_box(_place(other, locator.earlier)).get_points()[:, dimension]
            corners[:, dimension] = corners[:, dimension].clip(low, high)
        return Bbox(corners)

    def follow_divider(self) -> None:
        """If ``make_axes_locatable`` has taken the Axes over, have it divide only the plot."""
        locator = locator_of(self.ax)
        divider = divider_of(locator)
        if divider and locator is not self.earlier and divider.get_locator() is None:
            divider.set_locator(self)

    def whole_size(self) -> Size:
        return size_of(self.ax)

    def get_subplotspec(self) -> SubplotSpec | None:
        """tight_layout asks a locator for this."""
        return self.ax.get_subplotspec()

    def _own_box(self, place: Bbox) -> Bbox:
        if self._is_vacated():
            return place.frozen()
        self.area.set_points(self._inside(place, self._title_height()).get_points())
        return self._before_labels(self.area)

    def _before_labels(self, area: Bbox) -> Bbox:
        """Less the room for labels on the right, which would run into a key on that side."""
        is_key_beside = self.margins.right > max(self.margins.left, _RIGHT_LABELS)
        if not (is_key_beside and _has_labels_on_the_right(self.ax)):
            return area.frozen()
        taken = min(_RIGHT_LABELS / _points(area, self.ax).width, 0.5) * area.width
        return Bbox.from_extents(area.x0, area.y0, area.x1 - taken, area.y1)

    def _is_vacated(self) -> bool:
        return self.sidebar is not None and self.sidebar not in self.ax.artists

    def _title_height(self) -> float:
        size = float(self.ax.title.get_fontsize())
        return title_height(self.ax.get_title(), size) if self.holds_title else 0.0

    def _inside(self, place: Bbox, more_on_top: float) -> Bbox:
        size = _points(place, self.ax)
        left, bottom, right, top = self.margins
        top += more_on_top
        across = place.width / max(size.width, 1.01 * (left + right))
        up = place.height / max(size.height, 1.01 * (bottom + top))
        return Bbox.from_extents(
            place.x0 + left * across, place.y0 + bottom * up,
            place.x1 - right * across, place.y1 - top * up,
        )  # fmt: skip

    def _in_line(self, place: Bbox) -> Iterator[tuple[int, Axes]]:
        """For x (0) and y (1), the twins, and the Axes that share it and span the same stretch."""
        shared = self.ax.get_shared_x_axes(), self.ax.get_shared_y_axes()
        siblings = [each.get_siblings(self.ax) for each in shared]
        for other in dict.fromkeys([*siblings[0], *siblings[1]]):
            if other is self.ax or other.figure is not self.ax.figure:
                continue
            corners = _place(other, _earlier_locator(other)).get_points()
            is_aligned = np.isclose(corners, place.get_points()).all(axis=0)
            for dimension in (0, 1):
                if is_aligned.all() or (is_aligned[dimension] and other in siblings[dimension]):
                    yield dimension, other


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
            extents = tuple(self._before_labels(self.area).extents)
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


def _has_labels_on_the_right(ax: Axes) -> bool:
    """Those of cartopy's gridlines, or of a twin's ticks."""
    twins = [
        other
        for other in ax.get_shared_x_axes().get_siblings(ax)
        if other.get_subplotspec() == ax.get_subplotspec()
    ]
    has_ticks = any(each.yaxis.get_ticks_position() == "right" for each in twins)
    return has_ticks or any(getattr(each, "right_labels", False) for each in ax.artists)


def _earlier_locator(ax: Axes) -> AxesLocator | None:
    """The locator that an Axes had before any plot, as an inset has."""
    locator = locator_of(ax)
    return locator.earlier if type(locator) is MarginLocator else locator


def _place(ax: Axes, locator: AxesLocator | None) -> Bbox:
    return locator(ax, None) if locator else ax.get_position(original=True)


def _points(box: Bbox, ax: Axes) -> Size:
    figure = ax.figure
    return Size(*(np.asarray(box.size) * figure.bbox.size * POINTS_PER_INCH / figure.dpi))
