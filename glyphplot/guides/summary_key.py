"""The key to a summary: what was done, and how to read a centre, a spread and the bars."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import Style
from ..encoding.glyph_data import Bars, GlyphData, Spread
from ..stats.frame import Frame
from ..tables.formatting import text_of
from .boxes import Box, paragraph
from .mark_key import explained, ordinary_values

_LARGER_EXAMPLE = 1.3
_EXAMPLE_SPREAD = 0.22


def summary_key(shape: Shape, data: GlyphData, style: Style) -> Iterator[Box]:
    frame = data.frame
    sentences: list[str] = []
    if frame.is_summary and data.spec:
        yield _example(shape, data, style)
        sentences += frame.remarks
    sentences += _about_area_and_colour(frame)
    if data.bars is not None and frame.counts is not None:
        sentences += _about_bars(data.bars, frame.counts.max(), shape.has_bars(data))
    if frame.cross and frame.cross.is_confusion:
        sentences.append("Shaded cells are predicted rightly.")
    if sentences:
        yield paragraph(" ".join(sentences), style, lines=20)


def _example(shape: Shape, data: GlyphData, style: Style) -> Box:
    values = ordinary_values(data) - 0.1
    example = GlyphData.example(values)
    are_shares = all(map(data.frame.is_share, data.spec.values()))
    text = f"Each glyph is its rows' {'share' if are_shares else data.frame.center_name}."
    if data.spread is not None and not np.isnan(data.spread.low).all():
        text += f" {shape.spread_caption}: {data.frame.spread_name}."
        spread = Spread(values - _EXAMPLE_SPREAD, values + _EXAMPLE_SPREAD)
        example = replace(example, spread=spread)
    return explained(text, example, style, _LARGER_EXAMPLE)


def _about_area_and_colour(frame: Frame) -> Iterator[str]:
    rows, center = frame.rows, frame.center_name
    if frame.glyph_of_row is None:
        return
    if rows.sizes:
        name = "share" if rows.sizes.unit.is_binary and center != "sum" else center
        yield f"Area: its rows' {name} of {text_of(rows.sizes.name)}."
    if rows.colors.gradient:
        yield f"Colour: its rows' {center.replace('sum', 'median')} of {rows.colors.title}."


def _about_bars(bars: Bars, largest: int, are_drawn: bool) -> Iterator[str]:
    if not are_drawn:
        if bars.mix is not None:
            yield "It has the colour of its commonest class."
        return
    if bars.mix is not None:
        yield "Coloured bar: its mix of classes; it has the colour of the commonest."
    yield f"Grey bar: its rows, up to {largest:,}."
    if bars.wrong is not None:
        yield "The red part of that is misclassified."
