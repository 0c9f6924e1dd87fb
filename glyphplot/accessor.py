"""``df.glyph``: the plotting functions as methods of a DataFrame."""

import functools
from collections.abc import Callable
from typing import Any

import pandas as pd

from . import api
from .result import GlyphPlot


def _method(function: Callable[..., GlyphPlot]) -> Callable[..., GlyphPlot]:
    @functools.wraps(function)
    def method(self: "GlyphAccessor", *arguments: Any, **options: Any) -> GlyphPlot:
        return function(self._frame, *arguments, **options)

    return method


@pd.api.extensions.register_dataframe_accessor("glyph")
class GlyphAccessor:
    """Draw this table's rows: ``stars``, ``spider``, ``segments``, ``thermometers``, ``faces``."""

    # pandas 2 caches accessors and pandas 3 does not, so this one keeps nothing but its table.
    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    stars = _method(api.stars)
    spider = _method(api.spider)
    segments = _method(api.segments)
    thermometers = _method(api.thermometers)
    faces = _method(api.faces)
