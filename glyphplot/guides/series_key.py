"""The key for glyphs whose columns run from left to right: one large glyph with axes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Points
from ..drawing.shape import Shape
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError, noun_of
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.ticks import round_ticks
from .boxes import SMALL_SIZE, Box, Examples, paragraph, stacked
from .key import Key, numbered_list

# In points.
_SIZES = (96.0, 64.0, 48.0, 40.0)
_LARGEST = 150.0
_NAME_LENGTH = 90.0
_GAP = 4.0
# Months differ in length by less than this ratio.
_NEARLY_EVEN = 1.15
# In lines of text, in a roomy key and in a compact one: from one column's number to the next.
_NUMBER_PITCH = (1.65, 1.15)


def _boxes(shape: Shape, style: Style) -> list[Box]:
    """If all columns share a scale, it stands to the left. If not, they are numbered for a list."""
    spec = shape.glyph_context.spec
    count, shared = len(spec), spec.shared_scale
    font_size = SMALLEST_TEXT if style.compact else SMALL_SIZE
    line = LINE_HEIGHT * font_size
    labels = [scale.label for scale in spec.values()]
    if shared:
        size = _SIZES[style.compact]
        names = style.font.wrap_all(labels, font_size, _NAME_LENGTH)
    else:
        size = max(_SIZES[max(style.compact, 1)], _NUMBER_PITCH[bool(style.compact)] * line * count)
        names = [str(i + 1) for i in range(count)]
    radius = min(size, _LARGEST) / 2
    lowest = 0.25 if shape.glyph_context.zero is None else 0
    xs = radius * _positions(shape, np.ones((1, count))).real
    values = np.interp(xs, xs[[0, -1]], [lowest, 1])[None]
    bottom = -radius * float(shape.half_extents(values)[0, 1])

    captions = []
    for value, text in _ticks(spec, is_roomy=radius > 30):
        y = radius * _positions(shape, np.full((1, count), value))[0].imag
        at = complex(-radius, y)
        captions.append(Caption(f"{text} \u2013", at, font_size, "right", muted=True))
    ticks_width = max((style.font.width(each.text, font_size) for each in captions), default=0)

    widest = max(style.font.width(name, font_size) for name in names)
    pitch = np.diff(xs).min() if count > 1 else math.inf
    upright = widest + 3 <= pitch or (count > 6 and widest + 3 <= radius * 0.6)
    named = _named_columns(xs, widest + 3 if upright else line)
    for x, name in ((xs[i], names[i]) for i in named):
        at = complex(x, bottom - _GAP / 2)
        if upright:
            captions.append(Caption(name, at, font_size, top=True))
        else:
            captions.append(Caption(name, at, font_size, "right", angle=90))

    overhang = (widest if upright else line) / 2
    left = max(radius + ticks_width, overhang - xs[0])
    right = max(radius, overhang + xs[named[-1]])
    center = complex(left, bottom - line / 4)
    height = -2 * bottom + line / 4 + _GAP + (line if upright else widest)
    example = Examples(np.array([center]), 2 * radius, GlyphData.example(values))
    picture = Box(Size(left + right, height), [each.moved(center) for each in captions], [example])
    if not shared:
        return [replace(picture, section="features"), *numbered_list(spec, style)]
    sentences = []
    if len(named) < count:
        sentences.append(f"{count} columns, {labels[0]} to {labels[-1]}.")
    if shared.kind in ("row", "log", "rank"):
        sentences.append(f"Values: {shared.describe()}.")
    below = [paragraph(" ".join(sentences), style, muted=True)] if sentences else []
    return [stacked([picture, *below], 2, "features")]


SERIES = Key(_boxes)


def _positions(shape: Shape, values: Floats) -> Points:
    positions = shape.value_positions(values)
    if positions is None:
        raise GlyphError(f"A {noun_of(shape)} needs value_positions for key_kind='series'.")
    return positions.ravel()


def _ticks(spec: Spec, is_roomy: bool) -> list[tuple[float, str]]:
    shared = spec.shared_scale
    if shared is None or shared.kind == "row":
        is_reversed = any(scale.reverse for scale in spec.values())
        return [(0.0, "from"), (1.0, "to")] if is_reversed else [(0.0, "min"), (1.0, "max")]
    if is_roomy:
        return round_ticks(shared, 4)
    zero = [] if shared.zero is None else [(shared.zero, "0")]
    return sorted({*shared.stops(), *zero})


def _named_columns(xs: Floats, room: float) -> Sequence[int]:
    """Those at these places whose names each have so much room."""
    count, gaps = len(xs), np.diff(xs)
    if count > 1 and gaps.max() < _NEARLY_EVEN * gaps.min():
        # A step that divides the columns, such as every third month, reads best.
        least = max(1, math.ceil(room / gaps.min() - 1e-6))
        step = next((step for step in range(least, 2 * least) if count % step == 0), least)
        return range(0, count, step)
    named = [0]
    for place in range(1, count):
        if xs[place] - xs[named[-1]] >= room:
            named.append(place)
    return named
