"""A classifier's decision regions, shaded behind the glyphs."""

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..algorithms.boxes import Placer
from ..arrays import Floats, as_points, sample_of
from ..classify.regions import PlaneClassifier, Region
from ..drawing.artists import axes_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import Inks, paper_behind
from ..drawing.text.fonts import Caption
from ..mpl_private import clipped_gc

# A little beyond the view, so that no outline runs along the frame.
_STEPS = np.linspace(-0.02, 1.02, 360)
_FILL_OPACITY = 0.12
# Each contour of the posterior adds a layer of this opacity.
_BAND_OPACITY = 0.07
_BOUNDARY_COLOR = (0.55, 0.55, 0.58, 1)
_MOST_AVOIDED = 1_500


class Regions(Artist):
    """Adds itself to an Axes. ``regions`` are worked out at once, and when the limits change."""

    zorder = 0.4

    def __init__(
        self,
        classifier: PlaneClassifier,
        colors: Floats,
        contours: bool,
        ax: Axes,
        glyphs: GlyphCollection,
    ) -> None:
        super().__init__()
        self.regions: list[Region] = []
        self._classifier = classifier
        self._colors = colors
        self._contours = contours
        self._glyphs = glyphs
        self._inside = np.asarray(glyphs.get_offsets())[0]
        self._grid = np.empty(0)
        self._texts: list[Artist] = []
        ax.add_artist(self).set_in_layout(False)
        self._follow_view(ax)
        ax.callbacks.connect("xlim_changed", self._follow_view)
        ax.callbacks.connect("ylim_changed", self._follow_view)

    def get_children(self) -> list[Artist]:
        return self._texts

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        # New data brings no new classification.
        if not self.get_visible() or self._glyphs.data.frame.rows.classification is None:
            return
        ax = axes_of(self)
        gc = clipped_gc(self, renderer)
        opacity = _BAND_OPACITY if self._contours else _FILL_OPACITY
        for region in sorted(self.regions, key=lambda region: region.posterior is not None):
            color = self._colors[region.code]
            is_boundary = region.posterior is None
            gc.set_linewidth(0.6 if is_boundary else 0.4)
            gc.set_foreground(_BOUNDARY_COLOR if is_boundary else to_rgba(color, 0.6), isRGBA=True)
            path = Path(ax.transData.transform(region.vertices), region.path_codes)
            renderer.draw_path(gc, path, Affine2D(), to_rgba(color, opacity))
        self._texts = self._contour_labels(ax) if self._contours else []
        for text in self._texts:
            text.draw(renderer)
        gc.restore()
        self.stale = False

    def _follow_view(self, ax: Axes) -> None:
        steps = []
        for axis in (ax.xaxis, ax.yaxis):
            scale = axis.get_transform()
            first, last = scale.transform(np.array(axis.get_view_interval()))
            steps.append(scale.inverted().transform(first + (last - first) * _STEPS))
        if self.axes is not None and not np.array_equal(steps, self._grid):
            self._grid = np.array(steps)
            self.regions = self._classifier.regions(
                steps[0], steps[1], self._inside, self._contours
            )

    def _contour_labels(self, ax: Axes) -> list[Artist]:
        """A text on each contour, as far from the glyphs and from other texts as it allows."""
        style = self._glyphs.style
        paper = paper_behind(self)
        size = np.array([2.6, 1.4]) * style.fontsize * self._glyphs.pixels_per_point
        centers = sample_of(self._glyphs.centers(), _MOST_AVOIDED)
        placer = Placer(ax.bbox.padded(-size[1]).get_points())
        placer.avoid(centers, self._glyphs.get_size() * self._glyphs.pixels_per_point)
        texts: list[Artist] = []
        for code, level, vertices, _ in self.regions:
            if level is None:
                continue
            spots = as_points(ax.transData.transform(vertices[::4]))
            clearance = np.fmin.reduce(np.abs(spots[:, None] - centers), axis=1, initial=1e3)
            best, is_clear = placer.choose(spots, size, costs=-1e-4 * clearance)
            if is_clear:
                placer.avoid(spots[best], size)
                centers = np.append(centers, spots[best])
                color = Inks(self._colors, paper)["edge"][code]
                caption = Caption(f"{level:.0%}", spots[best], style.fontsize, color=color)
                backing = {"facecolor": paper, "alpha": 0.7, "pad": 0.6, "linewidth": 0}
                texts.append(caption.artist(style.font, transform=Affine2D(), bbox=backing))
                texts[-1].set_figure(self.figure)
        return texts
