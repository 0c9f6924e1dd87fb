"""A glyph's name over its count, as a box. Lengths are in points, before the text's scale."""

import numpy as np

from ..drawing.patches import line
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.summary_parts import bar_pieces
from ..encoding.glyph_data import GlyphData
from ..guides.boxes import Box, beside, stacked, text_box
from ..lengths import Size

_BAR_SIZE = Size(44, 2.2)


def nameplates(
    data: GlyphData, style: Style, size: float, width: float, align: str, named: bool = True
) -> list[Box]:
    """For each glyph. A group's has its count, beside centred names if all have room."""
    frame = data.frame
    names = style.bold.wrap_all(data.names(), size, width, 2) if named else [""] * len(data)
    counts = data.details(roomy=True)
    highlighted = np.ones(len(data), bool) if data.highlighted is None else data.highlighted
    titles = [
        text_box(name, size, style, align, bold=True, muted=not is_forward)
        for name, is_forward in zip(names, highlighted, strict=True)
    ]
    texts = (text.replace("\n", ", ") for text in counts[: len(frame.index)])
    wrapped = (style.font.wrap(text, SMALLEST_TEXT, width, 2) for text in texts)
    notes = [text_box(text, SMALLEST_TEXT, style, align, muted=True) for text in wrapped]
    is_centered = align == "center"
    plates = [beside(*pair, gap=7) for pair in zip(titles, notes, strict=False)]
    if not is_centered or any(plate.size.width > width for plate in plates):
        plates = [
            stacked(pair, 0.6, centered=is_centered) for pair in zip(titles, notes, strict=False)
        ]
    groups = [
        stacked([plate, *_bars(data, i)], 0.6, centered=is_centered)
        for i, plate in enumerate(plates)
    ]
    return groups + titles[len(groups) :]


def _bars(data: GlyphData, glyph: int) -> list[Box]:
    if data.bars is None:
        return []
    width, height = _BAR_SIZE
    middle = -0.5j * height
    boxes = []
    for pieces in bar_pieces(data.bars[np.array([glyph])]):
        ends = [(width * start[0], width * end[0], fill) for start, end, fill in pieces]
        patches = [line(middle + a, middle + b, height, fill) for a, b, fill in ends if b > a]
        boxes += [Box(_BAR_SIZE, patches=patches)] if patches else []
    return boxes
