"""Printed values: each at its own mark, and covering no other. Lengths are in points."""

import numpy as np
from matplotlib.colors import to_rgba

from ...algorithms.boxes import Placer
from ...arrays import Floats, Ints, Points
from ..curves import rounded_box
from ..inks import Inks, paper_behind
from ..shape import Part, shape_arguments
from ..styled import StyledGlyphs
from ..summary_parts import above_bars
from .fonts import Caption

# In font sizes.
VALUE_HEIGHT = 1.2
# The places that a value tries, in order and in its own sizes: out from its point, and aside.
_ALONG = np.array([0.62, -0.7, 1.7, -1.8, 2.8, -2.9, 3.9, -4, 0])
_AROUND = np.array([
    0.7, -0.8, 0.2 + 1.1j, 0.2 - 1.1j, 1.8, -1.9, -0.9 + 1.1j, -0.9 - 1.1j, 0.2 + 2.2j, 0.2 - 2.2j,
    -3, 0,
])  # fmt: skip
_STEPS = np.linspace(0, 1.5, 7)
# In radii.
_MOST_PUSHED_OUT = 0.6


def _extents(out: complex, size: Floats) -> tuple[float, float]:
    """How long a box is along a direction, and across it."""
    width, height = size
    along = abs(out.real) * width + abs(out.imag) * height
    return along, abs(out.imag) * width + abs(out.real) * height


def _on_spoke(point: complex, size: Floats, radius: float, spokes: int) -> Points:
    """Past the point, or else short of it; but not so near the centre as to span other spokes."""
    out = point / abs(point) if point else 1j
    along, aside = _extents(out, size)
    nearest = min(aside * spokes / (2 * np.pi), _MOST_PUSHED_OUT * radius)
    outward = max(abs(point) + 0.62 * along, nearest) + _STEPS * along
    inward = abs(point) - (0.7 + _STEPS) * along
    distances = np.append(outward, inward[inward >= nearest])
    by_nearness = np.abs(distances - abs(point)).argsort(kind="stable")
    return (out * distances[by_nearness]).astype(complex)


def _beside_spoke(point: complex, size: Floats) -> Points:
    """A spoke that several rows share has their values around it, in their colours."""
    out = point / abs(point) if point else 1j
    along, aside = _extents(out, size)
    places: Points = point + out * (_AROUND.real * along + 1j * _AROUND.imag * aside)
    return places


def _in_column(point: complex, size: Floats, is_down: bool, frame: Floats | None) -> Points:
    """Above or below the point. At the ends of a series, a value leans inward to stay whole."""
    across = point.real
    if frame is not None:
        across = min(
            max(across, frame[0, 0] + size[0] / 2 + 0.01), frame[1, 0] - size[0] / 2 - 0.01
        )
    places: Points = across + 1j * (point.imag + (-1 if is_down else 1) * _ALONG * size[1])
    return places


def _marks(owner: StyledGlyphs, glyphs: Ints) -> Points:
    """Where each glyph draws each of its values, from its centre."""
    data, shape = owner.data[glyphs], owner.shape
    spots = shape.value_positions(shape_arguments(shape, data.values)[0])
    assert spots is not None
    spots = spots[:, shape.glyph_context.mapped]
    if data.bars is not None and shape.has_bars(data):
        scale, shift = above_bars(data.bars)
        spots = spots * scale + shift
    return spots * (1 if data.radii is None else data.radii[:, None]) * owner.get_size() / 2


def value_captions(
    owner: StyledGlyphs, glyphs: Ints, placer: Placer
) -> tuple[list[Caption], list[Part]]:
    """The values of a collection's glyphs that share a centre, and the backing for them."""
    data, shape, style = owner.data, owner.shape, owner.style
    radius = owner.get_size() / 2
    font_size = min(max(style.fontsize, radius / 14), 1.25 * style.fontsize)
    paper = paper_behind(owner)
    colors = Inks(owner.glyph_colors(), paper)["edge"]
    baseline = shape.glyph_context.baseline or 0
    captions, boxes = [], []
    for glyph, points in zip(glyphs, _marks(owner, glyphs), strict=True):
        color = colors[glyph % len(colors)][:3] if len(glyphs) > 1 else None
        texts = data.value_texts(glyph)
        widths = [style.bold.width(text, font_size) + 3 for text in texts]
        pitch = np.ptp(points.real) / (len(points) - 1) if len(points) > 1 else np.inf
        is_turned = shape.is_series and max(widths) > pitch + 2
        for text, width, point, value in zip(
            texts, widths, points, data.values[glyph], strict=True
        ):
            if not text:
                continue
            size = np.array([width, VALUE_HEIGHT * font_size])[:: -1 if is_turned else 1]
            if shape.is_series:
                places = _in_column(point, size, value < baseline, placer.frame)
            elif len(glyphs) > 1:
                places = _beside_spoke(point, size)
            else:
                places = _on_spoke(point, size, radius, len(points))
            center = complex(places[placer.choose(places, size).place])
            placer.avoid(center, size)
            angle = 90 * is_turned
            captions.append(Caption(text, center, font_size, bold=True, color=color, angle=angle))
            boxes.append(center + rounded_box(size[0] / 2, size[1] / 2, 2.5))
    backing = Part(np.array([boxes]) / radius, fill=to_rgba(paper, 0.85), line=None)
    return captions, [backing] if boxes else []
