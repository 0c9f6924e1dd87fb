"""The marks in a table's cells, which its key shows too. Lengths are in points.

A mark's middle is where the whole table lies, and is its origin.
"""

from collections.abc import Iterator

import numpy as np
from matplotlib.typing import ColorType

from ..arrays import Floats
from ..drawing.patches import Patch, dot, line
from ..scales.signs import Signs
from ..stats.contrast import Contrast

# In standard deviations, to each side.
REACH = 2.5
MARK_HEIGHT = 7.0
_BAR = 4.2
_STACK = 6.0
_DOT_RADIUS = 1.5
_ARROW = np.array([0, -4 + 2.4j, -4 - 2.4j])


def distance_mark(distance: float, low: float, high: float, half: float) -> Iterator[Patch]:
    """A group's dot on the bar of its spread, or an arrow if it is beyond the ``REACH``."""
    at, start, end = half * np.clip([distance, low, high], -REACH, REACH) / REACH
    yield line(-half, half, 0.4, "faint")
    if end > start:
        yield line(start, end, _BAR, (0.45, 0.47, 0.52, 0.55))
    yield line(-0.5j * MARK_HEIGHT, 0.5j * MARK_HEIGHT, 0.5, "muted")
    if abs(distance) > REACH:
        yield Patch(at + np.sign(distance) * _ARROW, "ink")
    else:
        yield dot(at, _DOT_RADIUS, "ink")


def row_mark(distance: float, half: float) -> Iterator[Patch]:
    """A bar from the middle, which ends in an arrow if it is beyond the ``REACH``."""
    at = half * np.clip(distance, -REACH, REACH) / REACH
    yield line(-2j, 2j, 0.4, "muted")
    yield line(0, at, 1.8, "muted")
    if abs(distance) > REACH:
        yield Patch(at + np.sign(distance) * (_ARROW + 1), "ink")


def level_colors(column: Contrast, signs: Signs) -> dict[int, ColorType]:
    """By level, from left to right."""
    assert column.shares is not None
    unit = column.scale.unit
    if unit.is_binary:
        return {1: "muted", 0: "faintest"}
    if unit.ordered:
        return dict(enumerate(signs.for_ordered(len(unit.levels))))
    return signs.for_unordered(column.shares[-1])


def is_diverging(column: Contrast) -> bool:
    unit = column.scale.unit
    return column.shares is not None and unit.ordered and not unit.is_binary


def share_below(shares: Floats) -> Floats:
    """That of the lower half of the levels, with half of a level in the middle."""
    count = shares.shape[-1]
    below: Floats = shares @ np.clip(count / 2 - np.arange(count), 0, 1)
    return below


def stacked_bar(
    shares: Floats, colors: dict[int, ColorType], start: float, length: float
) -> Iterator[Patch]:
    """On paper, so that its colours are the legend's whatever the cell's tint."""
    yield line(start - 0.6, start + length + 0.6, _STACK + 1.2, "paper")
    for level, color in colors.items():
        end = start + length * shares[level]
        if end > start:
            yield line(start, end, _STACK, color)
        start = end
