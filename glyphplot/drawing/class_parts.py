"""The parts that show what a classifier made of a row: badges, pies of doubt, rings and holes."""

import functools
from collections.abc import Iterator

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..arrays import Floats, Mask, Points, as_points, codes_in_use
from ..encoding.class_marks import PLAIN_BADGE, Badge
from ..encoding.glyph_data import GlyphData
from .curves import CIRCLE
from .inks import lightness
from .shape import Part, Shape, shape_arguments

# The largest mark that fits in a glyph's corner, in radii. Larger ones move outward.
CORNER_MARK = 0.36
# As a share of a badge's radius.
PIE_SIZE = 0.72
# A radius in points.
_SMALLEST_RINGED = 1.6
# In radii.
_RING_RADIUS = 1.5
_PIE_STEPS = np.linspace(0, 1, 25)
HOLE = Part(0.5 * CIRCLE[None], fill="paper", line=None, curved=True)


def class_parts(
    shape: Shape, data: GlyphData, values: Floats, missing: Mask, mark: float, point: float
) -> Iterator[Part]:
    """``point`` is the length of one, in radii."""
    marks = data.class_marks
    if marks is None:
        return
    if data.is_doubtful.any():
        centers = shape.badge_positions(values, missing, data.ids)[:, 1:]
        yield from doubt_pies(marks.doubt, centers, PIE_SIZE * mark)
    if data.has_badges:
        yield from (part.only(data.is_wrong) for part in shape.mistake_outline(values, missing))
        yield from badge_parts(shape, data, mark)
    growth = ring_growth(point)
    if data.has_rings and growth > 1:
        for radius, fill in ((_RING_RADIUS * growth, "paper"), (growth, "color")):
            yield Part(radius * CIRCLE[None], fill=fill, line=None, curved=True).only(data.is_wrong)
    if marks.held_out is not None:
        yield HOLE.only(marks.held_out)
    for code in codes_in_use(marks.ringed):
        yield ring(marks.badges[code], _RING_RADIUS * growth).only(marks.ringed == code)


def ring_growth(point: float) -> float:
    """How much a ringed dot is enlarged, so that its own colour shows inside the ring."""
    return max(1, _SMALLEST_RINGED * point)


def ring(look: Badge, radius: float, width: float = 3.6) -> Part:
    color = "ink" if look.color == PLAIN_BADGE else look.color
    return Part(radius * CIRCLE[None], line=color, width=width, curved=True)


def badge_parts(shape: Shape, data: GlyphData, mark: float) -> Iterator[Part]:
    """A disc with its true class's code on each misclassified glyph."""
    marks = data.class_marks
    assert marks is not None
    centers = shape.badge_positions(*shape_arguments(shape, data.values), data.ids)[:, :1]
    centers = centers * max(1, 1 + mark - CORNER_MARK)
    for code in codes_in_use(marks.badged):
        for part in badge(marks.badges[code], centers, mark):
            yield part.only(marks.badged == code)


def badge(look: Badge, centers: Points, radius: float) -> list[Part]:
    contrast = "white" if lightness(look.color) < 0.55 else "black"
    return [
        Part(centers + radius * CIRCLE, fill=look.color, line="ink", width=0.7, curved=True),
        Part(centers + radius * _text_outline(look.text), fill=contrast, line=None),
    ]


def doubt_pies(posterior: Floats, centers: Points, radius: float) -> list[Part]:
    """A pie for each posterior that is not NaN, filled clockwise from the top."""
    shown = ~np.isnan(posterior)
    turns = np.nan_to_num(posterior)[:, None] * _PIE_STEPS
    wedge = np.column_stack([np.zeros(len(turns)), 1j * np.exp(-2j * np.pi * turns)])
    disc = Part(centers + radius * CIRCLE, fill="paper", line="ink", width=0.6, curved=True)
    return [disc.only(shown), Part(centers + radius * wedge, fill="muted", line=None, where=shown)]


@functools.cache
def _text_outline(text: str) -> Points:
    """A short text as one polygon inside the unit circle, so that it scales with the glyph."""
    font = FontProperties(family="DejaVu Sans", weight="bold")
    vertices, codes = text_to_path.get_text_path(font, text)
    loops = [as_points(np.asarray(each)) for each in Path(vertices, codes).to_polygons()]
    # Going back to the start after each loop joins them by seams that have no area.
    points = np.concatenate([np.append(loop, loops[0][0]) for loop in loops])
    points -= (
        complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    )
    scaled: Points = points * (0.8 / np.abs(points).max())
    return scaled
