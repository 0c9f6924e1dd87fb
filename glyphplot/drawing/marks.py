"""A shape's parts, together with the marks that every glyph shares."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..arrays import Floats, Ints, Mask, Points, any_in_row, as_points, codes_in_use
from ..encoding.badges import Badge
from ..encoding.glyph_data import GlyphData
from .curves import CIRCLE
from .inks import lightness
from .pens import Pen, for_pens
from .shape import Part, Shape, all_features, features_of, shape_arguments
from .summary_parts import with_bars, with_small_glyphs

# The largest mark that fits in a glyph's corner, in radii. Larger ones move outward.
CORNER_MARK = 0.36
_TRIANGLE = np.array([1j, -0.95 - 0.7j, 0.95 - 0.7j])
# As shares of a badge's radius.
PIE_SIZE = 0.72
_ARROW_SIZE = 0.7
_RING_SIZE = 0.55
# In radii.
_DOT_RING = 1.5
_SYMBOL_SIZE = 0.15
_MISSING_LINE = "#6f747e"
_PIE_STEPS = np.linspace(0, 1, 25)


def overhang(mark: float) -> float:
    """How far marks of this radius reach from a glyph's centre, in radii."""
    return max(1.17, 0.8 * (1 + mark - CORNER_MARK) + mark)


def all_parts(
    shape: Shape, data: GlyphData, mark: float, pens: Sequence[Pen], hollow: bool
) -> list[Part]:
    """Everything to paint for these glyphs, with marks of radius ``mark``."""
    values, missing = shape_arguments(shape, data.values)
    plain = for_pens(shape.shape(values, missing), pens, hollow)
    if not shape.shows_values:
        return _sized(_dots(plain, shape, data), data)
    parts = _with_gaps(plain, shape, missing)
    ends = None
    if data.low is not None and data.high is not None:
        low, high = (all_features(shape, end, np.nan) for end in (data.low, data.high))
        spread = shape.add_spread(parts, values, low, high)
        parts = list(spread or parts)
        ends = None if spread else [_spread_end(end, data.values) for end in (data.low, data.high)]
    if data.reference is not None and not shape.reference_in_key:
        parts = list(shape.add_reference(parts, shape_arguments(shape, data.reference), values))
    if data.pointed_out is not None:
        parts = [each for part in parts for each in _pointed_out(part, shape, data.pointed_out)]
    if data.outside is not None and data.outside.any():
        outside = all_features(shape, data.outside, 0)
        arrows = outside[:, :, None] * _TRIANGLE * min(mark, CORNER_MARK) * _ARROW_SIZE
        arrows = arrows + shape.arrow_positions(values, outside, plain)[:, :, None]
        parts.append(
            Part(arrows, fill=shape.arrow_fill, line="paper", width=0.5, where=outside != 0)
        )
    if shape.gap_symbols and (unclear := unclear_gaps(shape, plain, missing)).any():
        spots = shape.arrow_positions(values, unclear, plain)
        for i in np.flatnonzero(unclear.any(axis=0)).tolist():
            symbol = Badge(shape.gap_symbols[shape.feature_names[i]], "#ffffff")
            parts += [p.only(unclear[:, i]) for p in badge(symbol, spots[:, [i]], _SYMBOL_SIZE)]
    if data.mostly_missing is not None and data.mostly_missing.any():
        marked = all_features(shape, data.mostly_missing, False)
        rings = (
            shape.arrow_positions(values, marked, plain)[:, :, None] + CIRCLE * mark * _RING_SIZE
        )
        parts.append(Part(rings, fill="paper", line="ink", width=0.7, curved=True, where=marked))
    if ends:
        parts = with_small_glyphs(parts, lambda end: _plain_parts(shape, end), *ends)
    elif (
        data.reference is not None
        and shape.reference_in_key
        and shape.glyph_context.reference_for_each
    ):
        parts = with_small_glyphs(
            parts, lambda each: _in_grey(_plain_parts(shape, each)), data.reference, None
        )
    if shape.glyph_context.has_bars and data.count_share is not None:
        parts = with_bars(parts, data)
    if data.doubt is not None and data.is_doubtful.any():
        centers = shape.badge_positions(values, missing, data.ids)[:, 1:]
        parts += doubt_pies(data.doubt, centers, PIE_SIZE * mark)
    if data.is_wrong.any():
        parts += [part.only(data.is_wrong) for part in shape.mistake_outline(values, missing)]
        parts += badge_parts(shape, data, mark)
    return _sized(parts, data)


