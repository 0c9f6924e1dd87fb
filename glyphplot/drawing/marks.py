"""A shape's parts, together with the marks that every glyph shares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..arrays import Floats, Ints, Mask, any_in_row
from ..encoding.class_marks import PLAIN_BADGE, Badge
from ..encoding.glyph_data import GlyphData
from .class_parts import CORNER_MARK, badge, class_parts
from .curves import CIRCLE
from .pens import Pen, for_pens
from .shape import Ink, Part, Shape, all_features, features_of, shape_arguments
from .summary_parts import with_bars, with_small_glyphs

_TRIANGLE = np.array([1j, -0.95 - 0.7j, 0.95 - 0.7j])
# As shares of a badge's radius.
_ARROW_SIZE = 0.7
_RING_SIZE = 0.55
_ROOMY_ARROWS = 10
# In points, from one spoke's end to the next.
_ROOMY_PITCH = 12.0
# In radii.
_SYMBOL_SIZE = 0.15
_MISSING_LINE = "#6f747e"
_GREYS = {"color": "#9aa1ab", "pale": "#eceef0", "shade": "#60656e"}


def overhang(mark: float) -> float:
    """How far marks of this radius reach from a glyph's centre, in radii."""
    return max(1.17, 0.8 * (1 + mark - CORNER_MARK) + mark)


def all_parts(
    shape: Shape, data: GlyphData, mark: float, point: float, pens: Sequence[Pen], hollow: bool
) -> list[Part]:
    """Everything to paint for these glyphs, with marks of radius ``mark``. Both that and the
    length of a ``point`` are in radii.
    """
    values, missing = shape_arguments(shape, data.values)
    plain = for_pens(shape.shape(values, missing), pens, hollow)
    parts = _with_gaps(plain, shape, missing)
    small_ends = None
    if data.spread is not None:
        ends = data.spread.low, data.spread.high
        low, high = (all_features(shape, end, np.nan) for end in ends)
        if with_spread := shape.add_spread(parts, values, low, high):
            parts = _receded(with_spread, point, data.values.shape[1])
        else:
            small_ends = [_spread_end(end, data.values) for end in ends]
    reference = data.reference
    if reference and not shape.reference_in_key:
        parts = list(shape.add_reference(parts, shape_arguments(shape, reference.values), values))
    if data.pointed_out is not None:
        parts = [each for part in parts for each in _pointed_out(part, shape, data.pointed_out)]
    parts += _value_marks(shape, data, plain, values, missing, mark)
    if small_ends:
        parts = with_small_glyphs(parts, partial(_plain_parts, shape), *small_ends)
    elif reference and reference.for_each and shape.reference_in_key:
        parts = with_small_glyphs(parts, partial(_grey_parts, shape), reference.values, None)
    if data.bars is not None and shape.has_bars(data) and not shape.glyph_context.bars_apart:
        parts = with_bars(parts, data.bars, point, shape.glyph_context.on_grid)
    parts += class_parts(shape, data, values, missing, mark, point)
    if data.radii is None:
        return parts
    return [part.moved(data.radii, 0).only(data.radii > 0) for part in parts]


def _receded(parts: Sequence[Part], point: float, count: int) -> list[Part]:
    """A band is paler where there is little rim for each of so many columns."""
    if 2 * np.pi / point / count >= _ROOMY_PITCH:
        return list(parts)
    return [replace(part, fill="light_wash") if part.fill == "band" else part for part in parts]


def _value_marks(
    shape: Shape, data: GlyphData, plain: list[Part], values: Floats, missing: Mask, mark: float
) -> Iterator[Part]:
    """For values that are out of range, missing, or missing in most of a summary's rows."""
    if data.outside.any():
        outside = all_features(shape, data.outside, 0)
        sizes = min(mark, CORNER_MARK) * _ARROW_SIZE * _room_for_arrows(data)
        arrows = outside[:, :, None] * _TRIANGLE * sizes
        arrows = arrows + shape.arrow_positions(values, outside, plain)[:, :, None]
        yield Part(arrows, fill=shape.arrow_fill, line="paper", width=0.5, where=outside != 0)
    if shape.gap_symbols and (unclear := unclear_gaps(shape, plain, missing)).any():
        spots = shape.arrow_positions(values, unclear, plain)
        for i in np.flatnonzero(unclear.any(axis=0)).tolist():
            symbol = Badge(shape.gap_symbols[shape.feature_names[i]], PLAIN_BADGE)
            for part in badge(symbol, spots[:, [i]], _SYMBOL_SIZE):
                yield part.only(unclear[:, i])
    if data.mostly_missing is not None and data.mostly_missing.any():
        marked = all_features(shape, data.mostly_missing, False)
        spots = shape.arrow_positions(values, marked, plain)
        rings = spots[:, :, None] + CIRCLE * mark * _RING_SIZE
        yield Part(rings, fill="paper", line="ink", width=0.7, curved=True, where=marked)


def _room_for_arrows(data: GlyphData) -> Floats:
    """They shrink where they would cover a glyph, and keep more of their size on a smaller one."""
    crowding = np.count_nonzero(data.outside, axis=1).clip(1) ** -0.2
    room = min(1, _ROOMY_ARROWS / data.values.shape[1]) ** 0.3 * crowding
    sizes: Floats = room if data.radii is None or data.spec.size else room / np.sqrt(data.radii)
    return sizes[:, None, None]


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


def _grey_parts(shape: Shape, mapped: Floats) -> list[Part]:
    def grey(ink: Ink) -> Ink:
        return _GREYS.get(str(ink), ink)

    parts = _plain_parts(shape, mapped)
    return [replace(part, fill=grey(part.fill), line=grey(part.line)) for part in parts]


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
    quiet_fill, quiet_line = ("color" if ink == "shade" else ink for ink in (part.fill, part.line))
    fill = "accent" if part.fill in ("color", "shade") else part.fill
    return [
        part.only(~chosen, fill=quiet_fill, line=quiet_line),
        part.only(chosen, fill=fill, line=part.line and "accent", width=part.width * 1.35),
    ]
