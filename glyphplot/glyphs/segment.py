"""Segment diagrams: a wedge for each variable."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask, Points
from ..drawing.curves import arc
from ..drawing.shape import Part, color_band, whisker_parts
from ..scales.palette import WedgeColors, wedge_colors
from .radial import Radial

# The share of the radius that wedges keep when a band around them has the row's colour.
_INSIDE_BAND = 0.84


@dataclass(frozen=True, eq=False, kw_only=True)
class Segment(Radial):
    """A wedge for each variable, in a colour of its own. A row's colour is a band around them,
    unless all rows have one, which the wedges then take.

    Parameters
    ----------
    area : bool
        Show each value by its wedge's area rather than its radius.
    ring : bool
        Whether to draw the faint ring at the maximum.
    colors : list or dict, optional
        The wedges' colours: in the columns' order, or by column.
    """

    area: bool = False
    ring: bool = True
    colors: WedgeColors = None

    spread_caption = "Whiskers"
    reference_caption = "Dark arcs"

    @property
    def key_caption(self) -> str:  # type: ignore[override]
        return f"A wedge's {'area' if self.area else 'radius'} shows the value."

    def radii(self, values: Floats) -> Floats:
        least = self.inner**2
        radii = np.sqrt(least + (1 - least) * values) if self.area else super().radii(values)
        return radii * _INSIDE_BAND if self.glyph_context.colored else radii

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        parts = [self.rim()] if self.ring else []
        if self.glyph_context.colored:
            parts = color_band(_INSIDE_BAND)
        wedges = self._wedges(values)
        one_color = self.glyph_context.color_chosen and not (
            self.glyph_context.colored or self.colors
        )
        for i, color in enumerate(wedge_colors(self.colors, self.glyph_context.columns)):
            fill, line = ("color", "paper") if one_color else (color, None)
            parts.append(Part(wedges[:, i], shows=i, fill=fill, line=line, width=0.7, curved=True))
        return parts + self.zero_ring()

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        count = values.shape[1]
        caps = 1j * min(0.055, 0.5 / count) * self.directions(count)
        return [*parts, *whisker_parts(self.tips(low), self.tips(high), caps, count)]

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> list[Part]:
        wedges = self._wedges(reference[0])
        behind = Part(wedges, fill="faintest", line=None, curved=True, where=~reference[1]).shared()
        # Its edge is drawn again in front, where a larger wedge would hide it.
        edges = Part(
            wedges[:, :, :-3],
            line="ink",
            width=0.55,
            detail=0.25,
            curved=True,
            closed=False,
            where=~reference[1],
        ).shared()
        backing = 2 if self.glyph_context.colored else 0
        return [*parts[:backing], behind, *parts[backing:], edges]

    def _wedges(self, values: Floats) -> Points:
        """Each wedge, centred on its star's ray: an arc, and a straight piece to the centre."""
        step = self.step(values.shape[1])
        unit = arc(-step / 2, step)
        last = unit[-1]
        unit = np.append(unit, [last] * 3 if values.shape[1] == 1 else [last * 2 / 3, last / 3, 0])
        wedges: Points = self.tips(values)[:, :, None] * unit
        return wedges
