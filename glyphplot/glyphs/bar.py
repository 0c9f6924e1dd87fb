"""Bars: a small bar chart for each row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask, Points
from ..drawing.curves import joined
from ..drawing.shape import Part, whisker_parts
from ..scales.palette import WedgeColors, wedge_colors
from .base import Glyph

# In radii.
_HALF = 0.92
# The height of a bar for a column's least value, as a share of the whole, so that it shows.
_STUB = 0.07


@dataclass(frozen=True, eq=False, kw_only=True)
class Bar(Glyph):
    """A bar for each column. On a shared scale the bars start at zero, and may point down.

    Parameters
    ----------
    colors : list or dict, optional
        The bars' colours: in the columns' order, or by column. With ``color``, they are the row's.
    """

    colors: WedgeColors = None

    starts_at_zero = True
    blank = 1.0
    key_kind = "series"
    reference_caption = "Dark ticks"
    spread_caption = "Whiskers"

    @property
    def hides_column_colors(self) -> bool:
        context = self.glyph_context
        return (context.colored or context.color_chosen) and self.colors is None

    def value_positions(self, values: Floats) -> Points:
        count = values.shape[1]
        stub = _STUB if self.glyph_context.baseline is None else 0
        across = (2 * np.arange(count) + 1) / count - 1
        tips: Points = _HALF * (across + 1j * (2 * (stub + (1 - stub) * values) - 1))
        return tips

    def arrow_positions(self, values: Floats, outside: object, parts: object) -> Points:
        return self.value_positions(values.clip(0.1, 0.9))

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        context = self.glyph_context
        tips = self.value_positions(values)
        level = _HALF * (2 * (context.baseline or 0) - 1)
        # A missing bar is dashed over the whole height, which no value would give.
        feet = tips.real + 1j * np.where(missing, -_HALF, level)
        half = 0.86 * _HALF / values.shape[1]
        bars = joined(feet - half, feet + half, tips + half, tips - half)
        has_row_color = self.hides_column_colors
        parts = [
            Part(bars[:, i], shows=i, fill="color" if has_row_color else color, line=None)
            for i, color in enumerate(wedge_colors(self.colors, context.columns))
        ]
        axis = np.array([[-_HALF, _HALF]]) + 1j * level
        is_row_line = context.colored and not has_row_color
        return [
            *parts,
            Part(
                axis,
                line="edge" if is_row_line else "muted",
                width=2 if is_row_line else 0.6,
                closed=False,
            ),
        ]

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        tips, half = self.value_positions(reference[0]), 0.8 * _HALF / values.shape[1]
        ticks = Part(
            joined(tips - half, tips + half),
            line="ink",
            width=0.8,
            closed=False,
            where=~reference[1],
        )
        return [*parts, ticks.shared()]

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        cap = min(0.06, 0.4 / values.shape[1])
        ends = self.value_positions(low), self.value_positions(high)
        return [*parts, *whisker_parts(*ends, cap, values.shape[1])]
