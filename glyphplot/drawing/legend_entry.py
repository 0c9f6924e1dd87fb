"""A collection's entry in a legend: one of its glyphs."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerBase
from matplotlib.transforms import Transform

from ..encoding.glyph_data import GlyphData
from .collection import GlyphCollection
from .shape import in_context
from .sizing import PointSize

_EXAMPLE_VALUES = [0.95, 0.6, 0.85, 0.5]
# In font sizes.
_EXAMPLE_SIZE = 1.45


class GlyphHandler(HandlerBase):
    def create_artists(
        self, legend: Legend, orig_handle: Artist, xdescent: float, ydescent: float,
        width: float, height: float, fontsize: float, trans: Transform,
    ) -> list[Artist]:  # fmt: skip
        assert isinstance(orig_handle, GlyphCollection)
        values = orig_handle.data.values
        if len(values) > 1:
            values = np.resize(_EXAMPLE_VALUES, (1, values.shape[1]))
        example = GlyphCollection(
            in_context(orig_handle.shape, overlaid=1, on_grid=False),
            GlyphData.example(values),
            (width / 2 - xdescent, height / 2 - ydescent),
            PointSize(max(height, _EXAMPLE_SIZE * fontsize) * legend.markerscale),
            orig_handle.style,
        )
        example.take_look_of(orig_handle)
        example.set_transform(trans)
        return [example]


Legend.update_default_handler_map({GlyphCollection: GlyphHandler()})
