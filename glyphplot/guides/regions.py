"""A classifier's decision regions, shaded behind the glyphs."""

import bisect
from typing import Any

import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..algorithms.boxes import Placer
from ..arrays import Floats, as_pairs, as_points, sample_of
from ..drawing.collection import GlyphCollection
from ..drawing.inks import Inks, paper_behind
from ..drawing.text.fonts import Caption
from ..encoding.plane import PlaneClassifier
from ..mpl_private import clipped_gc

_STEPS = 360
_FILL_OPACITY = 0.12
# Each contour of the posterior adds a layer of this opacity.
_CONTOURS = (0.75, 0.95)
_BAND_OPACITY = 0.07
_MOST_AVOIDED = 1_500


class Regions(Artist):
    """Worked out for the present view, so that they follow zooming and panning."""

    zorder = 0.4

    def __init__(
        self,
        classifier: PlaneClassifier,
        colors: Floats,
        glyphs: GlyphCollection,
        by_posterior: bool,
    ) -> None:
        super().__init__()
        self.classifier = classifier
        self.glyphs = glyphs
        self.sample_point = np.asarray(glyphs.get_offsets())[0]
        self.colors = colors
        self.by_posterior = by_posterior
        self._bands: list[tuple[int, float, Path]] = []
        self._texts: list[Artist] = []
        self._made: tuple[Any, list[tuple[int, Path]]] = (None, [])
        self.set_in_layout(False)

    def outlines(self) -> list[tuple[int, Path]]:
        """Each class's region, in axes coordinates."""
        ax: Any = self.axes
        view = (ax.viewLim.bounds, ax.get_xscale(), ax.get_yscale())
        if self._made[0] != view:
            self._made = (view, self._trace(ax))
        return self._made[1]

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        # New data brings no new classification.
        if not self.get_visible() or self.glyphs.data.frame.rows.classification is None:
            return
        ax: Any = self.axes
        gc = clipped_gc(self, renderer)
        gc.set_linewidth(0.6)
        gc.set_foreground((0.55, 0.55, 0.58, 1), isRGBA=True)
        opacity = _BAND_OPACITY if self.by_posterior else _FILL_OPACITY
        for code, path in self.outlines():
            renderer.draw_path(gc, path, ax.transAxes, to_rgba(self.colors[code], opacity))
        gc.set_linewidth(0.4)
        for code, _, path in self._bands:
            gc.set_foreground(to_rgba(self.colors[code], 0.6), isRGBA=True)
            renderer.draw_path(gc, path, ax.transAxes, to_rgba(self.colors[code], opacity))
        self._texts = self._contour_labels(ax) if self._bands else []
        for text in self._texts:
            text.draw(renderer)
        gc.restore()
        self.stale = False

    def _trace(self, ax: Any) -> list[tuple[int, Path]]:
        import contourpy

        # A little beyond the view, so that no outline runs along the frame.
        steps = np.linspace(-0.02, 1.02, _STEPS)
        to_data = ax.transAxes - ax.transData
        across, up = self._answered_steps(steps, to_data)
        self._bands = []
        if min(len(across), len(up)) < 2:
            return []
        prediction = self.classifier(to_data.transform(as_pairs(across + 1j * up[:, None])))
        rule = self.classifier.outcome.rule
        chosen = rule.decide(prediction)
        utilities = np.nan_to_num(rule.utilities(prediction)).T.copy()
        best = utilities[chosen, np.arange(len(chosen))]
        utilities[chosen, np.arange(len(chosen))] = -np.inf
        runner_up = utilities.max(axis=0)
        posteriors = rule.weights(prediction)
        found = []
        for code in np.unique(chosen[chosen >= 0]):
            # The lead over the best other class crosses zero exactly on the boundary.
            lead = np.where(
                chosen == code,
                np.abs(best - runner_up) + 1e-9,
                -np.abs(best - utilities[code]) - 1e-9,
            )
            tracer = contourpy.contour_generator(
                across, up, lead.reshape(len(up), len(across)), fill_type="ChunkCombinedCode"
            )
            filled: Any = tracer.filled(0, np.inf)
            found.append((code, Path(filled[0][0], filled[1][0])))
            if self.by_posterior:
                posterior = np.where(chosen == code, posteriors[:, code], 0)
                surface = posterior.reshape(len(up), len(across))
                tracer = contourpy.contour_generator(
                    across, up, surface, fill_type="ChunkCombinedCode"
                )
                for level in _CONTOURS:
                    filled = tracer.filled(level, np.inf)
                    if filled[0][0] is not None:
                        self._bands.append((code, level, Path(filled[0][0], filled[1][0])))
        return found

    def get_children(self) -> list[Artist]:
        return self._texts

    def _contour_labels(self, ax: Axes) -> list[Artist]:
        """A text on each contour, as far from the glyphs and from other texts as it allows."""
        style = self.glyphs.style
        paper = paper_behind(self)
        size = np.array([2.6, 1.4]) * style.fontsize * self.glyphs.pixels_per_point
        centers = sample_of(self.glyphs.centers(), _MOST_AVOIDED)
        placer = Placer(ax.bbox.padded(-size[1]).get_points())
        placer.avoid(centers, self.glyphs.get_size() * self.glyphs.pixels_per_point)
        texts: list[Artist] = []
        for code, level, path in self._bands:
            spots = as_points(ax.transAxes.transform(np.asarray(path.vertices)[::4]))
            clearance = np.fmin.reduce(np.abs(spots[:, None] - centers), axis=1, initial=1e3)
            best, is_clear = placer.choose(spots, size, costs=-1e-4 * clearance)
            if is_clear:
                placer.avoid(spots[best], size)
                centers = np.append(centers, spots[best])
                color = Inks(self.colors, paper)["edge"][code]
                caption = Caption(f"{level:.0%}", spots[best], style.fontsize, color=color)
                backing = {"facecolor": paper, "alpha": 0.7, "pad": 0.6, "linewidth": 0}
                texts.append(caption.artist(style.font, transform=Affine2D(), bbox=backing))
                texts[-1].set_figure(self.figure)
        return texts

    def _answered_steps(self, steps: Floats, to_data: Any) -> list[Floats]:
        """The steps across and up at which the model has an answer, found by bisection."""
        found = []
        for dimension in (0, 1):
            points = np.tile(self.sample_point, (len(steps), 1))
            points[:, dimension] = to_data.transform(np.column_stack([steps, steps]))[:, dimension]
            start = np.abs(points - self.sample_point).sum(axis=1).argmin()
            before, after = points[start::-1], points[start:]
            found.append(steps[start + 1 - self._answered(before) : start + self._answered(after)])
        corners = (
            [[xs, ys] for xs in found[0][[0, -1]] for ys in found[1][[0, -1]]]
            if all(map(len, found))
            else []
        )
        return (
            found
            if corners and self.classifier.answers_at(to_data.transform(corners))
            else [steps[:0]] * 2
        )

    def _answered(self, points: Floats) -> int:
        """How many of the points, from the first on, the model has an answer for."""
        if self.classifier.answers_at(points):
            return len(points)
        refused = range(len(points))
        return bisect.bisect(
            refused, False, key=lambda i: not self.classifier.answers_at(points[i : i + 1])
        )
