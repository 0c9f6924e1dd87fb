"""``df.glyph``: the plotting functions as methods of a DataFrame."""

from types import MethodType
from typing import Any

import pandas as pd
from pandas.api.typing import DataFrameGroupBy, Resampler


@pd.api.extensions.register_dataframe_accessor("glyph")
class GlyphAccessor:
    """Draw this table's rows, as with ``df.glyph.faces()`` or ``df.glyph.stars()``."""

    def __init__(self, frame: object) -> None:
        from . import api

        # Jupyter completes the options of attributes that it finds assigned, but not of properties.
        self.stars = MethodType(api.stars, frame)
        self.spider = MethodType(api.spider, frame)
        self.segments = MethodType(api.segments, frame)
        self.thermometers = MethodType(api.thermometers, frame)
        self.faces = MethodType(api.faces, frame)
        self.pies = MethodType(api.pies, frame)
        self.bars = MethodType(api.bars, frame)
        self.lines = MethodType(api.lines, frame)
        self.points = MethodType(api.points, frame)


def _column_or_accessor(grouped: "DataFrameGroupBy[Any, Any]") -> object:
    return grouped["glyph"] if "glyph" in pd.DataFrame(grouped.obj) else GlyphAccessor(grouped)


# pandas has no accessors for these.
for _grouped in (DataFrameGroupBy, Resampler):
    _grouped.glyph = property(_column_or_accessor)  # type: ignore[union-attr]
