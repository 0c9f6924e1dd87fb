"""What stars, spiders and segments share: spokes around a centre."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..arrays import Floats, Mask, Points, Sides, any_in_row
from ..drawing.curves import CIRCLE, arc, joined
from ..drawing.shape import Part
from ..errors import check_number
from .base import Glyph, KeyKind


@dataclass(frozen=True, eq=False, kw_only=True)
class Radial(Glyph):
    """A glyph with a spoke for each column.

    Parameters
    ----------
    inner : float
        The radius that stands for 0, so that a row of minima still shows.
    start_angle : float
        The first spoke's angle, in degrees from the positive x-axis.
    clockwise : bool
        Whether the spokes follow one another clockwise.
    """

    inner: float = 0.15
    start_angle: float = 0.0
    clockwise: bool = False

    blank = 1.0
    key_kind: ClassVar[KeyKind] = "spokes"
    lone_tip_radius = 0.05
    key_caption = "Each range runs from the centre outwards."

    def check_style(self) -> None:
        check_number("inner", self.inner, 0, 0.9)
        check_number("start_angle", self.start_angle, -360, 360)

    def step(self, count: int) -> float:
        """The angle from one spoke to the next, in radians."""
        return (-1 if self.clockwise else 1) * 2 * math.pi / count

    def directions(self, count: int) -> Points:
        return np.exp(1j * (math.radians(self.start_angle) + self.step(count) * np.arange(count)))

    def radii(self, values: Floats) -> Floats:
        return self.inner + (1 - self.inner) * values

    def tips(self, values: Floats) -> Points:
        return self.radii(values) * self.directions(values.shape[1])

    def arrow_positions(self, values: Floats, outside: Sides | Mask, parts: object) -> Points:
        return np.clip(self.radii(values), 0.25, 0.9) * self.directions(values.shape[1])

    def value_positions(self, values: Floats) -> Points:
        return self.tips(values)

    def rim(self, sweep: float = 2 * math.pi) -> Part:
        """The faint ring at the maximum."""
        points = arc(math.radians(self.start_angle), sweep * (-1 if self.clockwise else 1))
        return Part(points[None], line="faint", width=0.6, curved=True)

    def zero_ring(self, sweep: float = 2 * math.pi) -> list[Part]:
        """A ring at zero, where the spokes share a scale that runs through it."""
        if self.glyph_context.zero is None:
            return []
        radius = self.radii(np.array(self.glyph_context.zero))
        rim = self.rim(sweep)
        return [replace(rim, vertices=radius * np.asarray(rim.vertices), line="muted")]

    def polygon(
        self, values: Floats, missing: Mask, style: Part, around: bool = True
    ) -> list[Part]:
        """The tips joined, in a ``style``. A missing tip leaves a gap and a dashed ray."""
        tips = self.tips(values)
        ring = tips if around else np.column_stack([tips, np.zeros(len(tips))])
        whole = replace(style, vertices=ring)
        if not missing.any():
            return [whole]
        broken = any_in_row(missing)
        linked = ~missing & ~np.roll(missing, -1, axis=1)
        linked[:, -1] &= around
        alone = ~missing & ~linked & ~np.roll(linked, 1, axis=1)
        after = np.roll(tips, -1, axis=1)
        edges = linked & broken[:, None]
        dots = tips[:, :, None] + CIRCLE * self.lone_tip_radius
        return [
            whole.only(~broken),
            replace(style, vertices=joined(0, tips, after), line=None, where=edges),
            replace(style, vertices=joined(tips, after), fill=None, closed=False, where=edges),
            Part(dots, fill=style.line, line=None, curved=True, where=alone),
        ]

    def band(self, low: Floats, high: Floats, fill: str, around: bool = True) -> list[Part]:
        """The area between two polygons, with a whisker on a spoke that has no neighbour in it."""
        inner, outer = self.tips(low), self.tips(high)
        known = ~np.isnan(inner + outer)
        linked = known & np.roll(known, -1, axis=1) & (low.shape[1] > 2)
        linked[:, -1] &= around
        alone = known & ~linked & ~np.roll(linked, 1, axis=1)
        pieces = joined(inner, outer, np.roll(outer, -1, axis=1), np.roll(inner, -1, axis=1))
        across = 0.07j * self.directions(low.shape[1])
        bars = joined(inner - across, outer - across, outer + across, inner + across)
        both = np.concatenate([pieces, bars], axis=1)
        return [Part(both, fill=fill, line=None, where=np.hstack([linked, alone]))]

    def shared_polygon(
        self, values: Floats, missing: Mask, style: Part, around: bool = True
    ) -> list[Part]:
        """A reference's polygon, as parts that every row shares if it is one for all."""
        parts = self.polygon(values, missing, style, around)
        return [part.shared() for part in parts]

    def absent_rays(self, missing: Mask) -> Part:
        rays = joined(self.directions(missing.shape[1]), 0)[None]
        return Part(rays, line="muted", closed=False, dashed=True, where=missing)
