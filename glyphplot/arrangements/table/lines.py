"""One page of a table as a box. Lengths are in points, before the text's scale."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Floats
from ...drawing.patches import line
from ...guides.boxes import Box, merged
from ...lengths import Size
from ..pages import Block
from .plan import GAP, Band, Plan

_WHOLE_HEIGHT = 22.0
_BLOCK_HEIGHT = 17.0
_BETWEEN_BANDS = 12.0


def fixed_height(plan: Plan, blocks: Sequence[Block]) -> float:
    """That of all but the glyphs' lines."""
    each = _WHOLE_HEIGHT + _BLOCK_HEIGHT * sum(bool(block.heading) for block in blocks)
    return (
        sum(band.heading_height + each + _BETWEEN_BANDS for band in plan.bands) - _BETWEEN_BANDS + 1
    )


def page_box(plan: Plan, blocks: Sequence[Block], heights: Floats) -> tuple[Box, list[float]]:
    """With lines of these heights for the glyphs; and the height of each one's middle."""
    boxes, middles = zip(
        *(_band_box(plan, band, blocks, heights) for band in plan.bands), strict=True
    )
    tops = np.cumsum([0, *(box.size.height + _BETWEEN_BANDS for box in boxes)])
    return merged(Size(plan.width, tops[-1]), zip(-1j * tops, boxes, strict=False)), middles[0]


def _band_box(
    plan: Plan, band: Band, blocks: Sequence[Block], heights: Floats
) -> tuple[Box, list[float]]:
    centers = plan.lead + np.cumsum(band.widths) - np.divide(band.widths, 2)
    width = plan.lead + sum(band.widths)
    top = -band.heading_height
    placed = [
        (complex(x - box.size.width / 2, top + GAP / 2 + box.size.height), box)
        for x, box in zip(centers, band.headings, strict=True)
    ]

    def rule(weight: float, fill: str) -> tuple[complex, Box]:
        return 1j * top, Box(Size(), patches=[line(0, width, weight, fill)])

    def cells(glyph: int, height: float) -> Iterator[tuple[complex, Box]]:
        label, middle = plan.labels.of(glyph), top - height / 2
        yield 1j * (middle + label.size.height / 2), label
        for column, x, own in zip(band.columns, centers, band.widths, strict=True):
            yield complex(x, middle), column.cell(glyph, Size(own, height))

    placed += [rule(0.7, "muted"), *cells(-1, _WHOLE_HEIGHT)]
    top -= _WHOLE_HEIGHT
    middles = []
    for block in blocks:
        if block.heading:
            top -= _BLOCK_HEIGHT
            title = plan.labels.of_block(block, width)
            placed.append((1j * (top + title.size.height + 1.5), title))
        placed.append(rule(0.5, "faint"))
        for glyph in block.glyphs.tolist():
            placed += cells(glyph, heights[glyph])
            middles.append(top - heights[glyph] / 2)
            top -= heights[glyph]
    return merged(Size(width, -top), [*placed, rule(0.7, "muted")]), middles
