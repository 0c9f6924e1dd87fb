"""A classifier's decision regions, shaded behind the glyphs."""

from typing import Any

import contourpy
import numpy as np
from matplotlib.artist import Artist, allow_rasterization
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from ..arrays import Floats, as_pairs
from ..drawing.mpl_private import clipped_gc
from ..encoding.plane import PlaneClassifier

_STEPS = 360
_FILL_OPACITY = 0.12


class Regions(Artist):
    """Worked out for the present view, so that they follow zooming and panning."""

    zorder = 0.4

    def __init__(self, classifier: PlaneClassifier, colors: Floats) -> None:
        super().__init__()
        self.classifier = classifier
        self.colors = colors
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
        if not self.get_visible():
            return
        ax: Any = self.axes
        gc = clipped_gc(self, renderer)
        gc.set_linewidth(0.6)
        gc.set_foreground((0.55, 0.55, 0.58, 1), isRGBA=True)
        for code, path in self.outlines():
            renderer.draw_path(gc, path, ax.transAxes, to_rgba(self.colors[code], _FILL_OPACITY))
        gc.restore()
        self.stale = False

    def _trace(self, ax: Any) -> list[tuple[int, Path]]:
        # A little beyond the view, so that no outline runs along the frame.
        steps = np.linspace(-0.02, 1.02, _STEPS)
        points = (ax.transAxes - ax.transData).transform(as_pairs(steps + 1j * steps[:, None]))
        prediction = self.classifier(points)
        rule = self.classifier.outcome.rule
        chosen = rule.decide(prediction)
        utilities = np.nan_to_num(rule.utilities(prediction)).T.copy()
        best = utilities[chosen, np.arange(len(chosen))]
        utilities[chosen, np.arange(len(chosen))] = -np.inf
        runner_up = utilities.max(axis=0)
        found = []
        for code in np.unique(chosen[chosen >= 0]):
            # The lead over the best other class crosses zero exactly on the boundary.
            lead = np.where(
                chosen == code,
                np.abs(best - runner_up) + 1e-9,
                -np.abs(best - utilities[code]) - 1e-9,
            )
            tracer = contourpy.contour_generator(
                steps, steps, lead.reshape(_STEPS, _STEPS), fill_type="ChunkCombinedCode"
            )
            filled: Any = tracer.filled(0, np.inf)
            found.append((code, Path(filled[0][0], filled[1][0])))
        return found
