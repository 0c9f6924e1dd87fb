"""The colorbar, with ticks in the column's real units."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from ..drawing.collection import GlyphCollection
from ..drawing.style import Style
from ..sizes import Size
from ..tables.scales import FittedScale
from .boxes import SMALL_SIZE, Box
from .ticks import round_ticks

# In points.
_BAR = Size(130, 9)
_TICKS_HEIGHT = 15.0
_LEAST_TICK_GAP = 4.0


@dataclass(frozen=True)
class ColorbarGuide:
    scale: FittedScale
    extend: str
    style: Style

    def box(self) -> Box:
        """The bar, and the ticks' texts that reach beyond its ends."""
        ticks = self._ticks()
        places = np.array([value for value, _ in ticks]) * _BAR.width
        halves = np.array([self.style.font.width(text, SMALL_SIZE) for _, text in ticks]) / 2
        left = max(0, *(halves - places))
        right = max(_BAR.width, *(places + halves))
        return Box(Size(left + right, _BAR.height + _TICKS_HEIGHT), guides=[(left, self)])

    def add(
        self, ax: Axes, at: complex, transform: Transform, scale: float, glyphs: GlyphCollection
    ) -> None:
        bounds = (at.real, at.imag - _BAR.height, _BAR.width, _BAR.height)
        inset = ax.inset_axes(bounds, transform=transform)
        bar = ax.figure.colorbar(glyphs, cax=inset, orientation="horizontal", extend=self.extend)
        values, texts = zip(*self._ticks(), strict=True)
        bar.set_ticks([self.scale.real(value) for value in values], labels=texts)
        inset.tick_params(
            labelsize=SMALL_SIZE * scale, length=2.5 * scale, pad=2 * scale, width=0.6
        )
        bar.outline.set_visible(False)

    def _ticks(self) -> list[tuple[float, str]]:
        """As many as have room for their texts."""
        for most in (5, 3, 2):
            ticks = round_ticks(self.scale, most)
            widest = max(self.style.font.width(text, SMALL_SIZE) for _, text in ticks)
            steps = np.diff([value for value, _ in ticks]) * _BAR.width
            if (steps > widest + _LEAST_TICK_GAP).all():
                break
        return ticks
