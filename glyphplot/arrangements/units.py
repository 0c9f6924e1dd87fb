"""Columns of dates, levels and numbers on an axis, which may already be in use."""

from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axis import Axis, XAxis
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import AutoLocator, Formatter, MaxNLocator, ScalarFormatter

from ..arrays import Floats, are_whole
from ..drawing.text.fonts import Font
from ..rows.coordinates import Coordinate, on_axis

# In points.
LEVEL_TICK_WIDTH = 90.0
_MOST_LEVEL_TICKS = 30
_LEVEL_MARGIN = 0.4


class TickText(NamedTuple):
    """The ticks' font and size, and the length of the x-axis, in points."""

    font: Font
    size: float
    x_length: float


def in_units(axis: Axis, coordinate: Coordinate, numbers: Floats, ticks: TickText) -> Floats:
    """Positions as ``scatter`` would convert them. An axis that is in use keeps its ticks."""
    unit = coordinate.unit
    assert unit is not None
    if coordinate.level_texts():
        places = _places_of_levels(axis, coordinate, ticks)
        return np.append(places, np.nan)[np.nan_to_num(numbers, nan=-1).round().astype(np.intp)]
    is_new = not axis.have_units()
    if is_new and unit.kind == "date":
        axis.axis_date(unit.zone)
        locator = AutoDateLocator(tz=unit.zone)
        axis.set_major_locator(locator)
        axis.set_major_formatter(ConciseDateFormatter(locator, tz=unit.zone))
    is_free = is_new and type(axis.get_major_locator()) is AutoLocator
    if is_free and unit.kind == "number" and are_whole(numbers):
        # Years, and other whole numbers, are not ticked at fractions or from an offset.
        steps = [1, 2, 5, 10]
        axis.set_major_locator(MaxNLocator("auto", steps=steps, integer=True, min_n_ticks=1))
        axis.set_major_formatter(ScalarFormatter(useOffset=False))
    return on_axis(axis, coordinate.values(numbers))


def _places_of_levels(axis: Axis, coordinate: Coordinate, ticks: TickText) -> Floats:
    assert coordinate.unit is not None
    levels = coordinate.unit.levels or (0, 1)
    texts = coordinate.level_texts()
    is_new = not axis.have_units()
    has_numbers = is_new and np.isfinite(axis.get_data_interval()).all()
    if has_numbers and all(isinstance(level, int | float) for level in levels):
        return np.array(levels, dtype=float)
    # All levels are given first, so that the axis has them in order.
    places = on_axis(axis, np.array(texts, dtype=object))
    if is_new:
        shown = min(len(texts), _MOST_LEVEL_TICKS)
        width = 0.9 * ticks.x_length / shown if isinstance(axis, XAxis) else LEVEL_TICK_WIDTH
        axis.set_major_formatter(partial(_level_text, axis.get_major_formatter(), ticks, width))
        axis.set_tick_params(labelfontfamily=ticks.font.families("".join(texts)))
        if len(texts) > shown:
            axis.set_major_locator(MaxNLocator(shown, integer=True))
    axis.set_data_interval(places.min() - _LEVEL_MARGIN, places.max() + _LEVEL_MARGIN)
    return places


def _level_text(texts: Formatter, ticks: TickText, width: float, x: float, pos: int | None) -> str:
    """An axis' category, wrapped to a width and kept from turning into mathematics."""
    return ticks.font.wrap(texts(x, pos), ticks.size, width, 2).replace("$", r"\$")