def _sized(parts: list[Part], data: GlyphData) -> list[Part]:
    if data.radii is None:
        return parts
    return [part.moved(data.radii, 0).only(data.radii > 0) for part in parts]


def _dots(parts: list[Part], shape: Shape, data: GlyphData) -> list[Part]:
    """A dot has no corners for badges, so its marks are a hole and a ring."""
    if data.held_out is not None:
        parts = [*parts, hole().only(data.held_out)]
    if data.other_class is not None:
        for code in codes_in_use(data.other_class):
            parts += [part.only(data.other_class == code) for part in ring(data.badges[code])]
    return with_bars(parts, data) if data.count_share is not None and data.radii is None else parts


def hole() -> Part:
    return Part(0.5 * CIRCLE[None], fill="paper", line=None, curved=True)


def ring(look: Badge, radius: float = _DOT_RING) -> list[Part]:
    color = "ink" if look.color == "#ffffff" else look.color
    return [Part(radius * CIRCLE[None], line=color, width=3.6, curved=True)]


def unclear_gaps(shape: Shape, parts: Sequence[Part], missing: Mask) -> Mask:
    """The gaps in parts that also show a known value, where dashes alone would not say which."""
    unclear = np.zeros_like(missing)
    for part in parts:
        shown = [i for i in features_of(shape, part) if i in shape.glyph_context.mapped]
        unclear[:, shown] = missing[:, shown] & any_in_row(~missing[:, shown])[:, None]
    return unclear


def _spread_end(end: Floats, center: Floats) -> Floats:
    """A feature without a spread is at its centre, unless the glyph has no spread at all."""
    return np.where(np.isnan(end) & any_in_row(~np.isnan(end))[:, None], center, end)


def _in_grey(parts: list[Part]) -> list[Part]:
    greys = {"color": "#9aa1ab", "pale": "#eceef0", "shade": "#60656e"}
    return [
        replace(p, fill=greys.get(p.fill, p.fill), line=greys.get(p.line, p.line)) for p in parts
    ]


def _plain_parts(shape: Shape, mapped: Floats) -> list[Part]:
    values, missing = shape_arguments(shape, mapped)
    return _with_gaps(shape.shape(values, missing), shape, missing)


def _with_gaps(parts: Sequence[Part], shape: Shape, missing: Mask) -> list[Part]:
    if not missing.any():
        return list(parts)
    return [each for part in parts for each in _known_or_dashed(part, shape, missing)]


def _known_or_dashed(part: Part, shape: Shape, missing: Mask) -> list[Part]:
    """The part where its features are known, and its dashed outline where one is not."""
    gone = any_in_row(missing[:, features_of(shape, part)])
    if not gone.any():
        return [part]
    # A backing stays, so that the row keeps its colour and hides what is behind it.
    fill = part.fill if part.fill in ("tint", "pale") else None
    width = 1.0 if part.line else 0.8
    dashed = part.only(gone, fill=fill, line=_MISSING_LINE, dashed=True, width=width)
    return [part.only(~gone), dashed]


def _pointed_out(part: Part, shape: Shape, feature: Ints) -> list[Part]:
    """The part in the accent colour where it shows ``feature``, and quieter elsewhere."""
    chosen = np.isin(feature, features_of(shape, part))
    quiet = {"shade": "color"}
    fill = "accent" if part.fill in ("color", "shade") else part.fill
    return [
        part.only(
            ~chosen, fill=quiet.get(part.fill, part.fill), line=quiet.get(part.line, part.line)
        ),
        part.only(chosen, fill=fill, line=part.line and "accent", width=part.width * 1.35),
    ]


def badge_parts(shape: Shape, data: GlyphData, mark: float) -> Iterator[Part]:
    """A disc with its true class's code on each misclassified glyph."""
    assert data.other_class is not None
    centers = shape.badge_positions(*shape_arguments(shape, data.values), data.ids)[:, :1]
    centers = centers * max(1, 1 + mark - CORNER_MARK)
    for code in codes_in_use(data.other_class):
        for part in badge(data.badges[code], centers, mark):
            yield part.only(data.other_class == code)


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
    outlines: Sequence[Any] = Path(vertices, codes).to_polygons()
    loops = [as_points(outline) for outline in outlines]
    # Going back to the start after each loop joins them by seams that have no area.
    points = np.concatenate([np.append(loop, loops[0][0]) for loop in loops])
    points -= (
        complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    )
    scaled: Points = points * (0.8 / np.abs(points).max())
    return scaled
