"""The geometry of a spider's lines and of its web."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ...arrays import Floats, Ints, Mask, Points, Sides
from ...drawing.curves import CIRCLE, joined
from ...drawing.shape import Part
from ...encoding.glyph_data import GlyphData
from ...errors import check_choice, check_count, check_flag
from ..radial import Radial

_MOST_FILLED = 6
_MOST_OPAQUE = 20
_MOST_BOLD = 12
_MOST_ABREAST = 7
_MOST_RINGS = 20
# In radii.
_RAY_GAP = 0.016
_ARROW_GAP = 0.06
_GOLDEN = 0.618034


@dataclass(frozen=True, eq=False, kw_only=True)
class SpiderShape(Radial):
    """``Spider`` describes these options."""

    rings: Literal["round", "polygon"] = "round"
    fill: bool | None = None
    density: bool | None = None
    ticks: int | Sequence[float] | None = None

    spread_caption = "Band"
    has_fill = False
    arrow_fill = "edge"
    lone_tip_radius = 0.012

    @property
    def reference_caption(self) -> str:  # type: ignore[override]
        reference = self.glyph_context.reference
        return "Dashed outline" if reference and reference.for_each else "Grey"

    def has_bars(self, data: GlyphData) -> bool:
        return False

    def check_style(self) -> None:
        super().check_style()
        check_choice("kind of rings", self.rings, ("round", "polygon"))
        if self.ticks is not None and not np.ndim(self.ticks):
            check_count("ticks", self.ticks, least=0, most=_MOST_RINGS)
        for name in ("fill", "density"):
            if getattr(self, name) is not None:
                check_flag(name, getattr(self, name))

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        rows = self.glyph_context.overlaid
        filled = rows <= _MOST_FILLED if self.fill is None else self.fill
        width = max(0.3, min(1.15, (8 / rows) ** 0.33))
        line = "color" if rows <= _MOST_OPAQUE else "translucent"
        style = Part(fill="light_wash" if filled else None, line=line, width=width)
        parts = self.polygon(values, missing, style)
        if missing.any():
            rays = self.absent_rays(missing)
            apart = np.asarray(rays.vertices) + self._side_by_side(missing, _RAY_GAP)[:, :, None]
            parts.append(replace(rays, vertices=apart, line="color", width=max(width, 0.8)))
        return parts

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> list[Part]:
        """Bands take the place of fills. They are fainter the more of them there are."""
        lines = (
            parts
            if self.fill
            else [replace(p, fill=None) if p.fill == "light_wash" else p for p in parts]
        )
        fill = "wash" if self.glyph_context.overlaid <= 2 else "light_wash"
        return [*self.band(low, high, fill), *lines]

    def arrow_positions(self, values: Floats, outside: Sides | Mask, parts: object) -> Points:
        apart = sum(
            self._side_by_side(outside == side, _ARROW_GAP) * (outside == side) for side in (1, -1)
        )
        return super().arrow_positions(values, outside, parts) + apart

    def _side_by_side(self, marked: Mask, gap: float) -> Points:
        """Shifts across each spoke, so that the marks of several rows on it all show."""
        count = np.minimum(marked.sum(axis=0), _MOST_ABREAST)
        place = (marked.cumsum(axis=0) - 1) % _MOST_ABREAST - (count - 1) / 2
        shifts: Points = 1j * gap * place * self.directions(marked.shape[1])
        return shifts

    def mistake_outline(self, values: Floats, missing: Mask) -> list[Part]:
        """A bold line with a dark edge, which can be followed. Many would bury the rest."""
        if self.glyph_context.mistakes > _MOST_BOLD:
            return []
        edge = Part(line="ink", width=1.5)
        core = Part(line="color", width=0.8)
        return [*self.polygon(values, missing, edge), *self.polygon(values, missing, core)]

    def grid(self, count: int, rings_at: Sequence[float]) -> list[Part]:
        """The rings and spokes of the web."""
        directions = self.directions(count)
        unit = CIRCLE if self.rings == "round" else directions
        rings = self.radii(np.array(rings_at))[:, None] * unit
        spokes = joined(self.inner * directions, directions)
        ring = Part(rings[None], line="faint", width=0.5, curved=self.rings == "round")
        parts = [ring, Part(spokes[None], line="faint", width=0.6, closed=False)]
        if self.glyph_context.zero is not None:
            zero = self.radii(np.array(self.glyph_context.zero)) * unit
            parts.append(replace(ring, vertices=zero[None], line="muted", width=0.8))
        return parts

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> Sequence[Part]:
        """The web draws a reference for all once, so that only the key's example needs it here."""
        if self.glyph_context.reference and self.glyph_context.reference.for_each:
            earlier = Part(line="translucent", width=0.8, dashed=True)
            return [*self.polygon(*reference, earlier), *parts]
        if self.glyph_context.on_grid:
            return parts
        return [*self.shared_polygon(*reference, Part(fill="faintest", line="muted")), *parts]

    def badge_positions(self, values: Floats, missing: Mask, ids: Ints) -> Points:
        """Points on each row's longest edge, spread along it so that marks seldom meet."""
        tips = np.where(missing, np.nan, self.tips(values))
        after = np.roll(tips, -1, axis=1)
        tips, after = np.where(np.isnan(tips), after, tips), np.where(np.isnan(after), tips, after)
        edge = np.arange(len(tips)), np.nan_to_num(np.abs(tips) + np.abs(after)).argmax(axis=1)
        along = (0.15 + 0.55 * (ids * _GOLDEN % 1))[:, None] + [0, 0.13]
        spots: Points = tips[edge][:, None] + (after - tips)[edge][:, None] * along
        return np.nan_to_num(spots)
