"""Printed values: where they go, so that none covers another or a name. Lengths are in points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...algorithms.boxes import overlap
from ...arrays import Floats, Ints, Points
from ..curves import rounded_box
from ..inks import Inks, paper_behind
from ..shape import Part, shape_arguments
from .fonts import Caption

# The places that a value tries, in order: how far out from its point, and aside, in its own sizes.
_TRIES = np.array(
    [
        0.7,
        -0.8,
        0.2 + 1.1j,
        0.2 - 1.1j,
        1.8,
        -1.9,
        -0.9 + 1.1j,
        -0.9 - 1.1j,
        0.2 + 2.2j,
        0.2 - 2.2j,
        -3,
        0,
    ]
)


def place_values(points: Points, sizes: Floats, obstacles: Sequence[tuple[complex, Any]]) -> Points:
    """The centre of a box of each size, next to its point, which is from the glyph's centre."""
    centers = [center for center, _ in obstacles]
    taken = [size for _, size in obstacles]
    for point, (width, height) in zip(points, sizes, strict=True):
        out = point / abs(point) if point else 1j
        along = abs(out.real) * width + abs(out.imag) * height
        aside = abs(out.imag) * width + abs(out.real) * height
        places = point + out * (_TRIES.real * along + 1j * _TRIES.imag * aside)
        summed = np.reshape(taken, (-1, 2)) + np.array([width, height])
        hits = overlap(np.array(centers)[None] - places[:, None], summed).sum(axis=1)
        centers.append(places[hits.argmin()])
        taken.append([width, height])
    return np.array(centers[len(obstacles) :], dtype=complex)


def value_captions(
    owner: Any, glyphs: Ints, obstacles: Sequence[tuple[complex, Any]]
) -> tuple[list[Caption], Part]:
    """The values of a collection's glyphs that share a centre, and the backing for them."""
    data, shape, style = owner.data, owner.shape, owner.style
    radius = owner.get_size() / 2
    size = min(max(style.fontsize, radius / 14), 1.25 * style.fontsize)
    spots = shape.value_positions(shape_arguments(shape, data.values[glyphs])[0])
    spots = spots[:, shape.glyph_context.mapped] * radius
    colors = Inks(owner.glyph_colors(), paper_behind(owner))["edge"]
    found = [
        (text, spot, colors[glyph % len(colors)][:3] if len(glyphs) > 1 else None)
        for glyph, own in zip(glyphs, spots, strict=True)
        for text, spot in zip(data.value_texts(glyph), own, strict=True)
        if text
    ]
    sizes = np.array([(style.bold.width(text, size) + 3, 1.2 * size) for text, _, _ in found])
    # With no names around the glyph, its label is under it.
    obstacles = obstacles or [(-1j * (radius + 20), (4 * radius, 40))]
    centers = place_values(
        np.array([spot for _, spot, _ in found]), sizes.reshape(-1, 2), obstacles
    )
    captions = [
        Caption(text, center, size, bold=True, color=color)
        for (text, _, color), center in zip(found, centers, strict=True)
    ]
    boxes = [
        center + rounded_box(w / 2, h / 2, 2.5)
        for center, (w, h) in zip(centers, sizes, strict=True)
    ]
    fill = (*paper_behind(owner)[:3], 0.85) if boxes else None
    return captions, Part(np.array([boxes or [[0j]]]) / radius, fill=fill, line=None)
