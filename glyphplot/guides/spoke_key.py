"""Keys for round glyphs: one large glyph with the columns' names around it."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..arrays import Points
from ..drawing.patches import Patch, line
from ..drawing.shape import Shape
from ..drawing.style import COMPACT_STEPS, SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT
from ..drawing.text.spoke_names import Ring, SpokeNames
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.values import FittedScale
from .boxes import TEXT_WIDTH, Box, Examples, merged, paragraph, stacked, text_size
from .key import (
    MOST_LISTED_COLUMNS,
    MOST_NAMED,
    Key,
    entry,
    numbered_list,
    plain_list,
    shared_range,
)

# In points: the radii to try, from a roomy key to the most compact, and the largest of all.
_RADII = ((40, 46, 53, 61), (20, 25, 31, 38), (16, 20, 25), (16, 20, 25, 31, 38, 46))
_LARGEST_RADIUS = 170
# In font sizes, likewise.
_NAME_WIDTHS = (13, 11.3, 9, 9)
# A name of this width takes little more room than a number.
_SHORT_NAME = 4.5


def _around_a_glyph(shape: Shape, style: Style, smaller: float = 1) -> list[Box]:
    """The glyph at the maximum, over one at the minimum. As a last resort, the ranges go to a list,
    and long names give way to numbers.
    """
    spec = shape.glyph_context.spec
    count = len(spec)
    directions = shape.directions(count)
    labels = [scale.label for scale in spec.values()]
    notes, lists = _ranges(spec, style)
    numbered_from = COMPACT_STEPS - 1 if count <= MOST_NAMED else 2
    if style.compact >= numbered_from and count <= MOST_LISTED_COLUMNS:
        notes, lists = [""] * count, _range_list(spec, style)
        if max(style.bold.width(label, 1) for label in labels) > _SHORT_NAME:
            labels, lists = [str(i + 1) for i in range(count)], numbered_list(spec, style)
    if count <= MOST_NAMED:
        found = _upright_ring(directions, labels, notes, style, smaller)
    else:
        found = _turned_ring(directions, labels, notes, style)
    picture = _ringed_glyph(spec, *found)
    caption = _caption(shape, explains_shape=style.compact <= 1)
    if style.compact:
        words = [replace(paragraph(caption, style, muted=True), section="notes")] if caption else []
        return [replace(picture, section="picture"), *lists, *words]
    below = paragraph(caption, style, muted=True, width=max(TEXT_WIDTH + 20, picture.size.width))
    return [stacked([picture, below], 6, "features", centered=True), *lists]


def _range_list(spec: Spec, style: Style) -> list[Box]:
    scales = () if shared_range(spec) else spec.values()
    return plain_list([(scale.label, scale.describe()) for scale in scales], style)


def _caption_only(shape: Shape, style: Style) -> list[Box]:
    return [replace(paragraph(_caption(shape), style, muted=True), section="notes")]


def _crowded_levels(shape: Shape, style: Style) -> list[Box]:
    """A web has its own ticks, but crowded spokes cannot name every level."""
    spec = shape.glyph_context.spec
    most = 5 if len(spec) <= 6 else 0
    return _level_lists([scale for scale in spec.values() if len(scale.unit.levels) > most], style)


SPOKES = Key(_around_a_glyph, close_up=Key(_caption_only))
# A pie's key has only colours to show, so it can be smaller.
SLICES = Key(partial(_around_a_glyph, smaller=0.65))
WEB = Key(_crowded_levels)


def portrait_key(has_marks: bool) -> Key:
    """For groups with their values around them."""

    def boxes(shape: Shape, style: Style) -> list[Box]:
        sentences = ["↑ ↓ Well above or below all rows."] * has_marks
        scales = _caption(shape, explains_shape=False) or "Scales differ between columns."
        sentences += [scales] * (len(shape.glyph_context.spec) > 1)
        return (
            [replace(paragraph("\n".join(sentences), style), section="notes")] if sentences else []
        )

    return Key(boxes)


def leaders_of(ring: Ring) -> list[Patch]:
    return [line(start, end, 0.5, "faint") for start, end in ring.leaders]


def _caption(shape: Shape, explains_shape: bool = True) -> str:
    context = shape.glyph_context
    sentences = [shape.key_caption if explains_shape else "", shared_range(context.spec)]
    if context.zero is not None:
        sentences.append("The dark ring is 0.")
    return " ".join(filter(None, sentences))


def _ranges(spec: Spec, style: Style) -> tuple[list[str], list[Box]]:
    """What stands under each name, and lists for the levels that are too many for that."""
    if shared_range(spec):
        return [""] * len(spec), []
    longest = 30 if len(spec) <= MOST_NAMED else 15
    scales = list(spec.values())
    listed = [s for s in scales if s.unit.levels and style.font.width(s.describe(), 1) > longest]
    notes = [f"{len(s.unit.levels)} levels" if s in listed else s.describe() for s in scales]
    return notes, _level_lists(listed, style)


def _ringed_glyph(spec: Spec, radius: float, ring: Ring) -> Box:
    low, high = ring.bounds(radius + 1)
    center = complex(-low[0], -high[1])
    has_values = [not np.isnan(scale.low) for scale in spec.values()]
    ends = np.where(has_values, [[1.0], [0.0]], np.nan)
    examples = [Examples(np.zeros(2, complex), 2 * radius, GlyphData.example(ends))]
    drawing = Box(Size(), ring.captions, examples, patches=leaders_of(ring))
    return merged(Size(*(high - low)), [(center, drawing)])


def _upright_ring(
    directions: Points, names: list[str], notes: list[str], style: Style, smaller: float
) -> tuple[float, Ring]:
    """The smallest radius at which no names collide, or else the largest, with stacked names."""
    width = _NAME_WIDTHS[min(style.compact, 1) if style.wide else style.compact]
    around = SpokeNames(directions, names, notes, text_size(style), style, width, SMALLEST_TEXT)
    for radius in np.multiply(_RADII[style.compact], smaller):
        if (ring := around.upright(radius)).clear:
            return radius, ring
    return radius, around.stacked(radius)


def _turned_ring(
    directions: Points, names: list[str], notes: list[str], style: Style
) -> tuple[float, Ring]:
    needed = LINE_HEIGHT * SMALLEST_TEXT / abs(directions[1] - directions[0])
    radius = float(np.clip(needed + 1, _RADII[0][1], _LARGEST_RADIUS / (1 + 2 * style.compact)))
    around = SpokeNames(directions, names, notes, SMALLEST_TEXT, style, 15, SMALLEST_TEXT)
    return radius, around.turned(radius)


def _level_lists(scales: list[FittedScale], style: Style) -> list[Box]:
    return [entry(s.label, f"From the centre: {s.describe()}", "levels", style) for s in scales]
