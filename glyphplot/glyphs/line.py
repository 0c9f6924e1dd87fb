"""Lines: the columns as a series, such as twelve months."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Mask, Points, any_in_row
from ..drawing.curves import CIRCLE, joined, rounded_box
from ..drawing.shape import Part
from .base import Glyph

# In radii: half of the frame, and of the space that the values take in it.
_FRAME = (0.98, 0.76)
_INSIDE = (0.92, 0.68)


@dataclass(frozen=True, eq=False)
class Line(Glyph):
    """The columns from left to right, in a faint frame. They share one scale by default.

    Columns whose names are numbers or dates keep their true spacing.
    """

    default_scale = "shared"
    has_fill = False
    key_kind = "series"
    spread_caption = "Band"

    def value_positions(self, values: Floats) -> Points:
        across = 2 * self.glyph_context.spec.positions - 1
        points: Points = _INSIDE[0] * across + 1j * _INSIDE[1] * (2 * values - 1)
        return points

    def half_extents(self, values: Floats) -> Floats:
        return np.array([[_FRAME[0], _FRAME[1] + 0.04]])

    def mistake_outline(self, values: Floats, missing: Mask) -> list[Part]:
        return [Part(rounded_box(*_FRAME, 0.08)[None], line="ink", width=1.2)]

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        corners = _FRAME[0] * np.array([[-1, 1, 1, -1]]) + 1j * _FRAME[1] * np.array([-1, -1, 1, 1])
        parts = [Part(corners, fill="translucent_paper", line="faint", width=0.5)]
        if self.glyph_context.zero is not None:
            height = _INSIDE[1] * (2 * self.glyph_context.zero - 1)
            zero = _INSIDE[0] * np.array([[-1, 1]]) + 1j * height
            parts.append(Part(zero, line="muted", width=0.5, closed=False))
        if missing.any():
            ends = [self.value_positions(np.full((1, values.shape[1]), end)) for end in (0.0, 1.0)]
            parts.append(
                Part(
                    joined(*ends), line="muted", width=0.5, closed=False, dashed=True, where=missing
                )
            )
        return parts + self._series(values, missing, Part(width=1.25, closed=False))

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        grey = self._series(*reference, Part(line="muted", width=0.7, closed=False))
        return [parts[0], *(part.shared() for part in grey), *parts[1:]]

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        under, over = self.value_positions(low), self.value_positions(high)
        pieces = joined(under[:, :-1], under[:, 1:], over[:, 1:], over[:, :-1])
        band = Part(pieces, fill="band", line=None, where=np.isfinite(pieces.sum(axis=2)))
        return [parts[0], band, *parts[1:]]

    def _series(self, values: Floats, missing: Mask, look: Part) -> list[Part]:
        """A gap is a gap, and a value between two gaps is a dot."""
        points = self.value_positions(values)
        whole = replace(look, vertices=points)
        if not missing.any() and values.shape[1] > 1:
            return [whole]
        broken = any_in_row(missing)
        linked = ~missing[:, :-1] & ~missing[:, 1:]
        padded = np.pad(linked, [(0, 0), (1, 1)])
        alone = ~missing & ~padded[:, :-1] & ~padded[:, 1:]
        pieces = replace(
            look, vertices=joined(points[:, :-1], points[:, 1:]), where=linked & broken[:, None]
        )
        dots = Part(
            points[:, :, None] + 0.05 * CIRCLE, fill=look.line, line=None, curved=True, where=alone
        )
        return [whole.only(~broken), pieces, dots]
