"""Where the arrows' names go, so that they hide little. Lengths are in points."""

from typing import Any, NamedTuple

import numpy as np

from ..algorithms.boxes import overlap
from ..arrays import Floats, Points, as_pairs

# A name tries these gaps from its tip, in its own heights, and these turns from straight on.
_GAPS = np.array([0.3, 1.5, 3, 4.5, 6])[:, None]
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120])
# Costs, in covered glyphs: of a height of gap, a radian of turn, an arrow that the name could be
# taken for, a covered label, and a collision with another name or the frame.
_GAP_COST = 0.45
_TURN_COST = 0.2
_RIVAL_COST = 1.5
_LABEL_COST = 4
_COLLISION_COST = 1e4
_ALONG_LINE = np.linspace(0, 1, 40)


class Obstacles(NamedTuple):
    """The centres of glyphs and of labels, with their sizes."""

    glyphs: Points
    glyph_size: float
    labels: Points
    label_sizes: Floats


def place_names(
    tips: Points, sizes: Floats, obstacles: Obstacles, frame: Any
) -> tuple[Points, Points]:
    """Each name's centre, and where a line from its tip meets it, for arrows from the origin.

    Names keep between the two corners of ``frame``, and apart from one another. They avoid the
    obstacles and the arrows as far as a short step allows.
    """
    lines = (tips[:, None] * _ALONG_LINE).ravel()
    centers = np.empty_like(tips)
    edges = np.empty_like(tips)
    for i, (tip, size) in enumerate(zip(tips, sizes, strict=True)):
        half = size / 2
        out = np.exp(1j * (np.angle(tip) + _TURNS))
        to_center = out / np.maximum(np.abs(out.real) / half[0], np.abs(out.imag) / half[1])
        ends = tip + _GAPS * size[1] * out
        places, ends = (ends + to_center).ravel(), ends.ravel()
        middles = as_pairs(places)
        is_outside = ((middles - half < frame[0]) | (middles + half > frame[1])).any(axis=1)
        distances = np.abs(ends[:, None] - tips)
        costs = (
            (_GAP_COST * _GAPS + _TURN_COST * np.abs(_TURNS)).ravel()
            + _covered(places, obstacles.glyphs, size + obstacles.glyph_size)
            + _covered(places, lines, size + 2)
            + _RIVAL_COST * (distances < distances[:, [i]]).sum(axis=1)
            + _LABEL_COST * _covered(places, obstacles.labels, size + obstacles.label_sizes)
            + _LABEL_COST * _covered((tip + ends) / 2, centers[:i], sizes[:i] + 2)
            + _COLLISION_COST * (is_outside + _covered(places, centers[:i], size + sizes[:i]))
        )
        best = costs.argmin()
        centers[i], edges[i] = places[best], ends[best]
        lines = np.append(lines, tip + (edges[i] - tip) * _ALONG_LINE[::8])
    return centers, edges


def _covered(places: Points, others: Points, summed_sizes: Floats) -> Any:
    return overlap(others - places[:, None], summed_sizes).sum(axis=1)
