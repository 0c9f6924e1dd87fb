"""Which glyphs can be painted together, part by part, without changing the picture."""

import numpy as np

from ..arrays import Ints, Points

_FEWEST_IN_A_LAYER = 4


def layers(centres: Points, width: float, height: float) -> Ints:
    """A layer for each glyph: none in a layer overlap, and of two that do the later is higher."""
    count = len(centres)
    column = ((centres.real - centres.real.min()) / width).astype(np.intp) + 1
    line = ((centres.imag - centres.imag.min()) / height).astype(np.intp) + 1
    stride = int(line.max()) + 2
    cells = column * stride + line
    around = (np.arange(-1, 2)[:, None] * stride + np.arange(-1, 2)).reshape(-1, 1)
    earliest = np.full((int(column.max()) + 2) * stride, count)
    found = np.empty(count, dtype=np.intp)
    waiting = np.arange(count)
    layer = 0
    while len(waiting):
        np.minimum.at(earliest, cells, waiting)
        ready = earliest[cells] == waiting
        ready[ready] = earliest[cells[ready] + around].min(axis=0) == waiting[ready]
        if np.count_nonzero(ready) < _FEWEST_IN_A_LAYER:
            found[waiting] = layer + np.arange(len(waiting))
            break
        found[waiting[ready]] = layer
        earliest[cells] = count
        waiting = waiting[~ready]
        cells = cells[~ready]
        layer = layer + 1
    return found
