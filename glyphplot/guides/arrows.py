"""Arrows for the columns, and ellipses for the classes, over a plane."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.transforms import Affine2D

from ..arrays import as_pairs, as_points, sample_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import paper_behind
from ..drawing.text.fonts import Caption
from ..encoding.overlays import Ellipse, Loadings
from ..lengths import POINTS_PER_INCH
from .arrow_names import Obstacles, place_names
from .regions import Regions

# The longest arrow reaches this share of the way from its start to the frame.
_REACH = 0.6
_NAME_WIDTH = 110.0
_MOST_AVOIDED = 1_500
_ZORDER = 2.3


class Arrows(Artist):
    """Scaled alike to suit the present view, with their names where none collide."""

    zorder = _ZORDER

    def __init__(self, loadings: Loadings, glyphs: GlyphCollection) -> None:
        super().__init__()
        self._loadings = loadings
        self._glyphs = glyphs
        self._children: list[Artist] = []
        self.set_in_layout(False)

    def get_children(self) -> list[Artist]:
        return self._children

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        ax: Any = self.axes
        style, loadings = self._glyphs.style, self._loadings
        pixels = ax.figure.dpi / POINTS_PER_INCH
        start = ax.transData.transform(loadings.center)
        self._children = []
        if not (self.get_visible() and ax.bbox.contains(*start)):
            return
        tips = (ax.transData.transform(loadings.center + loadings.correlations) - start) / pixels
        low, high = (ax.bbox.get_points() - start) / pixels
        shares = np.maximum(tips / np.maximum(high, 1), tips / np.minimum(low, -1))
        tips *= _REACH / max(shares.max(), 1e-9)
        size = 1.1 * style.fontsize
        names = style.bold.wrap_all(loadings.names, size, _NAME_WIDTH)
        sizes = np.array([(style.bold.width(name, size) + 3, 1.3 * size) for name in names])
        obstacles = self._obstacles(renderer, complex(*start), pixels)
        centers, edges = place_names(as_points(tips), sizes, obstacles, (low, high))
        place = Affine2D().scale(pixels).translate(*start)
        backing = {"facecolor": paper_behind(self), "alpha": 0.75, "pad": 0.8, "linewidth": 0}
        for tip in tips:
            look: Any = {"arrowstyle": "-|>", "mutation_scale": 8, "shrinkA": 0, "shrinkB": 0}
            arrow = FancyArrowPatch(
                (0, 0), tuple(tip), color=style.text_color, linewidth=0.9, **look
            )
            arrow.set_transform(place)
            self._children.append(arrow)
        for tip, edge in zip(as_points(tips), edges, strict=True):
            if abs(edge - tip) > size:
                leader = as_pairs(np.array([tip, edge])).T
                look = {"linewidth": 0.9, "linestyle": ":", "marker": "", "transform": place}
                self._children.append(Line2D(*leader, color=style.text_color, **look))
        for name, center in zip(names, centers, strict=True):
            caption = Caption(name, center, size, bold=True)
            self._children.append(
                caption.artist(style.font, transform=place, color=style.text_color, bbox=backing)
            )
        for child in self._children:
            child.set_figure(self.figure)
            child.draw(renderer)

    def _obstacles(self, renderer: RendererBase, start: complex, pixels: float) -> Obstacles:
        """Some of the glyphs, and the labels of rows and contours, in points from ``start``."""
        ax: Any = self.axes
        owners = [self._glyphs, *(each for each in ax.artists if isinstance(each, Regions))]
        texts = [text for owner in owners for text in owner.get_children()]
        boxes = np.reshape([text.get_window_extent(renderer).bounds for text in texts], (-1, 4))
        middles = as_points(boxes[:, :2] + boxes[:, 2:] / 2)
        return Obstacles(
            glyphs=(sample_of(self._glyphs.centers(), _MOST_AVOIDED) - start) / pixels,
            glyph_size=0.8 * self._glyphs.get_size(),
            labels=(middles - start) / pixels,
            label_sizes=boxes[:, 2:] / pixels,
        )


def add_ellipses(ax: Axes, ellipses: list[Ellipse]) -> None:
    turns = np.linspace(0, 2 * math.pi, 121)
    for ellipse in ellipses:
        outline = ellipse.center + np.column_stack([np.cos(turns), np.sin(turns)]) @ ellipse.axes
        look: Any = {"color": ellipse.color, "zorder": _ZORDER}
        ax.add_line(
            Line2D(*outline.T, linewidth=1.2, linestyle="-", marker="", label="_ellipse", **look)
        )
        ax.add_line(
            Line2D(
                *ellipse.center[:, None],
                marker="P",
                markersize=9,
                markeredgecolor="black",
                markeredgewidth=0.8,
                label="_mean",
                **look,
            )
        )
    ax.autoscale_view()
