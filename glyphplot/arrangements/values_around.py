"""The columns' names and a group's values, around its glyph. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..arrays import Ints
from ..drawing.patches import dot
from ..drawing.shape import Shape
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.spoke_names import Ring, SpokeNames
from ..guides.boxes import Box
from ..guides.spoke_key import leaders_of
from ..lengths import Size
from ..options import Options
from ..scales.signs import Signs
from ..stats.contrast import Contrast
from .base import Glyphs

# In font sizes.
_NAME_WIDTHS = (17, 11.5, 8, 6.2)
_VALUE_WIDTH = 11.5
_UNWRAPPED = 100
# What a line break in every name costs, and values that run on from their names.
_COST_OF_WRAPPING = 0.2
_COST_OF_RUNNING_ON = 0.25
_DOT_RADIUS = 2.3
_ARROWS = {0: "", 1: " ↑", -1: " ↓"}


class Names(NamedTuple):
    """One way to set the names. ``cost`` is 1 for the one that reads best, and more for others."""

    texts: list[str]
    run_on: bool
    around: SpokeNames
    cost: float


class ValuesAround:
    """Those that are well above or below the whole table's stand out, with a dot on the glyph."""

    def __init__(
        self, glyphs: Glyphs, order: Ints, shape: Shape, options: Options, style: Style
    ) -> None:
        self._data, self._order, self._shape, self._style = glyphs.data, order, shape, style
        self._signs = Signs.for_palette(options.palette)
        self._columns = glyphs.contrasts(False)
        self.has_marks = any(self._sign(each, glyph) for each in self._columns for glyph in order)

    def ways(self) -> Iterator[Names]:
        """Each has room for the widest of the groups' values, so all groups are laid out alike."""
        bold, columns = self._style.bold, self._columns
        labels = [f"{c.name} ({c.scale.cue})" if c.scale.cue else c.name for c in columns]
        every = ([self._value(column, glyph) for glyph in self._order] for column in columns)
        values = [max(texts, key=lambda text: bold.width(text, 1)) for texts in every]
        directions = self._shape.directions(len(columns))
        for texts in dict.fromkeys(tuple(bold.wrap_all(labels, 1, w, 4)) for w in _NAME_WIDTHS):
            cost = 1 + _COST_OF_WRAPPING * "".join(texts).count("\n") / len(texts)
            for run_on in (False, True):
                names = [*map(_joined, texts, values)] if run_on else texts
                notes = [""] * len(texts) if run_on else values
                around = SpokeNames(
                    directions, names, notes, SMALLEST_TEXT, self._style, _UNWRAPPED, bold=True
                )
                yield Names(list(texts), run_on, around, cost + _COST_OF_RUNNING_ON * run_on)

    def box(self, glyph: int, radius: float, names: Names, ring: Ring) -> Box:
        """Around the origin."""
        captions, patches = [], leaders_of(ring)
        planned = iter(ring.captions)
        tips = self._shape.value_positions(self._data.values[[glyph]])
        for place, (column, name) in enumerate(zip(self._columns, names.texts, strict=True)):
            sign, value = self._sign(column, glyph), self._value(column, glyph)
            color = self._signs.color(sign) if sign else None
            texts = [_joined(name, value)] if names.run_on else [name, value]
            for text in texts:
                is_muted = not sign and text is not texts[-1]
                look = replace(next(planned), bold=bool(sign), muted=is_muted, color=color)
                captions.append(replace(look, text=text))
            if color and tips is not None and not self._data.outside[glyph, place]:
                tip = radius * tips[0, place]
                size = _DOT_RADIUS * min(1, radius / 50) ** 0.7
                patches += [dot(tip, 1.25 * size, "paper"), dot(tip, size, color)]
        return Box(Size(), captions, patches=patches)

    def _sign(self, column: Contrast, glyph: int) -> int:
        """A given summary has no whole table to lie above or below."""
        return 0 if self._data.frame.is_given else int(column.signs[glyph])

    def _value(self, column: Contrast, glyph: int) -> str:
        text = self._style.bold.wrap(column.texts[glyph] or "missing", 1, _VALUE_WIDTH)
        return text + _ARROWS[self._sign(column, glyph)]


def _joined(name: str, value: str) -> str:
    return f"{name}: {value}"
