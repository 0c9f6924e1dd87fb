"""Stars: a ray for each variable, with the tips joined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask, any_in_row
from ..drawing.curves import CIRCLE, joined
from ..drawing.shape import Part
from .radial import Radial


@dataclass(frozen=True, eq=False, kw_only=True)
class Star(Radial):
    """A ray for each variable, of length ``inner + (1 - inner) * value``.

    Parameters
    ----------
    rays, outline, fill, ring : bool
        Whether to draw the rays, the line that joins their tips, its light fill, and the faint
        ring at the maximum.
    half : bool
        Spread the rays over a half circle.
    """

    rays: bool = True
    outline: bool = True
    fill: bool = True
    ring: bool = True
    half: bool = False

    spread_caption = "Pale band"
    reference_caption = "Dark line"

    def step(self, count: int) -> float:
        return super().step(2 * max(count - 1, 1) if self.half else count)

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        count = values.shape[1]
        sweep = math.pi if self.half else 2 * math.pi
        parts = [self.rim(sweep)] if self.ring else []
        enclosed = self.outline or self.fill
        if enclosed:
            thin = min(1, (16 / count) ** 0.3)
            fill = "wash" if self.fill else None
            line = "edge" if self.outline else None
            style = Part(fill=fill, line=line, width=thin)
            parts += self.polygon(*self._corners(values, missing), style, around=not self.half)
        if self.rays or not enclosed:
            rays = Part(
                joined(0, self.tips(values)),
                closed=False,
                width=0.45 * min(1, (12 / count) ** 0.5) if enclosed else 1,
                where=~missing if missing.any() else None,
                detail=0.13 if enclosed else np.inf,
            )
            parts.append(rays)
        if missing.any() or not enclosed:
            hollow = ~any_in_row(~missing) | (not enclosed)
            hub = Part(0.06 * CIRCLE[None], fill="color", line=None, curved=True, where=hollow)
            parts += [self.absent_rays(missing), hub]
        return parts + self.zero_ring(sweep)

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        return [*self.band(low, high, "band", around=not self.half), *parts]

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        """Over the fill, under which a small change would be lost."""
        style = Part(line="ink", width=0.55, detail=0.25)
        corners = self._corners(*reference)
        return [*parts, *self.shared_polygon(*corners, style, around=not self.half)]

    def _corners(self, values: Floats, missing: Mask) -> tuple[Floats, Mask]:
        """One or two rays enclose nothing. Corners at the minimum between them make a needle."""
        count = values.shape[1]
        if count > 2:
            return values, missing
        corners = np.zeros((len(values), 3 if self.half else 4))
        gaps = np.broadcast_to(missing.all(axis=1, keepdims=True), corners.shape).copy()
        own = slice(0, 2 * count, 2)
        corners[:, own], gaps[:, own] = values, missing
        return corners, gaps
