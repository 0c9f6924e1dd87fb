"""The spider overlay: every row's star on one web."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints, Mask, Points
from ..drawing.curves import CIRCLE, joined
from ..drawing.shape import Part
from ..drawing.web import Web
from ..errors import check_choice, check_flag
from ..glyph import Glyph

_MOST_FILLED = 6
_MOST_OPAQUE = 20
_MOST_BOLD = 12
_MOST_STROKED = 1_000
_GOLDEN = 0.618034


@dataclass(frozen=True, eq=False, kw_only=True)
class Spider(Glyph, Web):
    """All rows on one web, whose spokes have ticks in real units.

    rings
        ``"round"`` or ``"polygon"``.
    fill
        Whether outlines are filled. By default they are, for up to six rows.
    density
        Whether to draw how many lines cross each point rather than the lines. By default, past
        1,000 rows.
    """

    rings: Literal["round", "polygon"] = "round"
    fill: bool | None = None
    density: bool | None = None

    def check_style(self) -> None:
        super().check_style()
        check_choice("kind of rings", self.rings, ("round", "polygon"))
        for name in ("fill", "density"):
            if getattr(self, name) is not None:
                check_flag(name, getattr(self, name))

    @property
    def as_density(self) -> bool:
        return self.setting.rows > _MOST_STROKED if self.density is None else self.density

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        rows = self.setting.rows
        filled = rows <= _MOST_FILLED if self.fill is None else self.fill
        width = max(0.3, min(1.15, (8 / rows) ** 0.33))
        line = "color" if rows <= _MOST_OPAQUE else "haze"
        style = Part(None, fill="veil" if filled else None, line=line, width=width)
        parts = self.polygon(values, missing, style)
        return [*parts, replace(self.absent_rays(missing), line="color", width=max(width, 0.8))]

    def emphasis(self, values: Floats, missing: Mask) -> list[Part]:
        """A bold line with a dark edge, which can be followed. Many would bury the rest."""
        if self.setting.mistakes > _MOST_BOLD:
            return []
        edge, core = Part(None, line="ink", width=1.5), Part(None, line="color", width=0.8)
        return [*self.polygon(values, missing, edge), *self.polygon(values, missing, core)]

    def backdrop(self, count: int) -> list[Part]:
        directions = self.directions(count)
        unit = CIRCLE if self.rings == "round" else directions
        rings = self.radii(np.array([0, 0.5, 1]))[:, None] * unit
        spokes = joined(self.inner * directions, directions)
        parts = [
            Part(rings[None], line="faint", width=0.5, curved=self.rings == "round"),
            Part(spokes[None], line="faint", width=0.6, closed=False),
        ]
        return parts + self._reference(Part(None, fill="ghost", line=None))

    def foreground(self) -> list[Part]:
        return self._reference(Part(None, line="muted", width=1.1))

    def with_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> Sequence[Part]:
        """The web draws the reference once. Only the key's example needs it here."""
        alone = (
            [] if self.setting.on_grid else self._reference(Part(None, fill="ghost", line="muted"))
        )
        return [*alone, *parts]

    def corners(self, values: Floats, missing: Mask, rows: Ints) -> Points:
        """Points on each row's longest edge, spread along it so that marks seldom meet."""
        tips = np.where(missing, np.nan, self.tips(values))
        after = np.roll(tips, -1, axis=1)
        tips, after = np.where(np.isnan(tips), after, tips), np.where(np.isnan(after), tips, after)
        edge = np.arange(len(tips)), np.nan_to_num(np.abs(tips) + np.abs(after)).argmax(axis=1)
        along = (0.15 + 0.55 * (rows * _GOLDEN % 1))[:, None] + [0, 0.13]
        spots: Points = tips[edge][:, None] + (after - tips)[edge][:, None] * along
        return np.nan_to_num(spots)

    def _reference(self, style: Part) -> list[Part]:
        if self.setting.reference is None:
            return []
        return self.shadow(*self.prepare(self.setting.reference[None]), style)
