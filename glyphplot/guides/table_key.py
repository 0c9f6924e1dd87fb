"""The key to a table's cells: their tints, their marks and the levels in their bars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.typing import ColorType

from ..drawing.patches import Patch, line
from ..drawing.shape import Shape
from ..drawing.style import Style
from ..lengths import Size
from ..scales.palette import MISSING_COLOR
from ..scales.signs import FULL_TINT, Signs
from ..stats.contrast import Contrast
from ..stats.frame import Frame
from .boxes import Box, beside, paragraph
from .key import Key, name_list
from .packing import in_lines
from .table_cells import distance_mark, level_colors, row_mark

# In points.
_SAMPLE = Size(32, 9)
_SWATCH = 6.5
_LEGEND_WIDTHS = (210.0, 330.0)
_TEXT_WIDTHS = (150.0, 100.0)
_TINT_STEPS = 9
_MOST_LISTED = 12


def table_key(frame: Frame, columns: Sequence[Contrast], signs: Signs, has_odd: bool) -> Key:
    return Key(partial(_boxes, frame, columns, signs, has_odd))


def _boxes(
    frame: Frame,
    columns: Sequence[Contrast],
    signs: Signs,
    has_odd: bool,
    shape: Shape,
    style: Style,
) -> list[Box]:
    samples = list(_samples(frame, columns, signs, has_odd))
    width = _TEXT_WIDTHS[style.compact > 1 and not style.wide]
    middle = complex(_SAMPLE.width, -_SAMPLE.height) / 2
    notes = [
        beside(
            Box(_SAMPLE, patches=[each.moved(middle) for each in patches]),
            paragraph(text, style, width=width),
        )
        for patches, text in samples
    ]
    return [*_legends(columns, signs, style), *(replace(box, section="notes") for box in notes)]


def _samples(
    frame: Frame, columns: Sequence[Contrast], signs: Signs, has_odd: bool
) -> Iterator[tuple[list[Patch], str]]:
    half = _SAMPLE.width / 2
    edges = np.linspace(-half, half, _TINT_STEPS + 1)
    steps = zip(edges, edges[1:], np.linspace(-FULL_TINT, FULL_TINT, _TINT_STEPS), strict=False)
    tints = [line(start, end, _SAMPLE.height, signs.tint(each)) for start, end, each in steps]
    whole = "all groups" if frame.is_given else "all rows"
    sides = "Stronger: further from" if signs.are_grey else "Blue: below, orange: above"
    yield tints, f"{sides} {whole}.\nStrongest: {FULL_TINT:g} standard deviations."
    if not frame.is_summary:
        yield list(row_mark(2, half)), "Bar: how far below or above."
    elif any(column.shares is None for column in columns):
        has_spread = any((column.high > column.low).any() for column in columns)
        mark = distance_mark(1.4, 0.6, 2.3 * has_spread, half)
        center = "share" if frame.rows.spec.row_wise == "share" else frame.center_name
        text = f"Dot: the group's {center}."
        text += f"\nBar: {frame.spread_text}." * has_spread
        yield list(mark), f"{text}\nTick: {whole}."
    if has_odd:
        yield (
            frame_around(Size(_SAMPLE.width - 1, _SAMPLE.height)),
            "The value that sets a row apart.",
        )


def frame_around(size: Size) -> list[Patch]:
    """Around the origin."""
    x, y, width = size.width / 2, 0.5j * size.height, 1.1
    across = [
        line(side * y - x - width / 2, side * y + x + width / 2, width, "ink") for side in (1, -1)
    ]
    return [*across, *(line(side * x - y, side * x + y, width, "ink") for side in (1, -1))]


def _legends(columns: Sequence[Contrast], signs: Signs, style: Style) -> Iterator[Box]:
    """One for all the columns that have the same levels in the same colours."""
    alike: dict[tuple[tuple[str, ColorType], ...], list[str]] = {}
    for column in columns:
        unit = column.scale.unit
        if column.shares is not None and not unit.is_binary:
            colors = level_colors(column, signs).items()
            named = [(unit.text(level), color) for level, color in colors if color != MISSING_COLOR]
            other = [("other", MISSING_COLOR)] * (len(named) < len(colors))
            alike.setdefault((*named, *other), []).append(column.name)
    for entries, names in alike.items():
        title = paragraph(name_list(names, style), style, bold=True)
        swatches = [_swatch(name, color, style) for name, color in _shortened(entries)]
        items = swatches if len(alike) == 1 and len(names) > 1 else [title, *swatches]
        block = in_lines(items, _LEGEND_WIDTHS[style.wide], Size(6, 1.5))
        yield replace(block, section="levels")


def _shortened(entries: Sequence[tuple[str, ColorType]]) -> Sequence[tuple[str, ColorType]]:
    if len(entries) <= _MOST_LISTED:
        return entries
    middle = f"{len(entries) - 2} levels between", entries[len(entries) // 2][1]
    return [entries[0], middle, entries[-1]]


def _swatch(name: str, color: ColorType, style: Style) -> Box:
    middle = -0.5j * _SWATCH
    square = Box(Size(_SWATCH, _SWATCH), patches=[line(middle, middle + _SWATCH, _SWATCH, color)])
    return beside(square, paragraph(name, style, lines=1), gap=2.5)
