"""The key for glyphs whose columns run from left to right: one large glyph with axes."""

import math
from typing import Any

import numpy as np

from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.ticks import round_ticks
from .boxes import SMALL_SIZE, Box, Examples, paragraph, stacked

# In points.
_SIZES = (96.0, 64.0, 48.0, 40.0)
_LARGEST = 150.0
_NAME_LENGTH = 90.0
_GAP = 4.0


def series_key(shape: Any, spec: Spec, style: Style) -> Box:
    """If all columns share a scale, it stands to the left. If not, they are numbered for a list."""
    scales = list(spec.values())
    count = len(scales)
    shared = spec.shared_scale
    font_size = SMALLEST_TEXT if style.compact else SMALL_SIZE
    line = LINE_HEIGHT * font_size
    size = (
        _SIZES[style.compact] if shared else max(_SIZES[max(style.compact, 1)], 1.65 * line * count)
    )
    radius = min(size, _LARGEST) / 2
    values = np.linspace(0.25, 1, count) if count > 1 else np.ones(1)
    if shape.glyph_context.zero is not None:
        values = np.linspace(0, 1, count)
    bottom = -radius * float(shape.half_extents(values[None])[0, 1])

    if shared and shared.kind != "row":
        stops = shared.stops()
        ticks = sorted({*stops, *([] if shared.zero is None else [(shared.zero, "0")])})
        ticks = round_ticks(shared, 4) if radius > 30 else ticks
    elif any(scale.reverse for scale in scales):
        ticks = [(0.0, "from"), (1.0, "to")]
    else:
        ticks = [(0.0, "min"), (1.0, "max")]
    captions = []
    for value, text in ticks:
        y = radius * shape.value_positions(np.full((1, count), value))[0, 0].imag
        captions.append(
            Caption(f"{text} \u2013", complex(-radius, y), font_size, "right", muted=True)
        )
    names = style.font.wrap_all([scale.label for scale in scales], font_size, _NAME_LENGTH)
    if not shared:
        names = [str(i + 1) for i in range(count)]
    xs = radius * shape.value_positions(values[None])[0].real
    widest = max(style.font.width(name, font_size) for name in names)
    pitch = xs[1] - xs[0] if count > 1 else math.inf
    upright = widest + 3 <= pitch or (count > 6 and widest + 3 <= radius * 0.6)
    every = max(1, math.ceil(((widest + 3) if upright else line) / pitch - 1e-6))
    # A step that divides the columns, such as every third month, reads best.
    every = next((step for step in range(every, 2 * every) if count % step == 0), every)
    for x, name in zip(xs[::every], names[::every], strict=True):
        at = complex(x, bottom - _GAP / 2)
        captions.append(
            Caption(name, at, font_size, top=True)
            if upright
            else Caption(name, at, font_size, "right", angle=90)
        )

    lefts = [radius + style.font.width(c.text, font_size) for c in captions if c.muted]
    overhang = (widest if upright else line) / 2
    left = max(radius, overhang - xs[0], *lefts)
    right = max(radius, overhang + xs[::every][-1])
    center = complex(left, bottom - line / 4)
    height = -2 * bottom + line / 4 + _GAP + (line if upright else widest)
    example = Examples(np.array([center]), 2 * radius, GlyphData.example(values[None]))
    picture = Box(Size(left + right, height), [each.moved(center) for each in captions], [example])
    pieces = [picture]
    if shared and (shared.kind in ("row", "log", "rank") or every > 1):
        what = f"{count} columns, {scales[0].label} to {scales[-1].label}. " * (every > 1)
        what += f"Values: {shared.describe()}." * (shared.kind in ("row", "log", "rank"))
        pieces.append(paragraph(what.strip(), style, muted=True))
    return stacked(pieces, 2, "features")
