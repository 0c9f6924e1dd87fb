"""Which glyphs ``highlight=`` brings forward."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import GlyphError
from ..tables.formatting import text_of
from ..tables.labels import find_rows
from .glyph_data import GlyphData


def with_highlight(data: GlyphData, highlight: Any) -> GlyphData:
    """A summary is found by its own name or level, or else by a row that it holds."""
    if highlight is None:
        return data
    marked = np.zeros(len(data), dtype=bool)
    if data.aggregate:
        wanted = highlight if isinstance(highlight, list) else [highlight]
        levels = [text_of(level) for level in data.aggregate.grouping.index[data.ids]]
        texts = [text_of(each) for each in wanted if np.ndim(each) == 0]
        marked = np.isin(levels, texts) | np.isin(data.names(), texts)
    if not marked.any():
        rows, glyphs = data.members()
        found = find_rows(data.source.table, data.source.names, highlight, "highlight")
        marked[glyphs[np.isin(rows, found)]] = True
    if not marked.any():
        raise GlyphError("highlight selects none of the rows that are drawn.")
    return replace(data, highlighted=marked)
