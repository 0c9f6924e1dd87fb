"""The key for glyphs whose columns run from left to right: one large glyph with their names.

Its examples are level, at the top and the bottom of the scale, so that they cannot pass for data.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Points
from ..drawing.patches import line
from ..drawing.shape import Shape
from ..drawing.style import COMPACT_STEPS, SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError, noun_of
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.ticks import round_ticks
from .boxes import SMALL_SIZE, Box, Examples, merged, paragraph, stacked
from .key import MOST_NAMED, Key, numbered_list, with_note

# In points, from a roomy key to the most compact.
_SIZES = (96.0, 64.0, 48.0, 40.0)
_NAMED_SIZES = (56.0, 36.0, 28.0)
_ENTRY_WIDTHS = (210.0, 170.0, 132.0)
_LARGEST = 110.0
_NAME_LENGTH = 90.0
_GAP = 4.0
_LEAST_PITCH = 3.6
# As a share of a small example's height.
_ROOM_FOR_A_TICK = 0.3
# Months differ in length by less than this ratio.
_NEARLY_EVEN = 1.15
# In lines of text: from one column's number to the next.
_NUMBER_PITCH = 1.15


def _boxes(shape: Shape, style: Style) -> list[Box]:
    spec = shape.glyph_context.spec
    labels = [scale.label for scale in spec.values()]
    if shared := spec.shared_scale:
        names = style.font.wrap_all(labels, _font_size(style), _NAME_LENGTH)
        picture, named = _on_axes(shape, names, _SIZES[style.compact], style)
        sentences = [f"{len(spec)} columns, {labels[0]} to {labels[-1]}."] * (named < len(spec))
        if shared.kind in ("row", "log", "rank"):
            sentences.append(f"Scale: {shared.describe()}.")
        below = [paragraph(" ".join(sentences), style, muted=True)] if sentences else []
        return [stacked([picture, *below], 2, "features")]
    if len(spec) <= MOST_NAMED and style.compact < COMPACT_STEPS - 1:
        return [_under_its_names(shape, style)]
    size = max(_SIZES[-1], _NUMBER_PITCH * LINE_HEIGHT * _font_size(style) * len(spec))
    picture, _ = _on_axes(shape, [str(i + 1) for i in range(len(spec))], size, style)
    return [replace(picture, section="features"), *numbered_list(spec, style)]


SERIES = Key(_boxes)


def _under_its_names(shape: Shape, style: Style) -> Box:
    """A line for each column's name and range, from which a leader runs down to its place."""
    spec = shape.glyph_context.spec
    size = max(_NAMED_SIZES[style.compact], _LEAST_PITCH * len(spec))
    tops = size / 2 * _positions(shape, np.ones((1, len(spec))))
    entries = [
        with_note(scale.label, scale.describe(), _ENTRY_WIDTHS[style.compact], style)
        for scale in spec.values()
    ]
    depths = np.cumsum([0, *(entry.size.height + 0.8 for entry in entries)])
    hub = complex(size / 2, -depths[-1] - size / 2)
    placed: list[tuple[complex, Box]] = []
    leaders = []
    for entry, top, depth in zip(entries, tops + hub, depths, strict=False):
        start = complex(top.real, -depth - LINE_HEIGHT * SMALLEST_TEXT / 2)
        placed.append((complex(top.real + _GAP, -depth), entry))
        leaders += [line(start + 2.5, start, 0.5, "muted"), line(start, top, 0.5, "muted")]
    glyph = Box(Size(), examples=[_level_examples(shape, size)._replace(at=np.full(2, hub))])
    width = max(size, *(at.real + entry.size.width for at, entry in placed))
    placed += [(0, replace(glyph, patches=leaders))]
    return merged(Size(width, depths[-1] + size), placed, "features")


def _on_axes(shape: Shape, names: list[str], size: float, style: Style) -> tuple[Box, int]:
    """With the scale to the left and the names below; and how many of those had room."""
    spec = shape.glyph_context.spec
    count, font_size = len(spec), _font_size(style)
    height_of_line = LINE_HEIGHT * font_size
    radius = min(size, _LARGEST) / 2
    xs = radius * _positions(shape, np.ones((1, count))).real
    bottom = -radius * float(shape.half_extents(np.ones((1, count)))[0, 1])

    captions = []
    for value, text in _ticks(spec, is_roomy=radius > 30):
        y = radius * _positions(shape, np.full((1, count), value))[0].imag
        at = complex(-radius, y)
        captions.append(Caption(f"{text} \u2013", at, font_size, "right", muted=True))
    ticks_width = max((style.font.width(each.text, font_size) for each in captions), default=0)

    widest = max(style.font.width(name, font_size) for name in names)
    pitch = np.diff(xs).min() if count > 1 else math.inf
    upright = widest + 3 <= pitch or (count > 6 and widest + 3 <= radius * 0.6)
    named = _named_columns(xs, widest + 3 if upright else height_of_line)
    for x, name in ((xs[i], names[i]) for i in named):
        at = complex(x, bottom - _GAP / 2)
        if upright:
            captions.append(Caption(name, at, font_size, top=True))
        else:
            captions.append(Caption(name, at, font_size, "right", angle=90))

    overhang = (widest if upright else height_of_line) / 2
    left = max(radius + ticks_width, overhang - xs[0])
    right = max(radius, overhang + xs[named[-1]])
    center = complex(left, bottom - height_of_line / 4)
    height = -2 * bottom + height_of_line / 4 + _GAP + (height_of_line if upright else widest)
    drawing = Box(Size(), captions, [_level_examples(shape, 2 * radius)])
    return merged(Size(left + right, height), [(center, drawing)]), len(named)


def _level_examples(shape: Shape, size: float) -> Examples:
    values = np.repeat([[0.0], [1.0]], len(shape.glyph_context.spec), axis=1)
    return Examples(np.zeros(2, complex), size, GlyphData.example(values))


def _font_size(style: Style) -> float:
    return SMALLEST_TEXT if style.compact else SMALL_SIZE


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
    has_room = shared.zero is not None and abs(shared.zero - 0.5) < 0.5 - _ROOM_FOR_A_TICK
    zero = [(shared.zero or 0, "0")] if has_room else []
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
