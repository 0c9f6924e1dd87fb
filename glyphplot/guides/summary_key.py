"""The key to a summary: how to read a centre, a spread, the whole table's profile and the bars."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData, Spread
from ..stats.frame import Frame
from ..tables.formatting import text_of
from .boxes import Box, paragraph
from .mark_key import explained, plain_values, with_plain_reference

_EXAMPLE_SPREAD = 0.2
_MOST_NAMED = 4
_CENTER_NAMES = {"sum": "total"}


def summary_key(shape: Shape, data: GlyphData, style: Style) -> Iterator[Box]:
    frame = data.frame
    sentences: list[str] = []
    if frame.is_summary and data.spec:
        yield _example(shape, data, style)
        sentences += [*_about_levels(shape, frame), *frame.remarks]
    sentences += _about_area_and_colour(frame)
    sentences += _about_bars(shape, data)
    if frame.cross and frame.cross.is_confusion:
        sentences.append("Shaded cells are correct predictions.")
    if sentences:
        yield paragraph("\n".join(sentences), style, lines=30)


def _example(shape: Shape, data: GlyphData, style: Style) -> Box:
    frame, values = data.frame, plain_values(data)
    example = GlyphData.example(values)
    are_shares = all(map(frame.is_share, data.spec.values()))
    center = "shares" if are_shares else _CENTER_NAMES.get(frame.center_name, frame.center_name)
    lines = [f"Each glyph: a group's {center}."]
    if data.spread is not None and not np.isnan(data.spread.low).all():
        lines.append(f"{shape.spread_caption}: {frame.spread_text}.")
        spread = Spread(values - _EXAMPLE_SPREAD, values + _EXAMPLE_SPREAD)
        example = replace(example, spread=spread)
    if data.reference and not shape.reference_in_key:
        lines.append(f"{shape.reference_caption}: {data.reference.name}.")
        example = with_plain_reference(example, data.reference)
    return explained("\n".join(lines), example, style)


def _about_levels(shape: Shape, frame: Frame) -> Iterator[str]:
    """Where the names stand by the values, a share explains itself."""
    scales = frame.rows.spec.values()
    shares = [s.share_label for s in scales if frame.is_share(s)]
    if shares and not shape.glyph_context.bars_apart:
        yield f"Shown as a share of the rows: {_some(shares, 'columns of two values')}."
    unordered = [s.label for s in scales if s.unit.is_unordered and not s.unit.is_binary]
    if unordered and frame.glyph_of_row is not None:
        yield f"Shown as the most common value: {_some(unordered, 'columns of categories')}."


def _some(names: list[str], kind: str) -> str:
    return ", ".join(names) if len(names) <= _MOST_NAMED else f"the {len(names)} {kind}"


def _about_area_and_colour(frame: Frame) -> Iterator[str]:
    rows, center = frame.rows, frame.center_name
    if frame.glyph_of_row is None:
        return
    if rows.sizes:
        is_share = rows.sizes.unit.is_binary and center != "sum"
        name = "share of" if is_share else _CENTER_NAMES.get(center, center)
        yield f"Area: the group's {name} {text_of(rows.sizes.name)}."
    if rows.colors.gradient:
        yield f"Colour: the group's {center.replace('sum', 'median')} {rows.colors.title}."


def _about_bars(shape: Shape, data: GlyphData) -> Iterator[str]:
    """Bars that stand by the printed count need no word."""
    bars, counts = data.bars, data.frame.counts
    if bars is None or counts is None:
        return
    are_apart = shape.glyph_context.bars_apart
    are_drawn = are_apart or shape.has_bars(data)
    if bars.mix is not None:
        yield "Colour: the group's most common class."
        if are_drawn:
            yield "Coloured bar: its mix of classes."
    if are_drawn and not are_apart and not np.isnan(bars.count).all():
        yield f"Grey bar: number of rows (longest {counts.max():,})."
    if are_drawn and bars.wrong is not None:
        yield "Red bar: misclassified rows."
