"""The colorbar, with ticks in the column's real units."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, Locator, NullLocator

from ..drawing.style import Style
from ..lengths import Size
from ..scales.ticks import round_ticks
from ..scales.values import FittedScale
from .boxes import SMALL_SIZE, Box, Site

# In points.
_BAR = Size(120, 9)
_COMPACT_BAR = Size(84, 7)
_TICKS_HEIGHT = 15.0
_LEAST_TICK_GAP = 4.0


@dataclass(frozen=True)
class ColorbarGuide:
    scale: FittedScale
    extend: str
    style: Style

    @property
    def bar(self) -> Size:
        return _COMPACT_BAR if self.style.compact else _BAR

    def box(self) -> Box:
        """The bar, and the ticks' texts that reach beyond its ends."""
        ticks = self.ticks(self.scale)
        places = np.array([value for value, _ in ticks]) * self.bar.width
        halves = np.array([self.style.font.width(text, SMALL_SIZE) for _, text in ticks]) / 2
        left = max(0, *(halves - places))
        right = max(self.bar.width, *(places + halves))
        return Box(Size(left + right, self.bar.height + _TICKS_HEIGHT), guides=[(left, self.add)])

    def add(self, at: complex, site: Site) -> Axes:
        ax, transform, scale, glyphs = site
        bounds = (at.real, at.imag - self.bar.height, self.bar.width, self.bar.height)
        inset = ax.inset_axes(bounds, transform=transform)
        ticks = _Ticks(self, (glyphs.norm.vmin, glyphs.norm.vmax))
        bar = ax.figure.colorbar(glyphs, cax=inset, orientation="horizontal", extend=self.extend)
        bar.locator = ticks
        bar.formatter = FuncFormatter(ticks.text)
        bar.minorlocator = NullLocator()
        inset.tick_params(
            labelsize=SMALL_SIZE * scale, length=2.5 * scale, pad=2 * scale, width=0.6
        )
        bar.outline.set_visible(False)
        return inset

    def ticks(self, scale: FittedScale) -> list[tuple[float, str]]:
        """As many as have room for their texts."""
        for most in (5, 3, 2):
            ticks = round_ticks(scale, most)
            widest = max(self.style.font.width(text, SMALL_SIZE) for _, text in ticks)
            steps = np.diff([value for value, _ in ticks]) * self.bar.width
            if (steps > widest + _LEAST_TICK_GAP).all():
                break
        return ticks


class _Ticks(Locator):
    """Round values within the bar's present limits, which ``set_clim`` may have changed."""

    def __init__(self, guide: ColorbarGuide, first_limits: tuple[object, object]) -> None:
        self._guide = guide
        self._first_limits = first_limits
        self._texts: dict[float, str] = {}

    def __call__(self) -> list[float]:
        scale = self._guide.scale
        low, high = sorted(self.axis.get_view_interval())  # type: ignore[union-attr]
        if (low, high) != self._first_limits:
            scale = replace(scale, low=low, high=high)
        self._texts = {scale.real(value): text for value, text in self._guide.ticks(scale)}
        return list(self._texts)

    def text(self, number: float, position: int | None) -> str:
        return self._texts.get(number, "")
