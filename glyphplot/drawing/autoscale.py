"""Widen an Axes' limits until glyphs that are sized in points lie wholly inside."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Floats

# Room to spare, for a layout engine that shrinks the Axes afterwards.
_SPARE = 1.2


def settle(ax: Axes) -> None:
    """Give an Axes now the box that it will have when it is drawn."""
    locator: Any = ax.get_axes_locator()
    ax.apply_aspect(locator(ax, None) if locator else None)


def make_room(ax: Axes, dimension: int, centres: Floats, before: float, after: float) -> None:
    """Leave ``before`` and ``after`` pixels beyond the outermost centres on x (0) or y (1)."""
    axis, length = (ax.xaxis, ax.yaxis)[dimension], ax.bbox.size[dimension]
    scale = axis.get_transform()
    placed = centres[centres > 0] if axis.get_scale() == "log" else centres[np.isfinite(centres)]
    if not len(placed):
        return
    first, last = scale.transform(np.array([placed.min(), placed.max()]))
    view = scale.transform(np.array(axis.get_view_interval()))
    low, high = sorted(view)
    if view[0] > view[1]:
        before, after = after, before
    pads = np.minimum((np.array([before, after]) * _SPARE + 2) / length, 0.45)
    for _ in range(40):
        span = high - low
        low, high = min(low, first - pads[0] * span), max(high, last + pads[1] * span)
    if high - low > abs(view[1] - view[0]) * (1 + 1e-3):
        limits = scale.inverted().transform(np.array([low, high]))
        set_limits = ax.set_ylim if dimension else ax.set_xlim
        set_limits(*limits[:: -1 if view[0] > view[1] else 1], auto=None)
