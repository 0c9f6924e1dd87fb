"""Setting a sidebar's boxes in a given width, like words in lines. Lengths are in points."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..drawing.style import Style
from ..lengths import Size, in_runs
from .boxes import Box, merged, stacked

# Between boxes, and between the plot and the sidebar: in a roomy key, and in a compact one.
_GAPS = (Size(18, 8), Size(9, 4))
_SIDEBAR_GAPS = (22.0, 9.0)
# Small text is drawn a little wider or narrower, depending on the dpi.
_SPARE_WIDTH = 5.0
# The sections that are lists.
_READ_DOWN = ("names", "notes")


class Packing(NamedTuple):
    """All of a sidebar as one box, and how far it stands from the plot."""

    box: Box = Box(Size())
    gap: float = 0.0

    @property
    def example_size(self) -> float:
        """The size of the examples that stand for a glyph of the plot, if there are any."""
        examples = self.box.examples
        return max((each.size for each in examples if each.data.pointed_out is not None), default=0)


def narrowest(boxes: Sequence[Box]) -> float:
    return max(box.size.width for box in boxes) + _SPARE_WIDTH


def pack(boxes: Sequence[Box], width: float, style: Style) -> Packing:
    """Each section stands beside the one before or, if that would end lower down, under it."""
    is_compact = bool(style.compact)
    gap = _GAPS[is_compact]
    width -= _SPARE_WIDTH
    placed = []
    left = top = bottom = 0.0
    for name, members in itertools.groupby(boxes, lambda box: box.section):
        section = list(members)
        set_out = _in_columns if name in _READ_DOWN else _in_even_lines
        block = set_out(section, width - left, gap)
        if left:
            under, under_top = set_out(section, width, gap), bottom + 1.4 * gap.height
            ends_lower = top + block.size.height > under_top + under.size.height
            if ends_lower or left + block.size.width > width + 1e-6:
                block, left, top = under, 0.0, under_top
        placed.append((complex(left, -top), block))
        left += block.size.width + gap.width
        bottom = max(bottom, top + block.size.height)
    right = max(at.real + block.size.width for at, block in placed)
    return Packing(merged(Size(right + _SPARE_WIDTH, bottom), placed), _SIDEBAR_GAPS[is_compact])


def _in_columns(boxes: Sequence[Box], width: float, gap: Size) -> Box:
    """Down one column and then the next, in the least height that the width allows."""
    between = gap.height * (0.25 if boxes[0].section == "names" else 0.7)

    def columns(height: float) -> list[Sequence[Box]]:
        return [boxes[run] for run in in_runs([box.size.height for box in boxes], height, between)]

    def fits(height: float) -> bool:
        widths = [max(box.size.width for box in column) for column in columns(height)]
        return sum(widths) + gap.width * (len(widths) - 1) <= width + 1e-6

    tallest = max(box.size.height for box in boxes)
    heights = np.geomspace(tallest, sum(box.size.height + between for box in boxes), 40)
    height = heights[min(bisect.bisect(heights, False, key=fits), len(heights) - 1)]
    return in_lines([stacked(column, between) for column in columns(height)], math.inf, gap)


def _in_even_lines(boxes: Sequence[Box], width: float, gap: Size) -> Box:
    """No wider than their number of lines needs."""
    block = in_lines(boxes, width, gap)
    narrower = in_lines(boxes, block.size.width - 1, gap)
    if narrower.size.width < block.size.width and narrower.size.height <= block.size.height:
        return _in_even_lines(boxes, narrower.size.width, gap)
    return block


def in_lines(boxes: Sequence[Box], width: float, gap: Size) -> Box:
    placed = []
    left = top = right = bottom = 0.0
    for box in boxes:
        if left and left + box.size.width > width + 1e-6:
            left, top = 0.0, bottom + gap.height
        placed.append((complex(left, -top), box))
        right = max(right, left + box.size.width)
        bottom = max(bottom, top + box.size.height)
        left += box.size.width + gap.width
    return merged(Size(right, bottom), placed)
