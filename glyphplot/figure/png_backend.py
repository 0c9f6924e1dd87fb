"""A matplotlib backend that draws with Agg and writes PNG with PyPNG.

Pillow tries four filters on every row of pixels, which suits photographs. Flat colours pack better
with none, and in under half the time.
"""

from typing import Any

import numpy as np
import png
from matplotlib.backends.backend_agg import FigureCanvasAgg

_INCHES_PER_METRE = 1 / 0.0254


class FigureCanvas(FigureCanvasAgg):
    def print_png(  # type: ignore[override]
        self,
        file: Any,
        *,
        # savefig passes these to every backend, and has applied them already.
        facecolor: Any = None,
        edgecolor: Any = None,
        orientation: Any = None,
        bbox_inches_restore: Any = None,
    ) -> None:
        agg: Any = self  # Its methods have no annotations.
        agg.draw()
        pixels = np.asarray(agg.buffer_rgba())
        height, width, _ = pixels.shape
        per_metre = round(self.figure.dpi * _INCHES_PER_METRE)
        writer = png.Writer(
            width,
            height,
            greyscale=False,
            alpha=True,
            compression=1,
            x_pixels_per_unit=per_metre,
            y_pixels_per_unit=per_metre,
            unit_is_meter=True,
        )
        writer.write_packed(file, (row.tobytes() for row in pixels))
