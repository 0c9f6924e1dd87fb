"""Cells in reading order."""

import numpy as np

from ..arrays import Points


def grid_positions(count: int, ncols: int) -> Points:
    """Cell centres one unit apart, from (0, 0) to the right and then down."""
    line, column = np.divmod(np.arange(count), ncols)
    centers: Points = column - 1j * line
    return centers
