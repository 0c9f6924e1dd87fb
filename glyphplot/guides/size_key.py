"""The legend for sizes: circles as large as the glyphs now are, with their real values."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.ticker import LogLocator
from matplotlib.transforms import Bbox

from ..arrays import as_pairs
from ..drawing.artists import Remade
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption
from ..lengths import Size
from ..scales.area import AreaScale
from .boxes import SMALL_SIZE, Box, Site, paragraph, stacked, text_size

# In points: the largest circle in a roomy key and in a compact one, and the line to each text.
_DIAMETERS = (56.0, 40.0)
_LEADER = 6.0
_MOST_CIRCLES = 3
# Large glyphs outgrow the circles, so a line above those gives the largest value.
_LARGEST = "Largest: "
_ABOVE = LINE_HEIGHT * SMALL_SIZE + 6


def size_key(scale: AreaScale, style: Style) -> Box:
    diameter = _DIAMETERS[bool(style.compact)]
    widest = style.font.width(f"{scale.unit.text(scale.largest)}0", SMALL_SIZE)
    width = max(diameter + _LEADER + 2, style.font.width(_LARGEST, SMALL_SIZE)) + widest
    circles = Box(
        Size(width, _ABOVE + diameter), guides=[(-1j * _ABOVE, partial(SizeLegend, diameter))]
    )
    title = paragraph(f"{scale.title} (area)", style, text_size(style), bold=True)
    return stacked([title, circles], 2, "sizes")


class SizeLegend(Remade):
    """Nested circles. Their values are chosen at each draw, since glyphs in a grid grow on zoom."""

    def __init__(self, diameter: float, at: complex, site: Site) -> None:
        super().__init__()
        self.set(figure=site.ax.figure, transform=site.transform)
        self._diameter = diameter
        self._at = at
        self._glyphs = site.glyphs
        self._scale = site.scale

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        corners = as_pairs(self._at + self._diameter * np.array([-1j, 1]))
        boxes = [each.get_window_extent(renderer) for each in self.get_children()]
        return Bbox.union([Bbox(corners).transformed(self.get_transform()), *boxes])

    def make(self, renderer: RendererBase) -> Iterator[Artist]:
        style, transform = self._glyphs.style, self.get_transform()
        circles = self._circles()
        captions = self._largest()
        for text, diameter in circles:
            largest = circles[0][1]
            foot = self._at + complex(largest / 2, -largest)
            top = foot + 1j * diameter
            end = top + largest / 2 + _LEADER
            captions.append(Caption(text, end + 2, SMALL_SIZE, "left"))
            circle = Circle((foot.real, foot.imag + diameter / 2), diameter / 2, fill=False)
            leader = Line2D([top.real, end.real], [top.imag, end.imag], linestyle=":", marker="")
            for each in (circle, leader):
                each.set(color=style.text_color, alpha=0.6, linewidth=0.6, transform=transform)
                yield each
        for caption in captions:
            yield caption.artist(
                style.font, self._scale, transform=transform, color=style.text_color
            )

    def _largest(self) -> list[Caption]:
        """Of the glyphs as they are now, since bins follow the view and a table can be replaced."""
        scale, radii = self._glyphs.data.spec.size, self._glyphs.data.radii
        if scale is None or radii is None:
            return []
        text = _LARGEST + scale.unit.text(scale.largest * radii.max(initial=0) ** 2)
        return [Caption(text, self._at + 1j * _ABOVE, SMALL_SIZE, "left", top=True, muted=True)]

    def _circles(self) -> list[tuple[str, float]]:
        """Round values and their diameters, largest first, that leave room for their texts."""
        scale = self._glyphs.data.spec.size
        if scale is None:
            return []
        full = self._glyphs.get_size() / self._scale
        top = scale.largest * min(1, (self._diameter / full) ** 2)
        length = scale.unit.length(top)
        values = length * np.asarray(
            LogLocator(subs=(1, 2, 3, 5), numticks=99).tick_values(
                top / length / 1000, top / length
            )
        )
        found: list[tuple[str, float]] = []
        for value in values[(values <= top * (1 + 1e-9)) & (values >= top / 1000)][::-1]:
            diameter = full * float(scale.radii(np.array(value)))
            if not found or found[-1][1] - diameter >= LINE_HEIGHT * SMALL_SIZE:
                found.append((scale.unit.text(value), diameter))
        return found[:_MOST_CIRCLES]
