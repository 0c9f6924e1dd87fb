"""An arrow for each column over a plane: its correlation with the two axes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..algorithms.boxes import Placer
from ..arrays import Floats, Points, as_points, sample_of
from ..drawing.artists import Remade, axes_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import paper_behind
from ..drawing.text.fonts import Caption
from ..lengths import POINTS_PER_INCH
from .regions import Regions

MOST_ARROWS = 12
# The longest arrow reaches this share of the way from its start to the frame.
_REACH = 0.6
_NAME_WIDTH = 110.0
_MOST_AVOIDED = 1_500
_ZORDER = 2.3
# A name tries these gaps from its tip, in its own heights, and these turns from straight on.
_GAPS = np.array([0.3, 1.5, 3, 4.5, 6])[:, None]
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 120, -120])
# Costs, in covered glyphs: of a height of gap, of a radian of turn, of an arrow that the name
# could be taken for, and of covering a text.
_GAP_COST = 0.3
_TURN_COST = 0.14
_RIVAL_COST = 1.0
_TEXT_COST = 300
_ALONG_LINE = np.linspace(0, 1, 40)


class Loadings(NamedTuple):
    """Each column's correlation with x and with y, to be drawn from the ``center``."""

    names: list[str]
    correlations: Floats
    center: Floats


def strongest_loadings(names: list[str], columns: Floats, xy: Floats) -> Loadings:
    table = pd.DataFrame(columns)
    with np.errstate(invalid="ignore", divide="ignore"):
        correlations = [table.corrwith(pd.Series(axis)) for axis in xy.T]
    found = np.nan_to_num(np.column_stack(correlations))
    kept = np.argsort(-np.hypot(*found.T), kind="stable")[:MOST_ARROWS]
    return Loadings([names[i] for i in kept], found[kept], np.nanmean(xy, axis=0))


class Arrows(Remade):
    """Adds itself to an Axes. All are scaled alike to suit the view, and no names collide."""

    zorder = _ZORDER

    def __init__(self, loadings: Loadings, ax: Axes, glyphs: GlyphCollection) -> None:
        super().__init__()
        self._loadings = loadings
        self._glyphs = glyphs
        ax.add_artist(self).set_in_layout(False)

    def make(self, renderer: RendererBase) -> Iterator[Artist]:
        ax = axes_of(self)
        style, loadings = self._glyphs.style, self._loadings
        pixels = ax.figure.dpi / POINTS_PER_INCH
        start = ax.transData.transform(loadings.center)
        if not ax.bbox.contains(*start):
            return
        tips = (ax.transData.transform(loadings.center + loadings.correlations) - start) / pixels
        low, high = (ax.bbox.get_points() - start) / pixels
        shares = np.maximum(tips / np.maximum(high, 1), tips / np.minimum(low, -1))
        tips *= _REACH / max(shares.max(), 1e-9)
        size = 1.1 * style.fontsize
        names = style.bold.wrap_all(loadings.names, size, _NAME_WIDTH)
        sizes = np.array([(style.bold.width(name, size) + 3, 1.3 * size) for name in names])
        placer = Placer(np.array([low, high]))
        self._avoid_glyphs_and_texts(placer, renderer, complex(*start), pixels)
        centers, edges = _place_names(placer, as_points(tips), sizes)
        place = Affine2D().scale(pixels).translate(*start)
        backing = {"facecolor": paper_behind(self), "alpha": 0.75, "pad": 0.8, "linewidth": 0}
        for tip in tips:
            arrow = FancyArrowPatch(
                (0, 0), tuple(tip), arrowstyle="-|>", mutation_scale=8, shrinkA=0, shrinkB=0
            )
            arrow.set(color=style.text_color, linewidth=0.9, transform=place)
            yield arrow
        for tip, edge in zip(as_points(tips), edges, strict=True):
            if abs(edge - tip) > size:
                leader = Line2D([tip.real, edge.real], [tip.imag, edge.imag], marker="")
                leader.set(color=style.text_color, linewidth=0.9, linestyle=":", transform=place)
                yield leader
        for name, center in zip(names, centers, strict=True):
            caption = Caption(name, center, size, bold=True)
            yield caption.artist(style.font, transform=place, color=style.text_color, bbox=backing)

    def _avoid_glyphs_and_texts(
        self, placer: Placer, renderer: RendererBase, start: complex, pixels: float
    ) -> None:
        """Some of the glyphs, and the labels of rows and contours, in points from ``start``."""
        glyphs = sample_of(self._glyphs.centers(), _MOST_AVOIDED)
        placer.avoid((glyphs - start) / pixels, self._glyphs.get_size())
        regions = [each for each in axes_of(self).artists if isinstance(each, Regions)]
        texts = [text for owner in (self._glyphs, *regions) for text in owner.findobj(Text)]
        boxes = np.reshape([text.get_window_extent(renderer).bounds for text in texts], (-1, 4))
        middles = as_points(boxes[:, :2] + boxes[:, 2:] / 2)
        placer.avoid((middles - start) / pixels, boxes[:, 2:] / pixels + 1, _TEXT_COST)


def _place_names(placer: Placer, tips: Points, sizes: Floats) -> tuple[Points, Points]:
    """Each name's centre, and where a line from its tip meets it, for arrows from the origin."""
    placer.avoid(tips[:, None] * _ALONG_LINE, 2)
    centers, edges = np.empty_like(tips), np.empty_like(tips)
    for i, (tip, size) in enumerate(zip(tips, sizes, strict=True)):
        out = np.exp(1j * (np.angle(tip) + _TURNS))
        to_center = out / np.maximum(np.abs(out.real) / size[0], np.abs(out.imag) / size[1]) / 2
        ends = tip + _GAPS * size[1] * out
        places, ends = (ends + to_center).ravel(), ends.ravel()
        distances = np.abs(ends[:, None] - tips)
        costs = (_GAP_COST * _GAPS + _TURN_COST * np.abs(_TURNS)).ravel()
        costs += _RIVAL_COST * (distances < distances[:, [i]]).sum(axis=1)
        best = placer.choose(places, size, costs).place
        centers[i], edges[i] = places[best], ends[best]
        placer.avoid(centers[i], size + 1, _TEXT_COST)
        placer.avoid(tip + (edges[i] - tip) * _ALONG_LINE[::8], 2)
    return centers, edges
