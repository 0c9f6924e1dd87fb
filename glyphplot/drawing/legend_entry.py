"""A collection's entry in a legend: one of its glyphs."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerBase

from .collection import GlyphCollection
from .marks import Rows
from .sizing import PointSize


class GlyphHandler(HandlerBase):
    def create_artists(
        self, legend: Legend, orig_handle: Any, xdescent: float, ydescent: float,
        width: float, height: float, fontsize: float, trans: Any,
    ) -> list[Artist]:  # fmt: skip
        shape, rows = orig_handle.shape, orig_handle.rows
        if len(rows) > 1:
            rows = Rows(np.resize([0.95, 0.6, 0.85, 0.5], (1, rows.values.shape[1])))
        sample = GlyphCollection(
            shape.within(replace(shape.setting, rows=1, on_grid=False, reference=None)),
            rows,
            [(width / 2 - xdescent, height / 2 - ydescent)],
            PointSize(max(height, 1.45 * fontsize) * legend.markerscale),
            facecolors=orig_handle.row_colors()[:1],
            offset_transform=trans,
        )
        return [sample]


Legend.update_default_handler_map({GlyphCollection: GlyphHandler()})
