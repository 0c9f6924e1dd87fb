"""The key to the marks: an example of each that occurs, and of the reference."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Floats, any_in_row
from ..drawing.marks import unclear_gaps
from ..drawing.shape import Shape, shape_arguments
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from .boxes import Box, Example, merged, note_width, paragraph

# In points.
_EXAMPLE_SIZES = (34.0, 22.0, 16.0, 14.0)
_GAP = 5.0
_ORDINARY_VALUES = [0.75, 0.55, 0.85, 0.6]


def mark_key(shape: Shape, panels: Sequence[GlyphData], style: Style) -> Iterator[Box]:
    """Each example has its mark on the feature that has that mark most often."""
    if not shape.shows_values:
        return
    data = panels[0]
    scales = list(data.source.spec.values())
    features = np.arange(len(scales))
    ordinary = ordinary_values(data)
    gaps = np.sum([np.isnan(each.values).sum(axis=0) for each in panels], axis=0)
    if gaps.any():
        values = np.where(features == gaps.argmax(), np.nan, ordinary)
        text = "Dashed: the value is missing."
        if data.source.spec.row_wise == "share":
            text = "Dashed: a value is missing, and the shares are of the others."
        if shape.gap_symbols and any(map(_has_unclear_gaps, [shape] * len(panels), panels)):
            text += " A disc says which: ↕ a part's height, ↔ its width, ~ its form."
        yield explained(text, values, style)
    for side, word, arrow in ((1, "above", "▲"), (-1, "below", "▼")):
        beyond = np.sum([(each.outside == side).sum(axis=0) for each in panels], axis=0)
        if beyond.any():
            marked = features == beyond.argmax()
            limit = float((side > 0) != scales[beyond.argmax()].reverse)
            text = f"{arrow} Out of range: {word} the limit, and drawn at it."
            yield explained(text, np.where(marked, limit, ordinary), style, outside=marked * side)
    if data.mostly_missing is not None and data.mostly_missing.any():
        marked = features == data.mostly_missing.sum(axis=0).argmax()
        text = "Ring: missing in most of its rows, and drawn from the others."
        yield explained(text, ordinary, style, mostly_missing=marked)
    if data.reference is not None:
        profile = example_reference(data)[0]
        # The example differs from the reference, so that both show.
        values = 1 - 0.6 * np.nan_to_num(profile)
        text = f"{shape.reference_caption}: {data.reference_name}."
        if shape.reference_in_key and data.reference_for_each:
            text = f"Small and grey: {data.reference_name}."
        elif shape.reference_in_key:
            values = profile
        yield explained(text, values, style, with_reference=True)


def _has_unclear_gaps(shape: Shape, data: GlyphData) -> bool:
    patterns = np.isnan(data.values)[any_in_row(np.isnan(data.values))]
    values, missing = shape_arguments(shape, np.where(patterns, np.nan, 0.5))
    return bool(unclear_gaps(shape, shape.shape(values[:1], missing[:1]), missing).any())


def ordinary_values(data: GlyphData) -> Floats:
    return np.resize(_ORDINARY_VALUES, data.values.shape[1])


def explained(text: str, values: Floats, style: Style, larger: float = 1, **marks: Any) -> Box:
    """An example glyph with a text beside it."""
    size = _EXAMPLE_SIZES[style.compact] * larger
    left = size + _GAP
    words = paragraph(text, style, width=note_width(style) - left, lines=12)
    height = max(size, words.size.height)
    center = complex(size, -height) / 2
    glyph = Box(Size(), examples=[Example(center, size, values, **marks)])
    beside = complex(left, (words.size.height - height) / 2)
    return merged(Size(left + words.size.width, height), [(0, glyph), (beside, words)])


def example_reference(data: GlyphData) -> Floats:
    assert data.reference is not None
    return 0.7 * ordinary_values(data)[None] if data.reference_for_each else data.reference
