"""``df.glyph``: the plotting functions as methods of a DataFrame."""

from types import MethodType

import pandas as pd
from pandas.api.typing import DataFrameGroupBy


@pd.api.extensions.register_dataframe_accessor("glyph")
class GlyphAccessor:
    """Draw this table's rows, as with ``df.glyph.faces()`` or ``df.glyph.stars()``."""

    def __init__(self, frame: pd.DataFrame) -> None:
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


# pandas has no accessors for a GroupBy.
DataFrameGroupBy.glyph = property(GlyphAccessor)  # type: ignore[attr-defined]
