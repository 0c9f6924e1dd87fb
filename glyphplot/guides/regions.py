"""A classifier's decision regions, shaded behind the glyphs."""

from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..algorithms.boxes import Placer
from ..arrays import Floats, as_points, sample_of
from ..classify.regions import PlaneClassifier, Region
from ..drawing.artists import Remade, axes_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import Inks, paper_behind
from ..drawing.text.fonts import Caption

# A little beyond the view, so that no outline runs along the frame.
_STEPS = np.linspace(-0.02, 1.02, 360)
_FILL_OPACITY = 0.12
# Each contour of the posterior adds a layer of this opacity.
_BAND_OPACITY = 0.07
_BOUNDARY_COLOR = (0.55, 0.55, 0.58, 1)
_MOST_AVOIDED = 1_500


class Regions(Remade):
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
        ax.add_artist(self).set_in_layout(False)
        self._follow_view(ax)
        ax.callbacks.connect("xlim_changed", self._follow_view)
        ax.callbacks.connect("ylim_changed", self._follow_view)

    def make(self, renderer: RendererBase) -> Iterator[Artist]:
        # New data brings no new classification.
        if self._glyphs.data.frame.rows.classification is None:
            return
        ax = axes_of(self)
        opacity = _BAND_OPACITY if self._contours else _FILL_OPACITY
        for code, posterior, vertices, path_codes, _ in self.regions:
            color = self._colors[code]
            patch = PathPatch(Path(vertices, path_codes), facecolor=to_rgba(color, opacity))
            patch.set(edgecolor=_BOUNDARY_COLOR, linewidth=0.6, joinstyle="round")
            if posterior is not None:
                patch.set(edgecolor=to_rgba(color, 0.6), linewidth=0.4)
            patch.set(transform=ax.transData, clip_box=self.get_clip_box())
            patch.set_clip_path(self.get_clip_path())
            yield patch
        if self._contours:
            yield from self._contour_labels(ax)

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

    def _contour_labels(self, ax: Axes) -> Iterator[Artist]:
        """A text on each contour, as far from the glyphs and from other texts as it allows."""
        style = self._glyphs.style
        paper = paper_behind(self)
        size = np.array([2.6, 1.4]) * style.fontsize * self._glyphs.pixels_per_point
        centers = sample_of(self._glyphs.centers(), _MOST_AVOIDED)
        placer = Placer(ax.bbox.padded(-size[1]).get_points())
        placer.avoid(centers, self._glyphs.get_size() * self._glyphs.pixels_per_point)
        for code, level, _, _, contour in self.regions:
            if not len(contour):
                continue
            spots = as_points(ax.transData.transform(contour[::4]))
            clearance = np.fmin.reduce(np.abs(spots[:, None] - centers), axis=1, initial=1e3)
            best, is_clear = placer.choose(spots, size, costs=-1e-4 * clearance)
            if is_clear:
                placer.avoid(spots[best], size)
                centers = np.append(centers, spots[best])
                color = Inks(self._colors, paper)["edge"][code]
                caption = Caption(f"{level:.0%}", spots[best], style.fontsize, color=color)
                backing = {"facecolor": paper, "alpha": 0.7, "pad": 0.6, "linewidth": 0}
                yield caption.artist(style.font, transform=Affine2D(), bbox=backing)
