"""Keys for round glyphs: one large glyph with the columns' names around it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..arrays import Points
from ..drawing.shape import Shape
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT
from ..drawing.text.spoke_names import Ring, SpokeNames
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.values import FittedScale
from .boxes import TEXT_WIDTH, Box, Examples, paragraph, stacked, text_size
from .key import Key, entry, numbered_list, shared_range

_MOST_UPRIGHT = 24
# In points: the radii to try, in a roomy key and in a compact one, and the largest of all.
_RADII = (40, 46, 53, 61, 70, 80, 92)
_COMPACT_RADII = (16, 20, 25, 31, 38, 46, 56, 68)
_LARGEST_RADIUS = 170
# In font sizes: a name that is wider does not stand around a glyph.
_LONGEST_NAME = 22


def _around_a_glyph(shape: Shape, style: Style, roomy_radii: Sequence[int]) -> list[Box]:
    """The glyph at the maximum, over one at the minimum.

    Names that are too long to stand around it are numbered, and listed beside it.
    """
    spec = shape.glyph_context.spec
    count = len(spec)
    directions = shape.directions(count)
    radii = _COMPACT_RADII if style.compact else roomy_radii
    labels = [scale.label for scale in spec.values()]
    notes, lists = _ranges(spec, style)
    is_wordy = count > 4 and max(style.font.width(label, 1) for label in labels) > _LONGEST_NAME
    found = None
    if not is_wordy and style.compact <= 1:
        found = _upright_ring(directions, labels, notes, style, radii)
    if found is None and (count <= _MOST_UPRIGHT or style.compact > 1):
        labels, notes = [str(i + 1) for i in range(count)], [""] * count
        lists = numbered_list(spec, style)
        found = _upright_ring(directions, labels, notes, style, radii)
    picture = _ringed_glyph(spec, *found or _turned_ring(directions, labels, notes, style))
    caption = _caption(shape, explains_shape=style.compact <= 1)
    if style.compact:
        words = [replace(paragraph(caption, style, muted=True), section="notes")] if caption else []
        return [replace(picture, section="picture"), *lists, *words]
    below = paragraph(caption, style, muted=True, width=max(TEXT_WIDTH + 20, picture.size.width))
    return [stacked([picture, below], 6, "features", centered=True), *lists]


def _caption_only(shape: Shape, style: Style) -> list[Box]:
    return [replace(paragraph(_caption(shape), style, muted=True), section="notes")]


def _crowded_levels(shape: Shape, style: Style) -> list[Box]:
    """A web has its own ticks, but crowded spokes cannot name every level."""
    spec = shape.glyph_context.spec
    most = 5 if len(spec) <= 6 else 0
    return _level_lists([scale for scale in spec.values() if len(scale.unit.levels) > most], style)


SPOKES = Key(partial(_around_a_glyph, roomy_radii=_RADII), close_up=Key(_caption_only))
# A pie's key has only colours to show, so it can be smaller.
SLICES = Key(partial(_around_a_glyph, roomy_radii=_COMPACT_RADII[2:]))
WEB = Key(_crowded_levels)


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
    longest = 30 if len(spec) <= _MOST_UPRIGHT else 15
    scales = list(spec.values())
    listed = [s for s in scales if s.unit.levels and style.font.width(s.describe(), 1) > longest]
    notes = [f"{len(s.unit.levels)} levels" if s in listed else s.describe() for s in scales]
    return notes, _level_lists(listed, style)


def _ringed_glyph(spec: Spec, radius: float, ring: Ring) -> Box:
    low, high = ring.bounds(radius + 1)
    center = complex(-low[0], -high[1])
    stops = [scale.stops() or [(np.nan, "")] for scale in spec.values()]
    ends = np.array([[each[end][0] for each in stops] for end in (-1, 0)])
    examples = [Examples(np.full(2, center), 2 * radius, GlyphData.example(ends))]
    return Box(Size(*(high - low)), [each.moved(center) for each in ring.captions], examples)


def _upright_ring(
    directions: Points, names: list[str], notes: list[str], style: Style, radii: Sequence[int]
) -> tuple[float, Ring] | None:
    """The smallest radius at which no names collide."""
    if len(names) > _MOST_UPRIGHT:
        return None
    width = 9 if style.compact else 12.5
    around = SpokeNames(directions, names, notes, text_size(style), style, width, SMALLEST_TEXT)
    for radius in radii:
        if (ring := around.upright(radius)).clear:
            return radius, ring
    return None


def _turned_ring(
    directions: Points, names: list[str], notes: list[str], style: Style
) -> tuple[float, Ring]:
    needed = LINE_HEIGHT * SMALLEST_TEXT / abs(directions[1] - directions[0])
    radius = float(np.clip(needed + 1, _RADII[1], _LARGEST_RADIUS / (1 + 2 * style.compact)))
    around = SpokeNames(directions, names, notes, SMALLEST_TEXT, style, 15, SMALLEST_TEXT)
    return radius, around.turned(radius)


def _level_lists(scales: list[FittedScale], style: Style) -> list[Box]:
    return [entry(s.label, f"From the centre: {s.describe()}", "levels", style) for s in scales]
