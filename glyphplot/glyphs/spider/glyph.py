"""The spider overlay: every row's star on one web."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ...arrays import Floats, Ints, Mask, Points
from ...drawing.curves import CIRCLE, joined
from ...drawing.shape import Part
from ...errors import check_choice, check_flag
from ..radial import Radial
from .layout import Overlay

_MOST_FILLED = 6
_MOST_OPAQUE = 20
_MOST_BOLD = 12
_GOLDEN = 0.618034


@dataclass(frozen=True, eq=False, kw_only=True)
class Spider(Radial):
    """All rows on one web, whose spokes have ticks in real units.

    Parameters
    ----------
    rings : {"round", "polygon"}
        The shape of the rings.
    fill : bool, optional
        Whether outlines are filled. By default they are, for up to six rows.
    density : bool, optional
        Whether to draw how many lines cross each point rather than the lines. By default, past
        1,000 rows.
    """

    rings: Literal["round", "polygon"] = "round"
    fill: bool | None = None
    density: bool | None = None

    key_kind = "levels"
    glyph_arrangement = Overlay()
    lone_tip_radius = 0.012

    def check_style(self) -> None:
        super().check_style()
        check_choice("kind of rings", self.rings, ("round", "polygon"))
        for name in ("fill", "density"):
            if getattr(self, name) is not None:
                check_flag(name, getattr(self, name))

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        rows = self.glyph_context.overlaid
        filled = rows <= _MOST_FILLED if self.fill is None else self.fill
        width = max(0.3, min(1.15, (8 / rows) ** 0.33))
        line = "color" if rows <= _MOST_OPAQUE else "haze"
        style = Part(None, fill="veil" if filled else None, line=line, width=width)
        parts = self.polygon(values, missing, style)
        return [*parts, replace(self.absent_rays(missing), line="color", width=max(width, 0.8))]

    def mistake_outline(self, values: Floats, missing: Mask) -> list[Part]:
        """A bold line with a dark edge, which can be followed. Many would bury the rest."""
        if self.glyph_context.mistakes > _MOST_BOLD:
            return []
        edge = Part(None, line="ink", width=1.5)
        core = Part(None, line="color", width=0.8)
        return [*self.polygon(values, missing, edge), *self.polygon(values, missing, core)]

    def grid(self, count: int) -> list[Part]:
        """The rings and spokes of the web."""
        directions = self.directions(count)
        unit = CIRCLE if self.rings == "round" else directions
        rings = self.radii(np.array([0, 0.5, 1]))[:, None] * unit
        spokes = joined(self.inner * directions, directions)
        return [
            Part(rings[None], line="faint", width=0.5, curved=self.rings == "round"),
            Part(spokes[None], line="faint", width=0.6, closed=False),
        ]

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> Sequence[Part]:
        """The web draws the reference once. Only the key's example needs it here."""
        if self.glyph_context.on_grid:
            return parts
        return [*self.shared_polygon(*reference, Part(None, fill="ghost", line="muted")), *parts]

    def badge_positions(self, values: Floats, missing: Mask, ids: Ints) -> Points:
        """Points on each row's longest edge, spread along it so that marks seldom meet."""
        tips = np.where(missing, np.nan, self.tips(values))
        after = np.roll(tips, -1, axis=1)
        tips, after = np.where(np.isnan(tips), after, tips), np.where(np.isnan(after), tips, after)
        edge = np.arange(len(tips)), np.nan_to_num(np.abs(tips) + np.abs(after)).argmax(axis=1)
        along = (0.15 + 0.55 * (ids * _GOLDEN % 1))[:, None] + [0, 0.13]
        spots: Points = tips[edge][:, None] + (after - tips)[edge][:, None] * along
        return np.nan_to_num(spots)
