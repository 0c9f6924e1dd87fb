"""Printed values: where they go, so that none covers another or a name. Lengths are in points."""

import numpy as np
from matplotlib.colors import to_rgba

from ...algorithms.boxes import Placer
from ...arrays import Floats, Ints
from ..curves import rounded_box
from ..inks import Inks, paper_behind
from ..shape import Part, shape_arguments
from ..styled import StyledGlyphs
from .fonts import Caption

# The places that a value tries, in order: how far out from its point, and aside, in its own sizes.
_TRIES = np.array([
    0.7, -0.8, 0.2 + 1.1j, 0.2 - 1.1j, 1.8, -1.9, -0.9 + 1.1j, -0.9 - 1.1j, 0.2 + 2.2j, 0.2 - 2.2j,
    -3, 0,
])  # fmt: skip


def _place(placer: Placer, point: complex, size: Floats) -> complex:
    """The centre of a box next to a point, which is from the glyph's centre."""
    width, height = size
    out = point / abs(point) if point else 1j
    along = abs(out.real) * width + abs(out.imag) * height
    aside = abs(out.imag) * width + abs(out.real) * height
    places = point + out * (_TRIES.real * along + 1j * _TRIES.imag * aside)
    center = complex(places[placer.choose(places, size).place])
    placer.avoid(center, size)
    return center


def value_captions(
    owner: StyledGlyphs, glyphs: Ints, placer: Placer
) -> tuple[list[Caption], list[Part]]:
    """The values of a collection's glyphs that share a centre, and the backing for them."""
    data, shape, style = owner.data, owner.shape, owner.style
    radius = owner.get_size() / 2
    font_size = min(max(style.fontsize, radius / 14), 1.25 * style.fontsize)
    spots = shape.value_positions(shape_arguments(shape, data.values[glyphs])[0])
    assert spots is not None
    paper = paper_behind(owner)
    colors = Inks(owner.glyph_colors(), paper)["edge"]
    captions, boxes = [], []
    for glyph, points in zip(glyphs, spots[:, shape.glyph_context.mapped] * radius, strict=True):
        color = colors[glyph % len(colors)][:3] if len(glyphs) > 1 else None
        for text, point in zip(data.value_texts(glyph), points, strict=True):
            if text:
                width, height = style.bold.width(text, font_size) + 3, 1.2 * font_size
                center = _place(placer, point, np.array([width, height]))
                captions.append(Caption(text, center, font_size, bold=True, color=color))
                boxes.append(center + rounded_box(width / 2, height / 2, 2.5))
    backing = Part(np.array([boxes]) / radius, fill=to_rgba(paper, 0.85), line=None)
    return captions, [backing] if boxes else []
