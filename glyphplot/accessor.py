"""``df.glyph``: the plotting functions as methods of a DataFrame."""

import importlib
from types import MethodType

import pandas as pd


def _bound(name: str) -> property:
    def method(self: "GlyphAccessor") -> MethodType:
        return MethodType(
            getattr(importlib.import_module(".public", __package__), name), self._frame
        )

    return property(method, doc=f"glyphplot.{name} with this table as its data.")


@pd.api.extensions.register_dataframe_accessor("glyph")
class GlyphAccessor:
    """Draw this table's rows: ``stars``, ``spider``, ``segments``, ``thermometers``, ``faces``."""

    # pandas 2 caches accessors and pandas 3 does not, so this one keeps nothing but its table.
    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    stars = _bound("stars")
    spider = _bound("spider")
    segments = _bound("segments")
    thermometers = _bound("thermometers")
    faces = _bound("faces")
