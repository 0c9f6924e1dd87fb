"""A classifier's decision regions in a plane, as outlines."""

import bisect
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, as_pairs, codes_in_use
from .discriminants import Discriminants
from .model import Prediction
from .result import Outcome

# The posteriors at which contours are drawn.
_CONTOURS = (0.75, 0.95)


class Region(NamedTuple):
    """Where a class is predicted; or, with a ``posterior``, where it has at least that.

    The outline is a matplotlib path's vertices and codes. Where it runs along the border of the
    class the posterior is higher, so ``contour`` has the points at which it is just that.
    """

    code: int
    posterior: float | None
    vertices: Floats
    path_codes: NDArray[np.uint8]
    contour: Floats = np.empty((0, 2))


@dataclass(frozen=True)
class PlaneClassifier:
    """A classifier's prediction at points of the plane.

    The plane is that of its discriminants, or else of its two columns, which may be ``swapped``.
    """

    outcome: Outcome
    discriminants: Discriminants | None = None
    swapped: bool = False

    def __call__(self, points: Floats) -> Prediction:
        if self.discriminants:
            return self.discriminants.predict_plane(points)
        x = self.outcome.predictors.at(points[:, :: -1 if self.swapped else 1])
        return self.outcome.rule.model.predict(x)

    def regions(self, xs: Floats, ys: Floats, inside: Floats, contours: bool) -> list[Region]:
        """On a grid of these steps, as far as the model answers around the point ``inside``."""
        xs, ys = self._answered_steps(xs, 0, inside), self._answered_steps(ys, 1, inside)
        if min(len(xs), len(ys)) < 2:
            return []
        if not self._answers_at(as_pairs(xs[[0, -1]] + 1j * ys[[0, -1], None])):
            return []
        prediction = self(as_pairs(xs + 1j * ys[:, None]))
        rule = self.outcome.rule
        chosen = rule.decide(prediction)
        utilities = np.nan_to_num(rule.utilities(prediction)).T.copy()
        best = utilities[chosen, np.arange(len(chosen))]
        utilities[chosen, np.arange(len(chosen))] = -np.inf
        runner_up = utilities.max(axis=0)
        posteriors = rule.weights(prediction)
        found = []
        for code in codes_in_use(chosen).tolist():
            # The lead over the best other class crosses zero exactly on the boundary.
            lead = np.where(
                chosen == code,
                np.abs(best - runner_up) + 1e-9,
                -np.abs(best - utilities[code]) - 1e-9,
            )
            found += [Region(code, None, *each) for each in _outline(xs, ys, lead, 0)]
            posterior = np.where(chosen == code, posteriors[:, code], 0)
            for level in _CONTOURS if contours else ():
                contour = _contour(xs, ys, np.where(chosen == code, posterior, np.nan), level)
                outlines = _outline(xs, ys, posterior, level)
                found += [Region(code, level, *each, contour) for each in outlines]
        return found

    def _answered_steps(self, steps: Floats, dimension: int, inside: Floats) -> Floats:
        points = np.tile(inside, (len(steps), 1))
        points[:, dimension] = steps
        start = np.abs(steps - inside[dimension]).argmin()
        before, after = self._answered(points[start::-1]), self._answered(points[start:])
        return steps[start + 1 - before : start + after]

    def _answered(self, points: Floats) -> int:
        """How many of the points, from the first on, the model has an answer for."""
        if self._answers_at(points):
            return len(points)
        return bisect.bisect(
            range(len(points)), False, key=lambda i: not self._answers_at(points[i : i + 1])
        )

    def _answers_at(self, points: Floats) -> bool:
        """Whether the model takes these points. One that takes logs refuses some."""
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                self(points)
        except ValueError:
            return False
        return True


def _contour(xs: Floats, ys: Floats, heights: Floats, level: float) -> Floats:
    """The points at which a surface has a level, apart from where it is NaN."""
    import contourpy

    surface = np.ma.masked_invalid(heights.reshape(len(ys), len(xs)))
    lines = contourpy.contour_generator(xs, ys, surface, line_type="Separate").lines(level)
    return np.vstack([np.empty((0, 2)), *cast("list[Floats]", lines)])


def _outline(
    xs: Floats, ys: Floats, heights: Floats, level: float
) -> Iterator[tuple[Floats, NDArray[np.uint8]]]:
    """Of where a surface is above a level, if it is anywhere."""
    import contourpy

    surface = heights.reshape(len(ys), len(xs))
    tracer = contourpy.contour_generator(xs, ys, surface, fill_type="ChunkCombinedCode")
    filled = cast("contourpy._contourpy.FillReturn_ChunkCombinedCode", tracer.filled(level, np.inf))
    [vertices], [codes] = filled
    if vertices is not None and codes is not None:
        yield vertices, codes
