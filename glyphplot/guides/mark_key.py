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
from ..rows.reference import Reference
from .boxes import Box, Examples, beside, paragraph

# In points.
_EXAMPLE_SIZES = (32.0, 24.0, 18.0, 14.0)
# That of the text beside an example, in a narrow key and in a wide one.
_TEXT_WIDTHS = (100.0, 144.0)
_PLAIN_VALUE = 0.68
_PLAIN_REFERENCE = 0.25
_ARROWS = {1: "▲", -1: "▼"}
_SIDES = {1: "above", -1: "below"}


def mark_key(shape: Shape, panels: Sequence[GlyphData], style: Style) -> Iterator[Box]:
    """Each example has its mark on the feature that has that mark most often."""
    data = panels[0]
    scales = list(data.spec.values())
    ordinary = plain_values(data)

    def most_often(counts: Ints) -> Mask:
        marked: Mask = np.arange(len(scales))[None] == counts.argmax()
        return marked

    gaps = np.sum([np.isnan(each.values).sum(axis=0) for each in panels], axis=0)
    if gaps.any():
        text = "Dashed: the value is missing."
        if data.spec.row_wise == "share":
            text = "Dashed: a value is missing; the pie divides the others."
        if shape.gap_symbols and any(_has_unclear_gaps(shape, each) for each in panels):
            text += " ↕ height, ↔ width, ~ shape."
        example = GlyphData.example(np.where(most_often(gaps), np.nan, ordinary))
        yield explained(text, example, style)
    beyond = {side: sum((each.outside == side).sum(axis=0) for each in panels) for side in (1, -1)}
    if sides := [side for side in beyond if np.any(beyond[side])]:
        marked = most_often(np.asarray(beyond[sides[0]]))
        limit = float((sides[0] > 0) != scales[marked.argmax()].reverse)
        example = GlyphData.example(np.where(marked, limit, ordinary))
        example = replace(example, outside=sides[0] * marked.astype(np.int8))
        arrows = " ".join(_ARROWS[side] for side in sides)
        words = " or ".join(_SIDES[side] for side in sides)
        yield explained(
            f"{arrows} Out of range: {words} the scale, and drawn at its end.", example, style
        )
    if data.mostly_missing is not None and data.mostly_missing.any():
        marked = most_often(data.mostly_missing.sum(axis=0))
        text = "Ring: most of the group's rows lack this value."
        yield explained(text, replace(GlyphData.example(ordinary), mostly_missing=marked), style)
    reference = data.reference
    if reference and shape.reference_in_key and not reference.for_each:
        yield explained(
            f"To compare: {reference.name}.", GlyphData.example(reference.values), style
        )
    elif reference and not data.is_summary:
        example = with_plain_reference(GlyphData.example(ordinary), reference)
        yield explained(f"{shape.reference_caption}: {reference.name}.", example, style)


def with_plain_reference(example: GlyphData, reference: Reference) -> GlyphData:
    values = np.full_like(example.values, _PLAIN_REFERENCE)
    return replace(example, reference=replace(reference, values=values))


def _has_unclear_gaps(shape: Shape, data: GlyphData) -> bool:
    patterns = np.isnan(data.values)[any_in_row(np.isnan(data.values))]
    values, missing = shape_arguments(shape, np.where(patterns, np.nan, 0.5))
    return bool(unclear_gaps(shape, shape.shape(values[:1], missing[:1]), missing).any())


def plain_values(data: GlyphData) -> Floats:
    """All alike, so that an example cannot pass for data."""
    return np.full((1, len(data.spec)), _PLAIN_VALUE)


def explained(text: str, example: GlyphData, style: Style) -> Box:
    """An example glyph with a text beside it."""
    size = _EXAMPLE_SIZES[style.compact]
    center = np.array([complex(size, -size) / 2])
    glyph = Box(Size(size, size), examples=[Examples(center, size, example)])
    width = _TEXT_WIDTHS[style.wide or style.compact < 2]
    return beside(glyph, paragraph(text, style, width=width, lines=16))
