"""The key to the marks: an example of each that occurs, and of the reference."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Floats
from ..drawing.shape import Shape
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..sizes import Size
from .boxes import TEXT_WIDTH, Box, Example, merged, paragraph

# In points.
_EXAMPLE_SIZE = 34.0
_GAP = 6.0
_ORDINARY_VALUES = [0.75, 0.55, 0.85, 0.6]


def mark_key(shape: Shape, panels: Sequence[GlyphData], style: Style) -> Iterator[Box]:
    """Each example has its mark on the feature that has that mark most often."""
    data = panels[0]
    scales = list(data.source.spec.values())
    features = np.arange(len(scales))
    ordinary = ordinary_values(data)
    gaps = np.sum([np.isnan(each.values).sum(axis=0) for each in panels], axis=0)
    if gaps.any():
        values = np.where(features == gaps.argmax(), np.nan, ordinary)
        yield explained("Dashed: the value is missing.", values, style)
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
        profile = data.reference[0]
        # The example differs from the reference, so that both show.
        values = profile if shape.reference_in_key else 1 - 0.6 * np.nan_to_num(profile)
        text = f"{shape.reference_caption}: {data.reference_name}."
        yield explained(text, values, style, with_reference=True)


def ordinary_values(data: GlyphData) -> Floats:
    return np.resize(_ORDINARY_VALUES, data.values.shape[1])


def explained(
    text: str, values: Floats, style: Style, size: float = _EXAMPLE_SIZE, **marks: Any
) -> Box:
    """An example glyph with a text beside it."""
    left = size + _GAP
    words = paragraph(text, style, width=TEXT_WIDTH - left, lines=8)
    height = max(size, words.size.height)
    center = complex(size, -height) / 2
    glyph = Box(Size(), examples=[Example(center, size, values, **marks)])
    beside = complex(left, (words.size.height - height) / 2)
    return merged(Size(left + words.size.width, height), [(0, glyph), (beside, words)])
