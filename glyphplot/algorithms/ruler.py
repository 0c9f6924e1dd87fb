"""Putting columns of any unit and skew on one footing, so that rows can be compared."""

from typing import NamedTuple

import numpy as np

from ..arrays import NOISE, Floats, Singles

# A column with no more distinct values than this is a rating or a count, rather than a measure.
FEW_VALUES = 12
# A tail is shortened until it is no more than this many times as long as the other.
_LONGEST_TAIL = 1.6
# So much more, over the root of the count, may be luck.
_BY_CHANCE = 3
_MARKS = (0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98)
_BENDS = 2.0 ** -np.arange(0, 6, 0.5)
# In spreads: the typical value that differs from the median, such as a rare True, is no further.
_FARTHEST_TYPICAL = 3
# Float32 can square this, and add many of the squares.
_FARTHEST = 1e9


class Ruler(NamedTuple):
    """Measures a column in spreads from its median.

    Values are counted from ``origin`` in steps of twice ``half_step``. If the column ``is_bent``,
    they are then straight near the origin and logarithmic far from it.
    """

    origin: float
    half_step: float
    is_bent: bool = False
    center: float = 0.0
    spread: float = 1.0

    def measure(self, numbers: Floats) -> Floats:
        # Halving keeps the distance from -1e308 to 1e308 finite.
        with np.errstate(over="ignore"):
            steps = (numbers / 2 - self.origin / 2) / self.half_step
        steps = steps.clip(-_FARTHEST, _FARTHEST)
        return ((np.arcsinh(steps) if self.is_bent else steps) - self.center) / self.spread


def fit_ruler(numbers: Floats) -> Ruler:
    """A few wild values play no part, and so stay wild."""
    finite = numbers[np.isfinite(numbers)]
    median = float(np.quantile(finite, 0.5, method="lower")) if len(finite) else 0.0
    halves = np.abs(finite / 2 - median / 2)
    differs = halves > NOISE * abs(median)
    if not differs.any():
        return Ruler(median, max(abs(median), 1) / 2 / _FARTHEST_TYPICAL)
    ruler = Ruler(median, float(np.quantile(halves[differs], 0.5, method="lower")))
    if len(np.unique(finite)) > FEW_VALUES:
        # Where most rows have one value, such as zero, the others say how long the tail is.
        ruler = _bent(ruler, finite if differs.mean() > 0.5 else finite[differs])
    steps = ruler.measure(finite)
    low, center, high = np.quantile(steps, [0.1, 0.5, 0.9])
    ordinary = steps.clip(low - (high - low), high + (high - low))
    typical = np.median(np.abs(steps[differs] - center))
    spread = max(ordinary.std(), typical / _FARTHEST_TYPICAL)
    return ruler._replace(center=center, spread=spread or 1.0)


def usual_step(numbers: Floats | Singles) -> float:
    """The distance between neighbouring values: 1 for whole numbers, and little for measures."""
    steps = np.diff(np.unique(numbers))
    return float(np.median(steps)) if len(steps) else 0.0


def _bent(straight: Ruler, numbers: Floats) -> Ruler:
    """The least bend that makes the two tails about as long, if one is a long tail."""
    marks = np.quantile(numbers, _MARKS, method="nearest")
    longest = _LONGEST_TAIL + _BY_CHANCE / len(numbers) ** 0.5
    if np.greater(*_tails(straight, marks)):
        marks = marks[::-1]
    short, long = _tails(straight, marks)
    # A tail thins out to its end. If it is thinnest before that, a second group lies beyond.
    *before, last = np.abs(np.diff(straight.measure(marks[len(marks) // 2 :])))
    start, middle, end = straight.measure(marks[[0, len(marks) // 2, -1]])
    is_longer = long > longest * short and abs(end - middle) > abs(middle - start)
    if not is_longer or last < max(before) / 2:
        return straight
    for bend in _BENDS:
        ruler = Ruler(marks[0], bend * (short + long) * straight.half_step, is_bent=True)
        if np.divide(*_tails(ruler, marks)) >= 1 / _LONGEST_TAIL:
            break
    return ruler


def _tails(ruler: Ruler, marks: Floats) -> Floats:
    """The lengths from the median to the first decile and to the last."""
    return np.abs(np.diff(ruler.measure(marks[[1, len(marks) // 2, -2]])))
