"""Dividing a figure between the plot and its sidebar. Lengths are in points."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import GlyphError
from ..guides.boxes import Packing
from ..sizes import Size

_SIDEBAR_GAP = 22.0
_PLEASING_ASPECT = 1.35
_SMALLEST_PLOT = 10.0
# The plot keeps at least this share of the width and of the height.
_LEAST_SHARE = 0.3
_SCALES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03)


class Split(NamedTuple):
    """The whole space, the Axes in it, and the sidebar: beside the Axes or below, at a scale."""

    whole: Size
    axes: Size
    packing: Packing
    below: bool
    scale: float

    @property
    def sidebar(self) -> Size:
        return self.packing.size * self.scale


def split_to_fit(
    sizes: Sequence[Size], packings: Sequence[Packing], ticks: Size, scale: float
) -> Split:
    """The most compact and well-proportioned figure around an Axes of one of the ``sizes``."""

    def around(axes: Size, packing: Packing, below: bool) -> Split:
        sidebar = packing.size * scale
        plot = axes + ticks
        gap = _SIDEBAR_GAP if packing.placed else 0
        if below:
            whole = Size(max(plot.width, sidebar.width), plot.height + gap + sidebar.height)
        else:
            whole = Size(plot.width + gap + sidebar.width, max(plot.height, sidebar.height))
        return Split(whole, axes, packing, below, scale)

    def cost(split: Split) -> float:
        awkward = math.log(split.whole.aspect / _PLEASING_ASPECT) ** 2
        # A grid reads like text, so it should be wider than it is tall.
        awkward += 1.5 * min(0, math.log(split.axes.aspect / 1.1)) ** 2
        penalty = 1.04 if split.below else 1.0 if split.packing.tidy else 1.15
        return split.whole.area * (1 + 0.2 * awkward) * penalty

    sides = (False, True)
    return min((around(a, p, below) for a in sizes for p in packings for below in sides), key=cost)


def split_within(
    whole: Size,
    score: Callable[[Size], float],
    packings: Sequence[Packing],
    ticks: Size,
    text_scale: float,
    clearance: float,
) -> Split:
    """The split of a given space that keeps both the glyphs and the sidebar large.

    A sidebar that goes below must leave a ``clearance`` more under the Axes.
    """
    best = Split(whole, whole - ticks, Packing(), False, text_scale)
    if min(best.axes) < _SMALLEST_PLOT:
        raise GlyphError("There is no room to draw in. Use a larger figsize or Axes.")
    highest = 0.0
    for scale in _SCALES if packings[0].placed else ():
        # Text suffers more from shrinking than glyphs do, and more so once it is small.
        legibility = scale ** (0.7 if scale >= 0.7 else 1.2)
        gap = _SIDEBAR_GAP * scale
        for packing in packings:
            sidebar = packing.size * (scale * text_scale)
            for below in (False, True):
                if below:
                    taken = Size(0, sidebar.height + gap + clearance)
                    fits = sidebar.width <= whole.width
                else:
                    taken = Size(sidebar.width + gap, 0)
                    fits = sidebar.height <= whole.height
                axes = whole - ticks - taken
                if fits and whole.scale_into(axes) > _LEAST_SHARE:
                    value = score(axes) * legibility * (1 if packing.tidy or below else 0.95)
                    if value > highest:
                        best = Split(whole, axes, packing, below, scale * text_scale)
                        highest = value
    return best
