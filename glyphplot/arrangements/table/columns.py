"""A table's columns, each of which makes its heading and its cells for a given width.

Lengths are in points, before the text's scale.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...drawing.patches import Patch, line
from ...drawing.style import SMALLEST_TEXT, Style
from ...drawing.text.fonts import LINE_HEIGHT, Caption
from ...findings.descriptions import Phrases
from ...guides.boxes import Box, merged, stacked, text_box
from ...guides.table_cells import (
    MARK_HEIGHT,
    distance_mark,
    is_diverging,
    level_colors,
    row_mark,
    share_below,
    stacked_bar,
)
from ...guides.table_key import frame_around
from ...lengths import Size
from ...scales.signs import Signs
from ...stats.contrast import Contrast
from ..captions import wrapped

# The least width of a cell: of a row, of a group, and with a diverging bar.
_NARROWEST = (26.0, 32.0, 50.0)
_WIDEST_WORD = 62.0
_WIDEST_VALUE = 78.0
_NAME_LINES = 4
# Of remarks, past which they would stretch every line of the table.
_MOST_LINES = 4.5
_PAD = 3.0
# At a low dpi, a long text is drawn a little wider.
_SLACK = 1.06
_BETWEEN_CELLS = 1.0
_LINE = LINE_HEIGHT * SMALLEST_TEXT
_WORDS = re.compile(r"[^\s_/-]+[_/-]?")


@dataclass(frozen=True)
class Values:
    """One feature. Glyphs up to the count of ``groups`` have a spread, and ``odd`` ones a frame.

    ``part`` says which part of the glyph shows it. The diverging bars of a table all reach to
    the share ``longest`` at most, on either side.
    """

    contrast: Contrast
    part: Box
    odd: Collection[int]
    groups: int
    longest: float
    signs: Signs
    style: Style
    least_width: float = 0.0

    @cached_property
    def width(self) -> float:
        bold, name = self.style.bold, self.contrast.name
        word = max((bold.width(each, SMALLEST_TEXT) for each in _WORDS.findall(name)), default=0)
        for_name = min(max(word, bold.width(name, SMALLEST_TEXT) / 3), _WIDEST_WORD)
        value = max(bold.width(text, SMALLEST_TEXT) for text in self._texts)
        least = _NARROWEST[bool(self.groups) + is_diverging(self.contrast)]
        return max(
            least, self.least_width, for_name + _PAD, value + 2 * _PAD, self.part.size.width + _PAD
        )

    def heading(self, width: float) -> Box:
        name = self.style.bold.wrap(self.contrast.name, SMALLEST_TEXT, width - 2, _NAME_LINES)
        text = text_box(name, SMALLEST_TEXT, self.style, "center", bold=True)
        return stacked([text, self.part], 1.5, centered=True)

    def cell(self, glyph: int, size: Size) -> Box:
        """Around the origin. The glyph -1 is the whole table."""
        distance = self.contrast.strengths[glyph]
        inner = size - Size(_BETWEEN_CELLS, _BETWEEN_CELLS)
        patches = []
        if abs(distance) > 0:
            patches.append(
                line(-inner.width / 2, inner.width / 2, inner.height, self.signs.tint(distance))
            )
        is_group = glyph < self.groups and self.groups > 0
        mark_height = MARK_HEIGHT + 1.5 if is_group else 4.5
        top = 0.5j * (_LINE + mark_height)
        marks = self._marks(glyph, inner.width / 2 - _PAD, is_group)
        patches += [each.moved(top - 1j * (_LINE + mark_height / 2 + 0.5)) for each in marks]
        is_odd = glyph in self.odd
        if is_odd:
            patches += frame_around(inner - Size(1, 1))
        text = self._texts[glyph]
        caption = Caption(text, top, SMALLEST_TEXT, top=True, bold=is_odd, muted=text == "missing")
        return Box(size, [caption] if text else [], patches=patches)

    @cached_property
    def _texts(self) -> list[str]:
        texts = self.contrast.texts
        is_level = bool(self.contrast.scale.unit.levels)
        return self.style.font.wrap_all(texts, SMALLEST_TEXT, _WIDEST_VALUE) if is_level else texts

    def _marks(self, glyph: int, half: float, is_group: bool) -> list[Patch]:
        column = self.contrast
        if column.shares is not None and is_group:
            return self._bar(column.shares[glyph], half)
        distance = column.distances[glyph]
        if np.isnan(distance):
            return []
        if is_group:
            return list(distance_mark(distance, column.low[glyph], column.high[glyph], half))
        return list(row_mark(distance, half))

    def _bar(self, shares: Floats, half: float) -> list[Patch]:
        if np.isnan(shares).any():
            return []
        colors = level_colors(self.contrast, self.signs)
        if not is_diverging(self.contrast):
            return list(stacked_bar(shares, colors, -half, 2 * half))
        length = half / self.longest
        bar = stacked_bar(shares, colors, -length * float(share_below(shares)), length)
        return [*bar, line(-0.6j * MARK_HEIGHT, 0.6j * MARK_HEIGHT, 0.5, "ink")]


@dataclass(frozen=True)
class Blank:
    """Room for the glyphs, which are another artist."""

    width: float

    def heading(self, width: float) -> Box:
        return Box(Size())

    def cell(self, glyph: int, size: Size) -> Box:
        return Box(size)


class Remarks:
    """The last column: what marks each group, or sets a row apart."""

    def __init__(self, phrases: Mapping[int, Phrases], width: float, style: Style) -> None:
        self._boxes = {
            glyph: text_box(wrapped(own, style.font, width), SMALLEST_TEXT, style, "left")
            for glyph, own in phrases.items()
        }
        self.width = _SLACK * max(box.size.width for box in self._boxes.values()) + 3 * _PAD
        self.is_long = self.height_of(phrases) > _MOST_LINES * _LINE

    def height_of(self, glyphs: Collection[int]) -> float:
        return max((self._boxes[i].size.height for i in glyphs if i in self._boxes), default=0)

    def heading(self, width: float) -> Box:
        return Box(Size())

    def cell(self, glyph: int, size: Size) -> Box:
        box = self._boxes.get(glyph, Box(Size()))
        return merged(size, [(complex(2.5 * _PAD - size.width / 2, box.size.height / 2), box)])


Column = Values | Blank | Remarks


def longest_side(columns: Sequence[Contrast]) -> float:
    """The greatest share that any diverging bar has on one side."""
    below = [share_below(c.shares) for c in columns if c.shares is not None and is_diverging(c)]
    return 0.5 + float(np.nanmax(np.abs(np.array([*below]) - 0.5), initial=0))


def with_even_bars(columns: Sequence[Values]) -> list[Column]:
    """Diverging bars are compared from column to column, so their cells are equally wide."""
    widest = max((each.width for each in columns if is_diverging(each.contrast)), default=0)
    return [replace(c, least_width=widest) if is_diverging(c.contrast) else c for c in columns]
