"""Cells in reading order, in blocks that each start a new line."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Points


def grid_lines(counts: Sequence[int], ncols: int) -> list[int]:
    """How many lines each block takes."""
    return [-(-count // ncols) for count in counts]


def block_tops(counts: Sequence[int], ncols: int, gap: float = 0.0) -> Floats:
    """The y of each block's first line, with ``gap`` cells between blocks."""
    heights = np.array(grid_lines(counts, ncols)) + gap
    tops: Floats = heights - heights.cumsum()
    return tops


def grid_positions(counts: Sequence[int], ncols: int, gap: float = 0.0) -> Points:
    """Cell centres one unit apart, from (0, 0) to the right and then down."""
    sizes = np.array(counts)
    line, column = np.divmod(np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes), ncols)
    centres: Points = column + 1j * (block_tops(counts, ncols, gap).repeat(sizes) - line)
    return centres
