"""The key to a summary: what was done, and how to read a centre, a spread and the bars."""

from collections.abc import Iterator

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from .boxes import Box, paragraph
from .mark_key import explained, ordinary_values

_LARGER_EXAMPLE = 1.3
_EXAMPLE_SPREAD = 0.22


def summary_key(shape: Shape, data: GlyphData, style: Style) -> Iterator[Box]:
    aggregate = data.aggregate
    if aggregate is None:
        return
    values = ordinary_values(data) - 0.1
    text = f"Each glyph is its rows' {aggregate.center_name}."
    marks = {}
    if data.low is not None and not np.isnan(data.low).all():
        text += f" {shape.spread_caption}: {aggregate.spread_name}."
        marks = {"low": values - _EXAMPLE_SPREAD, "high": values + _EXAMPLE_SPREAD}
    if shape.shows_values:
        yield explained(text, values, style, _LARGER_EXAMPLE, **marks)
    sentences = []
    if aggregate.grouping.codes is not None and shape.shows_values:
        units = [scale.unit for scale in data.source.spec.values()]
        if any(unit.is_binary for unit in units):
            sentences.append("A column of two levels shows the share of the second.")
        if any(unit.levels and not (unit.ordered or unit.is_binary) for unit in units):
            sentences.append("Unordered levels show the commonest.")
    if shape.glyph_context.has_bars:
        if data.mix is not None:
            sentences.append(
                "Coloured bar: its mix of classes; it has the colour of the commonest."
            )
        if data.count_share is not None:
            sentences.append(f"Grey bar: its rows, up to {aggregate.grouping.counts.max():,}.")
        if data.wrong_share is not None:
            sentences.append("The red part of that is misclassified.")
    elif data.mix is not None:
        sentences.append("It has the colour of its commonest class.")
    if aggregate.grouping.cross and aggregate.grouping.cross.is_confusion:
        sentences.append("Shaded cells are predicted rightly.")
    if sentences:
        yield paragraph(" ".join(sentences), style, lines=20)
