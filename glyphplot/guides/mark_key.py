"""The key to the marks: an example of each that occurs, and of the reference."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints, Mask, any_in_row
from ..drawing.marks import unclear_gaps
from ..drawing.shape import Shape, shape_arguments
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from .boxes import Box, Examples, merged, note_width, paragraph

# In points.
_EXAMPLE_SIZES = (34.0, 22.0, 16.0, 14.0)
_GAP = 5.0
_ORDINARY_VALUES = [0.75, 0.55, 0.85, 0.6]


def mark_key(shape: Shape, panels: Sequence[GlyphData], style: Style) -> Iterator[Box]:
    """Each example has its mark on the feature that has that mark most often."""
    data = panels[0]
    scales = list(data.spec.values())
    ordinary = ordinary_values(data)

    def most_often(counts: Ints) -> Mask:
        marked: Mask = np.arange(len(scales))[None] == counts.argmax()
        return marked

    gaps = np.sum([np.isnan(each.values).sum(axis=0) for each in panels], axis=0)
    if gaps.any():
        text = "Dashed: the value is missing."
        if data.spec.row_wise == "share":
            text = "Dashed: a value is missing, and the shares are of the others."
        if shape.gap_symbols and any(_has_unclear_gaps(shape, each) for each in panels):
            text += " A disc says which: ↕ a part's height, ↔ its width, ~ its form."
        example = GlyphData.example(np.where(most_often(gaps), np.nan, ordinary))
        yield explained(text, example, style)
    for side, word, arrow in ((1, "above", "▲"), (-1, "below", "▼")):
        beyond = np.sum([(each.outside == side).sum(axis=0) for each in panels], axis=0)
        if beyond.any():
            limit = float((side > 0) != scales[beyond.argmax()].reverse)
            example = GlyphData.example(np.where(most_often(beyond), limit, ordinary))
            example = replace(example, outside=side * most_often(beyond).astype(np.int8))
            text = f"{arrow} Out of range: {word} the limit, and drawn at it."
            yield explained(text, example, style)
    if data.mostly_missing is not None and data.mostly_missing.any():
        marked = most_often(data.mostly_missing.sum(axis=0))
        text = "Ring: missing in most of its rows, and drawn from the others."
        yield explained(text, replace(GlyphData.example(ordinary), mostly_missing=marked), style)
    if reference := data.reference:
        profile = 0.7 * ordinary if reference.for_each else reference.values
        # The example differs from the reference, so that both show.
        values = 1 - 0.6 * np.nan_to_num(profile)
        text = f"{shape.reference_caption}: {reference.name}."
        if shape.reference_in_key and reference.for_each:
            text = f"Small and grey: {reference.name}."
        elif shape.reference_in_key:
            values = profile
        example = replace(GlyphData.example(values), reference=replace(reference, values=profile))
        yield explained(text, example, style)


def _has_unclear_gaps(shape: Shape, data: GlyphData) -> bool:
    patterns = np.isnan(data.values)[any_in_row(np.isnan(data.values))]
    values, missing = shape_arguments(shape, np.where(patterns, np.nan, 0.5))
    return bool(unclear_gaps(shape, shape.shape(values[:1], missing[:1]), missing).any())


def ordinary_values(data: GlyphData) -> Floats:
    return np.resize(_ORDINARY_VALUES, (1, len(data.spec)))


def explained(text: str, example: GlyphData, style: Style, larger: float = 1) -> Box:
    """An example glyph with a text beside it."""
    size = _EXAMPLE_SIZES[style.compact] * larger
    left = size + _GAP
    words = paragraph(text, style, width=note_width(style) - left, lines=12)
    height = max(size, words.size.height)
    center = complex(size, -height) / 2
    glyph = Box(Size(), examples=[Examples(np.array([center]), size, example)])
    beside = complex(left, (words.size.height - height) / 2)
    return merged(Size(left + words.size.width, height), [(0, glyph), (beside, words)])
