"""Widen an Axes' limits until glyphs that are sized in points lie wholly inside."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Floats
from .artists import locator_of

# Room to spare, for a layout engine that shrinks the Axes afterwards.
_SPARE = 1.2


class Padding(NamedTuple):
    """Centres along one axis, and the pixels to leave before and after them: all alike, or each."""

    centres: Floats
    before: float | Floats
    after: float | Floats


class MarginKeeper:
    """Widens the limits again each time that an Axes autoscales."""

    def __init__(self, ax: Axes, padding: Callable[[int], Padding | None]) -> None:
        self.ax = ax
        self._padding = padding
        self._busy = False
        ax.callbacks.connect("xlim_changed", self._after_x)
        ax.callbacks.connect("ylim_changed", self._after_y)

    def _after_x(self, ax: Axes) -> None:
        self._widen([0])

    def _after_y(self, ax: Axes) -> None:
        # With a fixed aspect the box follows both limits, which are known once y has had its turn.
        self._widen([1] if ax.get_aspect() == "auto" else [0, 1] * 4)

    def _widen(self, dimensions: list[int]) -> None:
        if self._busy:
            return
        self._busy = True
        try:
            for dimension in dimensions:
                if is_autoscaled(self.ax, dimension) and (padding := self._padding(dimension)):
                    if len(dimensions) > 1:
                        apply_final_box(self.ax)
                    widen_limits(self.ax, dimension, padding)
        finally:
            self._busy = False


def is_autoscaled(ax: Axes, dimension: int) -> bool:
    return ax.get_autoscaley_on() if dimension else ax.get_autoscalex_on()


def apply_final_box(ax: Axes) -> None:
    """Give an Axes now the box that it will have when it is drawn."""
    locator = locator_of(ax)
    ax.apply_aspect(locator(ax, None) if locator else None)


def widen_limits(ax: Axes, dimension: int, padding: Padding) -> None:
    """Widen the limits of x (0) or y (1), if they leave too little."""
    centres, before, after = padding
    axis = (ax.xaxis, ax.yaxis)[dimension]
    length = ax.bbox.size[dimension]
    scale = axis.get_transform()
    placed = np.isfinite(centres) & ((centres > 0) | (axis.get_scale() != "log"))
    if not placed.any():
        return
    if isinstance(before, np.ndarray) and isinstance(after, np.ndarray):
        centres, before, after = centres[placed], before[placed], after[placed]
    else:
        centres = np.array([centres[placed].min(), centres[placed].max()])
    straight = scale.transform(centres)
    view = scale.transform(np.array(axis.get_view_interval()))
    low, high = sorted(view)
    if view[0] > view[1]:
        before, after = after, before
    pads = np.minimum((np.array([before, after]) * _SPARE + 2) / length, 0.45)
    for _ in range(40):
        span = high - low
        low, high = (
            min(low, (straight - pads[0] * span).min()),
            max(high, (straight + pads[1] * span).max()),
        )
    if high - low > abs(view[1] - view[0]) * (1 + 1e-3):
        limits = scale.inverted().transform(np.array([low, high]))
        set_limits = ax.set_ylim if dimension else ax.set_xlim
        set_limits(*limits[:: -1 if view[0] > view[1] else 1], auto=None)
