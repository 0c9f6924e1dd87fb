"""The colours for above and below the whole table, and for the levels of a stacked bar."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgba
from matplotlib.typing import ColorType

from ..arguments import Palette
from ..arrays import Floats
from .palette import MISSING_COLOR, is_print, wedge_colors

# In standard deviations: where a tint is at its strongest.
FULL_TINT = 2.0
_STRONGEST_TINT = 0.62
_RAMP = ["#14508c", "#6aaad8", "#d4d6d9", "#f2a25c", "#a83c00"]
_MOST_UNORDERED = 6


class Signs(NamedTuple):
    """The two colours stay apart under each kind of colour blindness, and on a dark page."""

    lower: str = "#1f6fb8"
    higher: str = "#cc4c02"

    @classmethod
    def for_palette(cls, palette: Palette) -> "Signs":
        return cls("#303030", "#303030") if is_print(palette) else cls()

    @property
    def are_grey(self) -> bool:
        return self.lower == self.higher

    def color(self, distance: float) -> str:
        return self.higher if distance > 0 else self.lower

    def tint(self, distance: float) -> ColorType:
        """Translucent, so that text stays readable on it in any theme."""
        strength = min(abs(distance) / FULL_TINT, 1) * _STRONGEST_TINT
        return to_rgba(self.color(distance), round(strength / (1 + self.are_grey), 2))

    def for_ordered(self, count: int) -> Sequence[ColorType]:
        stops = ["#e4e4e4", "#202020"] if self.are_grey else _RAMP
        ramp = LinearSegmentedColormap.from_list("levels", stops)
        return [to_hex(ramp(each)) for each in np.linspace(0, 1, count)]

    def for_unordered(self, shares: Floats) -> dict[int, ColorType]:
        """By level, from the commonest on. The rarest share one grey."""
        levels = np.argsort(-shares, kind="stable").tolist()
        named = levels[: _MOST_UNORDERED + (len(levels) == _MOST_UNORDERED + 1)]
        colors = wedge_colors(None, named)
        if self.are_grey:
            colors = [to_hex((tone,) * 3) for tone in np.linspace(0.1, 0.88, len(named))]
        own = dict(zip(named, colors, strict=True))
        return {level: own.get(level, MISSING_COLOR) for level in levels}
