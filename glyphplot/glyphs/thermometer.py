"""Thermometers: a tube that is filled to a level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from ..arrays import Floats, Mask, Points, any_in_row
from ..drawing.curves import joined
from ..drawing.shape import Hairline, Part, whisker_parts
from .base import Glyph

# Half sizes, at a value of 0, at 1, and when not mapped.
_HEIGHT = (0.35, 1.0, 1.0)
_WIDTH = (0.12, 0.4, 0.3)
_TICK = 0.1


@dataclass(frozen=True, eq=False)
class Thermometer(Glyph):
    """A tube with a ``fill``, a ``height`` and a ``width``, and a tick at half way or at zero."""

    feature_names = ("fill", "height", "width")
    aspect = 0.5
    blank = 1.0
    gap_symbols = MappingProxyType({"height": "↕", "width": "↔"})
    spread_caption = "Whiskers"
    reference_caption = "Dark tick"

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        half, bottom, top = self._frame(values)
        zero = self.glyph_context.zero
        middle = bottom + (top - bottom) * (0.5 if zero is None else zero)
        ticks = middle[:, None, None] + joined(half, half + _TICK)[:, None] * [[1], [-1]]
        hairline = self.glyph_context.hairline
        whole = ~any_in_row(missing)
        if hairline is None:
            parts = self._outlined(values, missing)
        elif whole.all():
            parts = self._in_fills(values, hairline)
        else:
            parts = [part.only(~whole) for part in self._outlined(values, missing)]
            parts += [part.only(whole) for part in self._in_fills(values, hairline)]
        if zero is not None:
            parts.append(
                Part(joined(middle - half, middle + half), line="ink", width=0.6, closed=False)
            )
        return [*parts, Part(ticks, closed=False, detail=_TICK)]

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        """The fill's whisker is in the tube, the height's beside it and the width's at its foot."""
        half, bottom, top = self._frame(values)
        ends = []
        for end in (low, high):
            end_half, _, end_top = self._frame(end)
            fill = bottom + (top - bottom) * end[:, 0]
            height = half + 1.6 * _TICK + end_top + 0 * end[:, 1]
            width = bottom + 0.1j - end_half + 0 * end[:, 2]
            ends.append(joined(fill, height, width))
        return [*parts, *whisker_parts(ends[0], ends[1], np.array([0.08, 0.05, 0.06j]))]

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        """A tick across the tube for its fill, and a faint frame for its height and width."""
        profile, gaps = reference
        half, bottom, top = self._frame(values)
        level = bottom + (top - bottom) * profile[:, 0]
        found = list(parts)
        if {1, 2} & set(self.glyph_context.mapped):
            frame = Part(_box(*self._frame(profile)), line="faint", width=0.6)
            found.append(frame.only(~any_in_row(gaps[:, 1:])).shared())
        if 0 in self.glyph_context.mapped:
            ends = joined(level - half - _TICK / 2, level + half + _TICK / 2)
            tick = Part(ends, line="ink", closed=False).only(
                np.broadcast_to(~gaps[:, 0], len(ends))
            )
            found += [replace(tick, line="paper", width=2.2), tick]
        return found

    def value_positions(self, values: Floats) -> Points:
        half, bottom, top = self._frame(values)
        return joined(
            bottom + (top - bottom) * values[:, 0] + half + _TICK,
            top - 0.3j - half - _TICK,
            bottom + 0.1j - half,
        )

    def arrow_positions(self, values: Floats, outside: object, parts: object) -> Points:
        half, bottom, top = self._frame(values)
        level = bottom + (top - bottom) * np.clip(values[:, 0], 0.12, 0.88)
        above = 1j * np.minimum(top.imag + 0.14, 0.9)
        return joined(level - half - _TICK, above, (bottom + top) / 2 + half + _TICK)

    def half_extents(self, values: Floats) -> Floats:
        half, bottom, _ = self._frame(values)
        return np.column_stack([half + _TICK, -bottom.imag + 0.04])

    def _outlined(self, values: Floats, missing: Mask) -> list[Part]:
        """The tube, and the liquid in it."""
        half, bottom, top = self._frame(values)
        tube = Part(_box(half, bottom, top), shows=("height", "width"), fill="tint")
        if 0 not in self.glyph_context.mapped:
            return [tube]
        level = bottom + (top - bottom) * values[:, 0]
        # It keeps clear of a dashed tube, whose dashes it would hide.
        inside = np.where(missing[:, 1] | missing[:, 2], 0.5 * half, half)
        liquid = _box(inside, bottom, level)
        if missing[:, 0].any():
            # A dashed level would read as a value, so a missing one is a dashed cross.
            liquid = np.where(missing[:, :1], liquid[:, [0, 2, 1, 3]], liquid)
        return [tube, Part(liquid, shows="fill", fill="color", line=None)]

    def _in_fills(self, values: Floats, line: Hairline) -> list[Part]:
        """The same picture in half the time: a solid body, with the empty part painted on it."""
        half, bottom, top = self._frame(values)
        rim = line.width / 2
        filled = values[:, 0] if 0 in self.glyph_context.mapped else 0
        level = bottom + (top - bottom) * filled
        floor = np.maximum(level.imag, bottom.imag + rim)
        ceiling = np.maximum(top.imag - rim, floor)
        body = _box(half + rim, bottom - 1j * rim, top + 1j * rim)
        empty = _box(np.maximum(half - rim, 0), 1j * floor, 1j * ceiling)
        parts = [Part(body, fill="edge", line=None)]
        if not line.in_color:
            parts.append(Part(_box(half, bottom, level), fill="color", line=None))
        return [*parts, Part(empty, fill="tint", line=None)]

    def _frame(self, values: Floats) -> tuple[Floats, Points, Points]:
        """The half width, and the middles of the bottom and the top."""
        height, width = (
            low + (high - low) * values[:, slot]
            if slot in self.glyph_context.mapped
            else np.full(len(values), fixed)
            for slot, (low, high, fixed) in ((1, _HEIGHT), (2, _WIDTH))
        )
        # In a grid, tubes stand on one line so that their heights compare.
        bottom = np.full(len(values), -1j) if self.glyph_context.on_grid else -1j * height
        return width, bottom.astype(complex), (bottom + 2j * height).astype(complex)


def _box(half: Floats, bottom: Points, top: Points) -> Points:
    return joined(bottom - half, bottom + half, top + half, top - half)
