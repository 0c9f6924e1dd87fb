"""What a table's headings show of the glyph: the part that stands for each column."""

import numpy as np

from ...drawing.patches import dot
from ...drawing.shape import Shape
from ...drawing.style import SMALLEST_TEXT, Style
from ...encoding.glyph_data import GlyphData
from ...guides.boxes import Box, Examples, text_box
from ...guides.example_key import feature_name
from ...lengths import Size

# In points.
_SIZE = 15.0
_WIDEST_NAME = 50.0


def parts_of(shape: Shape, count: int, style: Style) -> list[Box]:
    """The part's name, or a small glyph in which only that part is at its greatest."""
    spec = shape.glyph_context.spec
    # A line has its columns in the table's order, and a point has none.
    if not spec or not shape.has_fill:
        return [Box(Size())] * count
    if shape.feature_names:
        names = (feature_name(shape, spec, place) for place in range(count))
        wrapped = (style.font.wrap(name, SMALLEST_TEXT, _WIDEST_NAME, 2) for name in names)
        return [text_box(name, SMALLEST_TEXT, style, "center", muted=True) for name in wrapped]
    middle = np.array([complex(_SIZE, -_SIZE) / 2])
    examples = (Examples(middle, _SIZE, GlyphData.example(own[None])) for own in np.eye(count))
    backing = [] if shape.is_series else [dot(middle[0], _SIZE / 2, "faintest")]
    return [Box(Size(_SIZE, _SIZE), examples=[each], patches=backing) for each in examples]
