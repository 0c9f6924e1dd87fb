"""The legend for sizes: circles as large as the glyphs now are, with their real values."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from matplotlib.ticker import LogLocator
from matplotlib.transforms import Bbox, Transform

from ..drawing.collection import GlyphCollection
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption
from ..lengths import Size
from ..scales.area import AreaScale
from .boxes import SMALL_SIZE, Box, paragraph, stacked, text_size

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
    circles = Box(Size(width, _ABOVE + diameter), guides=[(-1j * _ABOVE, _SizeGuide(diameter))])
    title = paragraph(f"{scale.title} (area)", style, text_size(style), bold=True)
    return stacked([title, circles], 2, "sizes")


@dataclass(frozen=True)
class _SizeGuide:
    diameter: float

    def add(
        self, ax: Axes, at: complex, transform: Transform, scale: float, glyphs: GlyphCollection
    ) -> Artist:
        return SizeLegend(glyphs, at, self.diameter, transform, scale)


class SizeLegend(Artist):
    """Nested circles. Their values are chosen at each draw, since glyphs in a grid grow on zoom."""

    def __init__(
        self,
        glyphs: GlyphCollection,
        at: complex,
        diameter: float,
        transform: Transform,
        scale: float,
    ) -> None:
        super().__init__()
        self.set_transform(transform)
        self._glyphs = glyphs
        self._at = at
        self._diameter = diameter
        self._scale = scale
        self._children: list[Artist] = []

    def get_children(self) -> list[Artist]:
        return self._children

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        corner = self._at + self._diameter * (1 - 1j)
        box = Bbox([(self._at.real, corner.imag), (corner.real, self._at.imag)])
        return Bbox.union(
            [
                box.transformed(self.get_transform()),
                *(each.get_window_extent(renderer) for each in self._children),
            ]
        )

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        style = self._glyphs.style
        circles = self._circles()
        look: Any = {
            "color": style.text_color,
            "alpha": 0.6,
            "linewidth": 0.6,
            "transform": self.get_transform(),
        }
        self._children = []
        captions = self._largest()
        for text, diameter in circles:
            largest = circles[0][1]
            foot = self._at + complex(largest / 2, -largest)
            top = foot + 1j * diameter
            end = top + largest / 2 + _LEADER
            captions.append(Caption(text, end + 2, SMALL_SIZE, "left"))
            self._children += [
                Circle((foot.real, foot.imag + diameter / 2), diameter / 2, fill=False, **look),
                Line2D(
                    [top.real, end.real], [top.imag, end.imag], linestyle=":", marker="", **look
                ),
            ]
        self._children += [
            each.artist(
                style.font, self._scale, transform=self.get_transform(), color=style.text_color
            )
            for each in captions
        ]
        for child in self._children:
            child.set_figure(self.figure)
            child.draw(renderer)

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
