"""Each class's mean, and the ellipse that holds 95% of it if it is normal."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType

from ..arrays import Codes, Floats, as_pairs, codes_in_use, sample_of
from ..drawing.collection import GlyphCollection

# The 95% point of the chi-squared distribution with two degrees of freedom.
_RADIUS = (-2 * np.log(0.05)) ** 0.5
_MOST_ROWS = 2_000_000
_ZORDER = 2.3


class Ellipse(NamedTuple):
    """Its half axes are the rows of ``axes``."""

    center: Floats
    axes: Floats
    color: ColorType


def class_ellipses(
    xy: Sequence[Floats], codes: Codes, swatches: Floats, pooled: bool
) -> list[Ellipse]:
    """With ``pooled``, all have one covariance: the mean of the classes' own, by their rows."""
    points = np.column_stack([sample_of(axis, _MOST_ROWS) for axis in xy])
    codes = np.where(np.isfinite(points).all(axis=1), sample_of(codes, _MOST_ROWS), -1)
    members = {code: points[codes == code] for code in codes_in_use(codes)}
    covariances = {code: np.cov(own.T) for code, own in members.items() if len(own) > 1}
    if pooled and covariances:
        weights = [len(members[code]) - 1 for code in covariances]
        covariances = dict.fromkeys(members, np.average([*covariances.values()], 0, weights))
    ellipses = []
    for code, covariance in covariances.items():
        if pooled or len(members[code]) > 2:
            variances, directions = np.linalg.eigh(covariance)
            axes = (_RADIUS * np.sqrt(variances.clip(0)) * directions).T
            ellipses.append(Ellipse(members[code].mean(axis=0), axes, tuple(swatches[code])))
    return ellipses


def add_ellipses(ellipses: list[Ellipse], ax: Axes, glyphs: GlyphCollection) -> None:
    circle = as_pairs(np.exp(2j * np.pi * np.linspace(0, 1, 121)))
    for center, axes, color in ellipses:
        xs, ys = (center + circle @ axes).T
        outline = Line2D(xs, ys, linewidth=1.2, linestyle="-", marker="", label="_ellipse")
        mean = Line2D(center[:1], center[1:], marker="P", markersize=9, label="_mean")
        mean.set(markeredgecolor="black", markeredgewidth=0.8)
        for line in (outline, mean):
            ax.add_line(line).set(color=color, zorder=_ZORDER)
    ax.autoscale_view()
